// What all the parts of one statement share while it is being written.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/outcome.h"
#include "lens/lens.h"
#include "plan/paths.h"
#include "plan/select.h"
#include "plan/spellings.h"
#include "plan/sql.h"

namespace dst::plan {

// Unwinds the writer's recursion. Its public functions hand the non-answer on as a value.
struct Stop {
  NonAnswer answer;
};

// `why` completes "This cannot be computed soundly: ...".
[[noreturn]] void cannot_express(const std::string& why);

[[noreturn]] void ask_which(const std::string& term, const std::string& question,
                            const std::vector<std::string>& labels);

// A name as it is said: "order line" for order_line.
std::string spoken(std::string name);

class Context {
 public:
  explicit Context(const lens::Lens& lens, StaleRows stale = {})
      : lens(lens), stale(std::move(stale)) {}

  const lens::Lens& lens;
  const StaleRows stale;
  Spellings spellings;
  Statement statement;  // Its time fields, entities and notes grow as the SQL is written.

  [[nodiscard]] const lens::Entity& entity(EntityId id) const { return lens.entities[id]; }
  [[nodiscard]] std::string name_of(EntityId id) const { return spoken(entity(id).name); }

  // Null if there are none to mind.
  [[nodiscard]] const ColumnSpellings* spellings_of(const lens::Member* member) const {
    const auto found = spellings.find(member);
    return found == spellings.end() ? nullptr : &found->second;
  }

  // The one nearest path. Stops if there is none, or several.
  Path path(EntityId from, EntityId to, const std::vector<EntityId>& via = {});

  // The member that dates an entity's rows, if any. Stops if several are equally near.
  [[nodiscard]] std::optional<Field> time_of(EntityId id) const;

  // Adds a WITH query, unless there is an equal one, and gives its quoted name.
  std::string define(const std::string& wish, const Select& select);

  // The whole statement: the WITH queries, then `main`.
  [[nodiscard]] std::string text(const Select& main) const;

 private:
  struct KnownPath {
    std::vector<EntityId> stops;
    Path path;
  };
  struct Definition {
    std::string name;
    std::string sql;
  };

  std::vector<KnownPath> paths_;
  std::vector<Definition> definitions_;
};

}  // namespace dst::plan
