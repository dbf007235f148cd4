#include "pg/edge/clock.h"

#include "base/error.h"
#include "pg/edge/postgres.h"

extern "C" {
#include <utils/timestamp.h>
}

namespace dst::pg {

Instant to_instant(std::int64_t timestamp) {
  using namespace std::chrono;
  constexpr sys_days server_epoch = 2000y / January / 1;
  const microseconds since_epoch(timestamp);
  if (since_epoch < sys_days(1y / January / 1) - server_epoch ||
      since_epoch >= sys_days(10000y / January / 1) - server_epoch) {
    throw Error(sqlstate::invalid_parameter, "timestamp is out of range",
                "Give a time in the years 1 to 9999.");
  }
  return server_epoch + since_epoch;
}

Instant statement_time() { return to_instant(GetCurrentStatementStartTimestamp()); }

}  // namespace dst::pg
