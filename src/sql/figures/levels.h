// Levels: the rows that stand for the end of a period, and not all of those in it.
#pragma once

#include <string>
#include <vector>

#include "sql/figures/block.h"

namespace dst::sql {

// True of the rows of the last snapshot in the block's period, or in each of its time groups.
// Only time chooses the snapshot, so that a filtered figure is that group's in a breakdown, and
// something that is no longer held is not reported from an older snapshot.
std::string last_snapshot_sql(Scope& scope, const Origin& origin, const Block& block);

// True of the rows with the first or the last time among those that pass all the block's tests, in
// each bucket of the first key that is of that time, and for each value of the snapshot's `per`.
std::string picked_snapshot_sql(Scope& scope, const Origin& origin, const Block& block);

// When a row stops standing for its level: where it is no longer valid, or its key's next row
// comes. NULL for never. Rows from `until` on are not looked at.
Operand end_of_row(Scope& scope, const Origin& origin, const Measure& measure,
                   const std::vector<Test>& tests, std::optional<calendar::Date> until = {});

// That a row which began before `until` still stands then.
std::vector<std::string> held_conditions(Scope& scope, const Origin& origin, const Measure& measure,
                                         calendar::Date until);

}  // namespace dst::sql
