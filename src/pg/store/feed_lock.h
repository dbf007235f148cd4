// The lock that lets one run of a feed go at a time. It is an advisory lock of a kind that SQL's
// own functions cannot take, so no other user can hold a feed up. Nothing here waits.
#pragma once

#include <string>

namespace dst::pg {

enum class FeedLock { taken, already_mine, busy };

// Until the end of the transaction.
FeedLock lock_feed(const std::string& feed);

// These two make a lock that is held outlast the transaction, and undo that.
void keep_feed_lock(const std::string& feed);
void release_kept_feed_lock(const std::string& feed);

bool holds_feed_lock(const std::string& feed, const std::string& pid);

}  // namespace dst::pg
