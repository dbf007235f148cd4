// Where one statement runs. Tables that lie on other servers give it several ways to run, all with
// the same rows, and the quickest is tried first.
#pragma once

#include <cstddef>
#include <optional>

#include "pg/edge/boundary.h"
#include "sql/remote.h"

struct List;
struct PlannedStmt;
struct Query;

namespace dst::pg {

class Placement {
 public:
  // Ways count from 0.
  explicit Placement(int way) : way_(way) {}

  // Takes the place of the server's rewriter, and may change `query`.
  List* rewrite(::Query* query);

  // Readies the other servers, and gives what to run in place of the server's own plan.
  PlannedStmt* prepare(PlannedStmt* plan, std::optional<std::size_t> most_rows) const;

  // The way to try after this one has failed so, if another could do better.
  [[nodiscard]] std::optional<int> way_after(const Failure& failure) const;

  [[nodiscard]] std::size_t bytes() const { return remote_ ? remote_->sql.size() : 0; }

 private:
  int way_;
  bool is_on_citus_ = false;
  std::optional<sql::RemoteSelect> remote_;
};

}  // namespace dst::pg
