#include "guard/values/values.h"

#include <algorithm>
#include <utility>

#include "guard/values/patterns.h"
#include "guard/values/repair.h"
#include "guard/values/spelled_filters.h"
#include "guard/values/uses.h"

namespace dst::guard {

ValueVerdict check_values(ValueProbe& probe, const Subject& subject, Findings& findings) {
  if (subject.is_exact) return {};
  if (probe.saved().failure(&probe.lens())) {
    record_doubt("filter_values",
                 "Some of the question's words could not be looked for in the data.", findings);
  }
  std::vector<ValueUse> uses = find_value_uses(probe.lens(), subject).uses;
  std::erase_if(uses, [](const ValueUse& use) { return use.authored; });
  look_up_spellings(probe, subject, uses);

  // Any other wrong literal empties the result, which is then investigated.
  std::vector<ValueUse> urgent = uses;
  std::erase_if(urgent, [&](const ValueUse& use) {
    return !use.masked && (probe.standing(use.column, use.literal).kind == Standing::Kind::stored ||
                           probe.coverage(use.column) != Coverage::complete);
  });
  read_unchecked(probe, urgent);

  ValueVerdict verdict = repair_or_ask(probe, subject, uses, findings);
  if (!std::holds_alternative<std::monostate>(verdict)) return verdict;
  for (const ValueUse& use : uses) {
    const std::string doubt = use.masked ? doubt_about(probe, use) : "";
    if (!doubt.empty()) record_doubt("filter_values", doubt, findings);
    // The data may hold the very code that was typed.
    if (!use.typed.empty() && probe.traits(use.column).is_code &&
        probe.spellings(use.column, use.literal) == nullptr) {
      record_doubt("filter_values",
                   "The " + describe_use(probe.lens(), use) + " could not be checked.", findings);
    }
  }
  if (subject.query != nullptr) {
    check_patterns(probe, *subject.query, findings);
    return verdict;
  }
  std::optional<std::string> wider = with_all_spellings(probe, subject, uses, findings);
  return wider ? Repair{{}, std::move(*wider)} : verdict;
}

}  // namespace dst::guard
