// A lens's own SQL as formulas. The server analyses each piece once.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/database.h"
#include "base/outcome.h"
#include "guard/formula/formula.h"
#include "lens/lens.h"

namespace dst::guard {

// One that fails is tried again the next time.
class Fragments {
 public:
  explicit Fragments(const lens::Lens& lens) : lens_(lens) {}

  // On a row of the entity. The expression must be the lens's own.
  Outcome<Formula> of(const lens::Expression& expression, lens::EntityId entity,
                      Database& database);

  // Each operand is a total, whose args[0] is the operand's number. NULL for a formula that does
  // not work on numbers.
  Outcome<Formula> of_derived(const lens::Metric& metric, Database& database);

  // For an expression that is not the lens's own, and so is not kept.
  Outcome<Formula> analyse(const lens::Expression& expression, lens::EntityId entity,
                           Database& database) const;

 private:
  const lens::Lens& lens_;
  std::map<const lens::Expression*, Formula> expressions_;
  std::map<const lens::Metric*, Formula> derived_;
};

}  // namespace dst::guard
