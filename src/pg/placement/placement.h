// Where one statement runs. Tables that lie on other servers give it several ways to run, all with
// the same rows, and the quickest is tried first.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "pg/edge/boundary.h"
#include "pg/placement/citus.h"
#include "sql/remote.h"

struct CachedPlanSource;
struct List;
struct PlannedStmt;
struct Query;
struct QueryEnvironment;

namespace dst::pg {

// What to run, for as long as it runs.
struct Prepared {
  PlannedStmt* plan = nullptr;
  QueryEnvironment* tables = nullptr;
  std::unique_ptr<LostRowsWatch> watch;
};

class Placement {
 public:
  // Ways count from 0.
  explicit Placement(int way) : way_(way) {}

  // Takes the place of the server's rewriter, and may change `query`.
  List* rewrite(::Query* query);

  // Takes the place of the server's plan cache, and readies the other servers.
  [[nodiscard]] Prepared prepare(CachedPlanSource* source,
                                 std::optional<std::size_t> most_rows) const;

  // The way to try after this one has failed so, if another could do better.
  [[nodiscard]] std::optional<int> way_after(const Failure& failure) const;

  [[nodiscard]] std::size_t bytes() const {
    return fetches_.size() + (remote_ ? remote_->sql.size() : 0);
  }

 private:
  [[nodiscard]] Prepared prepare_on_citus(CachedPlanSource* source) const;

  int way_;
  bool is_on_citus_ = false;
  std::optional<sql::RemoteSelect> remote_;
  std::string fetches_;  // A list of queries, as the server writes trees.
};

}  // namespace dst::pg
