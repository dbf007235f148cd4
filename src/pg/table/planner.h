// Gives dst the grouping of any query on a lens's table.
#pragma once

namespace dst::pg {

// The library loads as the planner meets the table, which is in time for this hook.
void hook_into_planner();

}  // namespace dst::pg
