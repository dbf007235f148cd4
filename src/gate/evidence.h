// What the gate can find out about the sources of one query. Each fact is read at most once.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gate/gates.h"
#include "gate/predicates.h"
#include "gate/state.h"

namespace dst::gate {

struct Feed {
  FeedRecord record;
  State state;
};

class Evidence {
 public:
  Evidence(const lens::Lens& lens, const guard::Inspection& inspection, Database& database,
           Feeds& feeds);

  [[nodiscard]] const lens::Lens& lens() const { return lens_; }
  [[nodiscard]] calendar::Instant now() const { return feeds_.now(); }

  // Those whose table the query reads, and the gated ones behind its views.
  [[nodiscard]] const std::vector<lens::EntityId>& entities() const { return entities_; }

  // Whether the query reads rows of the entity through a view, where no flag tells the stale ones.
  [[nodiscard]] bool is_behind_view(lens::EntityId id) const { return behind_views_.contains(id); }

  const Feed& feed(const std::string& name);

  // The latest value of a time column: one index read, if it has an index.
  Outcome<std::optional<calendar::Instant>> latest(const lens::Entity& entity,
                                                   const std::string& column);

  // As the caller.
  Outcome<Rows> run(const std::string& sql);

  // The names and types of the columns that the entity's table has now.
  Outcome<Rows> columns(const lens::Entity& entity);

 private:
  const lens::Lens& lens_;
  Database& database_;
  Feeds& feeds_;
  std::vector<lens::EntityId> entities_;
  std::set<lens::EntityId> behind_views_;
  std::map<std::string, Feed> known_feeds_;
  std::map<std::string, Outcome<Rows>> known_results_;
};

// The first column of the first row.
Cell first_cell(const Rows& rows);

// A gate that raises counts as a no.
Verdict could_not_check(const NonAnswer& failure);

}  // namespace dst::gate
