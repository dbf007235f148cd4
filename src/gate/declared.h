// The gates that a lens lists under `gates:`.
#pragma once

#include <string>
#include <vector>

#include "gate/evidence.h"
#include "gate/predicates.h"
#include "lens/lens.h"

namespace dst::gate {

// The feeds on which the gate judges this query: its own, unless that serves only entities which
// the query does not read; with none of its own, those that the query reads. A gate that needs no
// feed gets one empty name.
std::vector<std::string> feeds_judged(const lens::Gate& gate, const Evidence& evidence);

Verdict judge(const lens::Gate& gate, const std::string& feed, Evidence& evidence);

}  // namespace dst::gate
