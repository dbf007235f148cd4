// One analysed SELECT. It runs as it was analysed or not at all: the server never analyses it anew.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "base/rows.h"
#include "guard/inspection.h"
#include "pg/placement/placement.h"

struct CachedPlanSource;

namespace dst::pg {

class Spool;

// The message of a run that fails because what its statement names has changed since the analysis.
inline constexpr const char* tables_changed =
    "the tables changed while the query was being checked";

// Make and run one inside guarded().
class Statement {
 public:
  enum class Purpose { run, inspect_and_run };

  Statement(const std::string& sql, Purpose purpose, int way);
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;
  ~Statement();

  // Null unless it was made to be inspected.
  [[nodiscard]] const std::shared_ptr<const guard::Inspection>& inspection() const {
    return inspection_;
  }

  [[nodiscard]] const std::vector<guard::FunctionUse>& user_functions() const {
    return user_functions_;
  }

  // False once anything that it names has changed. run() may find that out, and then fails.
  [[nodiscard]] bool is_current() const;

  // It holds a literal such as 'today', which analysis has turned into a fixed time.
  [[nodiscard]] bool holds_the_time() const { return holds_the_time_; }

  [[nodiscard]] const Placement& placement() const { return placement_; }

  // Roughly, with its plan.
  [[nodiscard]] std::size_t bytes() const;

  Rows run(std::size_t max_rows, Spool* spool);

 private:
  CachedPlanSource* source_ = nullptr;
  std::shared_ptr<const guard::Inspection> inspection_;
  std::vector<guard::FunctionUse> user_functions_;
  Placement placement_;
  bool holds_the_time_ = false;
};

}  // namespace dst::pg
