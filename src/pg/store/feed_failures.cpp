#include "pg/store/feed_failures.h"

#include <array>
#include <utility>

#include "pg/edge/datum.h"
#include "pg/edge/function.h"
#include "pg/edge/spi.h"
#include "pg/edge/worker.h"
#include "pg/store/feed_lock.h"

extern "C" {
#include <access/heapam.h>
#include <storage/ipc.h>
#include <storage/procarray.h>
#include <utils/rel.h>
#include <utils/timestamp.h>
}

namespace dst::pg {
namespace {

bool attempted = false;     // In this transaction.
bool maybe_undone = false;  // Even if it commits: the attempt was in a subtransaction.

void call_feed_worker() { call_worker("dst feed recorder", "dst_feed_worker", MyDatabaseId); }

void after_transaction(XactEvent event, void* /*argument*/) {
  if (event != XACT_EVENT_COMMIT && event != XACT_EVENT_ABORT) return;
  if (attempted && (event == XACT_EVENT_ABORT || maybe_undone)) call_feed_worker();
  attempted = maybe_undone = false;
}

// A frozen row is visible whatever becomes of its transaction, while its deletion is not. So the
// mark needs no second connection, and holds through a cancel, a kill, a crash and a rollback.
void insert_frozen_and_delete(Datum feed) {
  Relation table = table_open(
      get_relname_relid("stored_feed_attempt", get_namespace_oid("dst", false)), RowExclusiveLock);
  std::array<Datum, 2> values{feed, TimestampTzGetDatum(GetCurrentTimestamp())};
  std::array<bool, 2> nulls{};
  HeapTuple row = heap_form_tuple(RelationGetDescr(table), values.data(), nulls.data());
  heap_insert(table, row, GetCurrentCommandId(true), HEAP_INSERT_FROZEN, nullptr);
  CommandCounterIncrement();
  simple_heap_delete(table, &row->t_self);
  table_close(table, NoLock);
  XLogFlush(XactLastRecEnd);
}

void record_all_failures() {
  // A feed whose first run was undone has no row yet.
  bookkeep(
      "INSERT INTO dst.stored_feed (name) SELECT DISTINCT feed FROM dst.stored_feed_attempt "
      "WHERE dst.was_undone(xmin) ON CONFLICT DO NOTHING");
  const Rows feeds = bookkeep(
      "SELECT name FROM dst.stored_feed WHERE dst.loader_died(name, loader_pid, loading_since) "
      "  OR name IN (SELECT feed FROM dst.stored_feed_attempt WHERE dst.was_undone(xmin)) "
      "FOR NO KEY UPDATE SKIP LOCKED");
  for (const std::string& feed : first_column(feeds)) {
    record_dead_loader(feed);
    record_undone_runs(feed);
  }
}

}  // namespace

void mark_attempt(const std::string& feed) {
  const Datum name = to_datum(feed, TEXTOID);
  server([name] {
    static bool registered = false;
    if (!std::exchange(registered, true)) {
      RegisterXactCallback(after_transaction, nullptr);
    }
    attempted = true;
    maybe_undone = maybe_undone || IsSubTransaction();
    insert_frozen_and_delete(name);
  });
}

// This late, the connection's locks are gone.
void watch_loader_exit() {
  static bool registered = false;
  if (std::exchange(registered, true)) return;
  server([] { on_shmem_exit([](int /*code*/, Datum /*argument*/) { call_feed_worker(); }, 0); });
}

void record_dead_loader(const std::string& feed) {
  bookkeep(
      "UPDATE dst.stored_feed SET state = dst.after_dead_loader(state, reported_at),"
      "  loader_pid = NULL, loading_since = NULL "
      "WHERE name = $1 AND dst.loader_died(name, loader_pid, loading_since)",
      {feed});
}

void record_undone_runs(const std::string& feed) {
  const Rows undone = bookkeep(
      "SELECT FROM dst.stored_feed WHERE name = $1 AND EXISTS ("
      "  SELECT FROM dst.stored_feed_attempt WHERE feed = $1 AND dst.was_undone(xmin)) "
      "FOR NO KEY UPDATE",
      {feed});
  if (undone.rows.empty()) return;
  bookkeep(
      "UPDATE dst.stored_feed SET state = (SELECT state FROM dst.feed_state WHERE name = $1) "
      "WHERE name = $1",
      {feed});
  forget_undone_runs(feed);
}

void forget_undone_runs(const std::string& feed) {
  bookkeep("DELETE FROM dst.stored_feed_attempt WHERE feed = $1 AND dst.was_undone(xmin)", {feed});
}

DST_FUNCTION(dst_was_undone, call) {
  const TransactionId attempt = DatumGetTransactionId(call.info()->args[0].value);
  if (server([attempt] { return TransactionIdIsInProgress(attempt); })) return BoolGetDatum(false);
  // The run may have committed since the caller's snapshot was taken.
  return BoolGetDatum(
      !bookkeep_latest("SELECT FROM dst.stored_feed_attempt WHERE xmin = $1", {attempt})
           .rows.empty());
}

DST_FUNCTION(dst_loader_died, call) {
  const std::string feed = call.text(0);
  const std::string pid = call.text(1);
  // Neither a standby nor a subscriber can see the locks of the server that loads.
  if (RecoveryInProgress() || holds_feed_lock(feed, pid)) return BoolGetDatum(false);
  // The run may have ended well since the caller's snapshot was taken.
  const Rows unfinished = bookkeep_latest(
      "SELECT FROM dst.stored_feed WHERE name = $1 AND loader_pid = $2 AND loading_since = $3 "
      "AND tableoid NOT IN (SELECT srrelid FROM pg_subscription_rel)",
      {feed, pid, call.text(2)});
  return BoolGetDatum(!unfinished.rows.empty());
}

}  // namespace dst::pg

extern "C" __attribute__((visibility("default"))) void dst_feed_worker(Datum database) {
  dst::pg::entry([database] {
    dst::pg::connect_worker(DatumGetObjectId(database));
    dst::pg::in_worker_transaction(dst::pg::record_all_failures);
  });
}
