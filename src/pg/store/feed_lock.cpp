#include "pg/store/feed_lock.h"

#include <cstdint>

#include "pg/edge/boundary.h"
#include "pg/edge/postgres.h"
#include "pg/edge/spi.h"

extern "C" {
#include <common/hashfn.h>
#include <storage/lock.h>
}

namespace dst::pg {
namespace {

// pg_locks.objsubid. The advisory lock functions use 1 and 2.
constexpr std::uint16_t feed_lock_kind = 0x6473;

LOCKTAG tag_of(const std::string& feed) {
  const std::uint64_t hash = hash_bytes_extended(
      reinterpret_cast<const unsigned char*>(feed.data()), static_cast<int>(feed.size()), 0);
  LOCKTAG tag;
  SET_LOCKTAG_ADVISORY(tag, MyDatabaseId, static_cast<std::uint32_t>(hash >> 32U),
                       static_cast<std::uint32_t>(hash), feed_lock_kind);
  return tag;
}

LockAcquireResult acquire(const std::string& feed, bool for_session) {
  const LOCKTAG tag = tag_of(feed);
  return server([&] { return LockAcquire(&tag, ExclusiveLock, for_session, /*dontWait=*/true); });
}

}  // namespace

FeedLock lock_feed(const std::string& feed) {
  const LockAcquireResult result = acquire(feed, false);
  if (result == LOCKACQUIRE_NOT_AVAIL) return FeedLock::busy;
  return result == LOCKACQUIRE_OK ? FeedLock::taken : FeedLock::already_mine;
}

void keep_feed_lock(const std::string& feed) { acquire(feed, true); }

void release_kept_feed_lock(const std::string& feed) {
  const LOCKTAG tag = tag_of(feed);
  server([&] { LockRelease(&tag, ExclusiveLock, /*sessionLock=*/true); });
}

// Trying the lock instead would make a run that starts at that moment skip its tick.
bool holds_feed_lock(const std::string& feed, const std::string& pid) {
  const LOCKTAG tag = tag_of(feed);
  return !bookkeep_latest(
              "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND database = $1"
              " AND classid = $2 AND objid = $3 AND objsubid = $4 AND pid = $5",
              {tag.locktag_field1, tag.locktag_field2, tag.locktag_field3, feed_lock_kind, pid})
              .rows.empty();
}

}  // namespace dst::pg
