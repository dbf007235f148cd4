// A filter on a value holds for all its spellings, including those that came after the probe.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/outcome.h"
#include "guard/values/probe.h"
#include "guard/values/uses.h"
#include "guard/values/values.h"
#include "sql/spellings.h"

namespace dst::guard {

// Reads the spellings of the asker's literals, but for those that the query can match more cheaply
// itself. Also fills in what was typed for each.
void look_up_spellings(ValueProbe& probe, const Subject& subject, std::vector<ValueUse>& uses);

// What the writer needs for the subject's Query, once check_values has let it pass. Reads nothing.
sql::Spellings filter_spellings(ValueProbe& probe, const Subject& subject, Findings& findings);

// SQL with no Query, changed to list the spellings that it lacks; none if it lacks none. Where one
// cannot be added, the check `filter_values` fails.
std::optional<std::string> with_all_spellings(ValueProbe& probe, const Subject& subject,
                                              const std::vector<ValueUse>& uses,
                                              Findings& findings);

}  // namespace dst::guard
