#include "pg/execute/guarded.h"

#include <csignal>

#include "base/error.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"
#include "pg/edge/settings.h"
#include "pg/edge/time_limit.h"
#include "pg/edge/transaction.h"

extern "C" {
#include <storage/latch.h>
#include <storage/proc.h>
#include <utils/timeout.h>
}

namespace dst::pg {
namespace {

volatile std::sig_atomic_t timer_fired = 0;
bool timer_running = false;

// Asks for a cancel, unless someone else already has.
void on_timer() {
  if (QueryCancelPending) return;
  timer_fired = 1;
  QueryCancelPending = 1;
  InterruptPending = 1;
  SetLatch(MyLatch);
}

// dst.timeout. SET LOCAL statement_timeout would do nothing inside a running statement.
class Timer {
 public:
  // Guarded SQL may ask dst again, through a view; the outer timer then covers both.
  explicit Timer(std::chrono::milliseconds timeout)
      : is_mine_(timeout.count() > 0 && !timer_running),
        statement_timer_ran_(get_timeout_active(STATEMENT_TIMEOUT)) {
    if (!is_mine_) return;
    timer_fired = 0;
    server([&] { enable_timeout_after(id(), static_cast<int>(timeout.count())); });
    timer_running = true;
  }

  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;

  // The timer may fire while another error unwinds, and that cancel must not reach the caller.
  ~Timer() {
    if (!is_mine_) return;
    stop();
    if (ran_out()) QueryCancelPending = 0;
    timer_running = false;
  }

  void stop() const {
    if (is_mine_) disable_timeout(id(), false);
  }

  // If the caller's statement_timeout ran out too, the cancel is theirs.
  [[nodiscard]] bool ran_out() const {
    return is_mine_ && timer_fired != 0 &&
           statement_timer_ran_ == get_timeout_active(STATEMENT_TIMEOUT);
  }

 private:
  static TimeoutId id() {
    static std::optional<TimeoutId> registered;
    if (!registered) registered = RegisterTimeout(USER_TIMEOUT, on_timer);
    return *registered;
  }

  bool is_mine_;
  bool statement_timer_ran_;
};

// The subtransaction's rollback undoes all of this, and frees the memory.
void confine(const char* search_path, const char* timezone) {
  Oid caller = InvalidOid;
  int context = 0;
  GetUserIdAndSecContext(&caller, &context);
  // Without this, SQL run under SET ROLE could go back to the login role.
  SetUserIdAndSecContext(caller, context | SECURITY_RESTRICTED_OPERATION);
  XactReadOnly = true;
  pin_setting("search_path", search_path);
  pin_setting("timezone", timezone);
  pin_setting("datestyle", "ISO, MDY");
  pin_setting("intervalstyle", "postgres");
  pin_setting("extra_float_digits", "1");
  pin_setting("standard_conforming_strings", "on");
  pin_setting("transform_null_equals", "off");
  pin_setting("array_nulls", "on");
  MemoryContextSwitchTo(CurTransactionContext);
  PushActiveSnapshot(GetTransactionSnapshot());
}

// After a serialization failure or a deadlock the caller must retry the whole transaction.
bool ends_transaction(const ServerError& error) {
  return ERRCODE_TO_CATEGORY(error.data().sqlerrcode) == ERRCODE_TRANSACTION_ROLLBACK;
}

}  // namespace

std::optional<Failure> guarded(const lens::Lens& lens, const std::function<void()>& work) {
  const std::string search_path = to_server(lens.search_path);
  const std::chrono::milliseconds timeout = settings().timeout;
  const TimeLimit paused = TimeLimit::none();
  const Timer timer(timeout);
  try {
    rehearse([&] {
      server([&] { confine(search_path.c_str(), lens.timezone.c_str()); });
      work();
      timer.stop();
      server([] { CHECK_FOR_INTERRUPTS(); });
    });
    return std::nullopt;
  } catch (const ServerError& error) {
    if (error.is_cancel() && timer.ran_out()) {
      return Failure{timed_out,
                     "the query ran for longer than " + std::to_string(timeout.count()) + " ms"};
    }
    if (error.is_cancel() || ends_transaction(error)) throw;
    return error.failure();
  } catch (const Error& error) {
    return Failure{error.code, error.what(), error.detail, error.hint};
  }
}

}  // namespace dst::pg
