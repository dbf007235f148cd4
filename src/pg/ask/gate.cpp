// The gate's functions for SQL, and the feeds that it judges.
#include "pg/ask/gate.h"

#include "base/error.h"
#include "gate/predicates.h"
#include "pg/edge/function.h"
#include "pg/edge/spi.h"

extern "C" {
#include <utils/timestamp.h>
}

namespace dst::pg {
namespace {

class StoredFeeds final : public gate::Feeds {
 public:
  gate::FeedRecord record(const std::string& feed) override {
    const Rows found = bookkeep(
        "SELECT state, earlier_good_at AT TIME ZONE 'UTC' FROM dst.feed_state WHERE name = $1",
        {feed});
    if (found.rows.empty()) return {};
    return {found.rows[0][0].value(), calendar::parse_instant(found.rows[0][1].value_or(""))};
  }

  calendar::Instant now() override { return to_instant(GetCurrentTimestamp()); }
};

gate::State state_of(const Call& call) { return gate::State(call.optional_text(0).value_or("")); }

// Unlike Call::optional_instant, this does not raise for a time out of range.
std::optional<calendar::Instant> usable_instant(const Call& call, int argument) {
  try {
    return call.optional_instant(argument);
  } catch (const Error&) {
    return std::nullopt;
  }
}

gate::Verdict can_inform(const Call& call) {
  const std::optional<calendar::Instant> now = usable_instant(call, 1);
  if (!now) return {false, "the current time is not known"};
  if (call.is_null(2)) return {false, "no maximum age is given"};
  return gate::can_inform(state_of(call), *now, calendar::Hours(call.number(2)));
}

}  // namespace

gate::Feeds& feeds() {
  static StoredFeeds stored;
  return stored;
}

DST_FUNCTION(dst_can_inform, call) {
  const gate::Verdict verdict = can_inform(call);
  return call.record({verdict.ok ? "true" : "false", verdict.reason});
}

DST_FUNCTION(dst_line_visible, call) {
  for (int argument = 0; argument < call.info()->nargs; ++argument) {
    if (call.is_null(argument)) return BoolGetDatum(false);
  }
  return BoolGetDatum(
      gate::line_visible(state_of(call), call.boolean(1), call.boolean(2), call.text(3)));
}

DST_FUNCTION(dst_good_data_time, call) {
  const std::optional<calendar::Instant> time = gate::good_data_time(state_of(call));
  const std::string text = time ? calendar::to_iso(*time) : "";
  // An offset can carry a time out of the years that both sides can read.
  return calendar::parse_instant(text) ? call.result(text) : call.null();
}

}  // namespace dst::pg
