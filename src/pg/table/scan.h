// Runs a read of a lens's table at its first fetch, down the road of any question.
#pragma once

struct FdwRoutine;

namespace dst::pg {

void add_scan_callbacks(FdwRoutine* routine);

}  // namespace dst::pg
