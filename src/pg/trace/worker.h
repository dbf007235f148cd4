// The short-lived background worker that stores what a caller's transaction cannot.
#pragma once

#include <string>

namespace dst::pg {

// Leaves a trace for this database in a mailbox in shared memory, starts the worker unless one is
// at work, and returns. With the mailbox full it does nothing. With no worker slot free, the trace
// waits for the next call.
void hand_to_worker(const std::string& trace_json);

}  // namespace dst::pg
