// Runs that cannot write down their own failure: one whose transaction is undone, and an outside
// loader that goes away. dst.feed_state shows both at once. The next report or a background worker
// stores them, which is how a standby learns of the second and a subscriber of either.
#pragma once

#include <string>

namespace dst::pg {

// Leaves a row in dst.stored_feed_attempt that is gone only if this transaction commits.
void mark_attempt(const std::string& feed);

// For a connection that has begun a run which outlasts its transaction.
void watch_loader_exit();

// These store the failure, so that later reports count as later.
void record_dead_loader(const std::string& feed);
void record_undone_runs(const std::string& feed);

// For a run that has stored its own outcome.
void forget_undone_runs(const std::string& feed);

}  // namespace dst::pg
