// What to do about a query's literals, once it is known which are stored.
#pragma once

#include <string>
#include <vector>

#include "base/outcome.h"
#include "guard/values/probe.h"
#include "guard/values/uses.h"
#include "guard/values/values.h"

namespace dst::guard {

// Confirms what only the dictionary calls stored. Then spends one read on each column with a
// literal that is still unchecked, while reads last.
void read_unchecked(ValueProbe& probe, const std::vector<ValueUse>& uses);

// Asks about the first of the asker's literals that is absent or could mean several values; else
// repairs all that can be, with a note for each; else carries on.
ValueVerdict repair_or_ask(ValueProbe& probe, const Subject& subject,
                           const std::vector<ValueUse>& uses, Findings& findings);

// A sentence on why the literal is not known to be stored; empty if it is.
std::string doubt_about(ValueProbe& probe, const ValueUse& use);

// Fails the check, and has the answer say why, unless it already does.
void record_doubt(const std::string& check, const std::string& doubt, Findings& findings);

// `ship country "Peru"`
std::string describe_use(const lens::Lens& lens, const ValueUse& use);

}  // namespace dst::guard
