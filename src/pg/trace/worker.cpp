#include "pg/trace/worker.h"

#include <cstddef>
#include <string_view>

#include "pg/edge/boundary.h"
#include "pg/edge/postgres.h"
#include "pg/edge/transaction.h"
#include "pg/edge/worker.h"
#include "pg/trace/trace.h"

extern "C" {
#include <storage/dsm.h>
#include <storage/ipc.h>
#include <storage/lwlock.h>
#include <storage/shmem.h>
#include <utils/timestamp.h>
}

namespace dst::pg {
namespace {

constexpr std::size_t capacity = std::size_t{1024} * 1024;
constexpr int start_patience_ms = 10'000;

// Small enough for the shared memory that every server has to spare, so that no preloading is
// needed. The letters lie in a segment of their own, made on first use. The server's lock for
// add-ins guards both; it is never held for longer than a copy.
struct Mailbox {
  dsm_handle segment;
  std::size_t used;
  int worker_pid;
  TimestampTz worker_called;  // When a worker that has yet to arrive was asked for, or 0.
};

// Comes before each trace's bytes.
struct Envelope {
  Oid database;
  std::size_t size;
};

// All down to the worker's part runs inside server(), and holds no object with a destructor.

Mailbox* mailbox = nullptr;
char* letters = nullptr;

// Returns whether there is a mailbox. If so, the lock is held.
bool lock_mailbox() {
  LWLockAcquire(AddinShmemInitLock, LW_EXCLUSIVE);
  if (letters != nullptr) return true;
  bool found = false;
  mailbox = static_cast<Mailbox*>(ShmemInitStruct("dst trace mailbox", sizeof(Mailbox), &found));
  if (!found) *mailbox = {};
  const bool is_new = mailbox->segment == DSM_HANDLE_INVALID;
  dsm_segment* segment =
      is_new ? dsm_create(capacity, DSM_CREATE_NULL_IF_MAXSEGMENTS) : dsm_attach(mailbox->segment);
  if (segment == nullptr) {
    LWLockRelease(AddinShmemInitLock);
    return false;
  }
  if (is_new) dsm_pin_segment(segment);
  dsm_pin_mapping(segment);
  mailbox->segment = dsm_segment_handle(segment);
  letters = static_cast<char*>(dsm_segment_address(segment));
  return true;
}

void unlock_mailbox() { LWLockRelease(AddinShmemInitLock); }

Envelope envelope_at(const char* place) {
  Envelope envelope{};
  std::memcpy(&envelope, place, sizeof envelope);
  return envelope;
}

// For the database of the oldest letter.
void call_worker_if_needed() {
  const TimestampTz now = GetCurrentTimestamp();
  const bool on_its_way =
      mailbox->worker_called != 0 &&
      !TimestampDifferenceExceeds(mailbox->worker_called, now, start_patience_ms);
  if (mailbox->used == 0 || mailbox->worker_pid != 0 || on_its_way) return;
  const bool called =
      call_worker("dst trace writer", "dst_trace_worker", envelope_at(letters).database);
  mailbox->worker_called = called ? now : 0;
}

void post(std::string_view trace) {
  if (!lock_mailbox()) return;
  const Envelope envelope{MyDatabaseId, trace.size()};
  if (sizeof envelope + trace.size() <= capacity - mailbox->used) {
    std::memcpy(letters + mailbox->used, &envelope, sizeof envelope);
    std::memcpy(letters + mailbox->used + sizeof envelope, trace.data(), trace.size());
    mailbox->used += sizeof envelope + trace.size();
  }
  call_worker_if_needed();
  unlock_mailbox();
}

// With the lock held. Copies the database's letters to `out`, if given, and returns their size.
std::size_t remove_letters(Oid database, char* out) {
  std::size_t removed = 0;
  std::size_t kept = 0;
  for (std::size_t at = 0; at < mailbox->used;) {
    const Envelope envelope = envelope_at(letters + at);
    const std::size_t size = sizeof envelope + envelope.size;
    if (envelope.database != database) {
      std::memmove(letters + kept, letters + at, size);
      kept += size;
    } else if (out != nullptr) {
      std::memcpy(out + removed, letters + at, size);
      removed += size;
    }
    at += size;
  }
  mailbox->used = kept;
  return removed;
}

// However the worker ends, it makes way for the next. One that failed takes its database's letters
// with it, so that a dropped database holds up no other; the server log has them.
void leave(int exit_code, Datum database) {
  LWLockReleaseAll();
  if (!lock_mailbox()) return;
  if (exit_code != 0) remove_letters(DatumGetObjectId(database), nullptr);
  mailbox->worker_pid = 0;
  call_worker_if_needed();
  unlock_mailbox();
}

// Returns whether this is the one worker.
bool arrive(Datum database) {
  if (!lock_mailbox()) return false;
  const bool alone = mailbox->worker_pid == 0;
  if (alone) {
    before_shmem_exit(leave, database);
    mailbox->worker_pid = MyProcPid;
    mailbox->worker_called = 0;
  }
  unlock_mailbox();
  return alone;
}

// The worker's part.

void store(std::string_view batch) {
  in_worker_transaction([&] {
    while (!batch.empty()) {
      const std::size_t size = envelope_at(batch.data()).size;
      insert_trace(std::string(batch.substr(sizeof(Envelope), size)));
      batch.remove_prefix(sizeof(Envelope) + size);
    }
  });
}

void work(Datum database) {
  if (!server([database] { return arrive(database); })) return;
  connect_worker(DatumGetObjectId(database));
  std::string batch(capacity, '\0');
  // It stops when it has nothing to store, or another database's letter is the oldest.
  for (bool more = true; more;) {
    const std::size_t size = server([&] {
      lock_mailbox();
      const bool mine = mailbox->used > 0 && envelope_at(letters).database == MyDatabaseId;
      const std::size_t taken = mine ? remove_letters(MyDatabaseId, batch.data()) : 0;
      unlock_mailbox();
      return taken;
    });
    more = size > 0;
    if (more) store({batch.data(), size});
  }
}

}  // namespace

void hand_to_worker(const std::string& trace_json) {
  // A server that is short of shared memory must still answer.
  const auto failure = attempt([&] { server([&] { post(trace_json); }); });
  if (failure) log_line("could not hand a trace to the worker: " + failure->message);
}

}  // namespace dst::pg

extern "C" __attribute__((visibility("default"))) void dst_trace_worker(Datum database) {
  dst::pg::entry([database] { dst::pg::work(database); });
}
