// Level metrics: a period yields its last snapshot, not the sum of them all.
#pragma once

#include <string>

#include "plan/block.h"

namespace dst::plan {

// True of the rows of the last snapshot in the block's period, or in each of its time groups.
// Only time chooses the snapshot, so that a filtered figure is that group's in a breakdown, and
// something that is no longer held is not reported from an older snapshot.
std::string last_snapshot_sql(Scope& scope, const Origin& origin, const Block& block);

}  // namespace dst::plan
