// Any bytes, as a feed's state and as a time: a verdict, never an exception.
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "gate/predicates.h"
#include "require.h"

namespace {

using namespace dst;
using namespace dst::gate;
using namespace std::chrono;
using test::require;

void check_state(const State& state) {
  constexpr calendar::Instant now = sys_days(2025y / March / 10);
  const Verdict verdict = can_inform(state, now, calendar::Hours(24));
  require(!verdict.reason.empty() && verdict.reason.find('\n') == std::string::npos);
  if (verdict.ok) {
    const std::optional<calendar::Instant> time = good_data_time(state);
    require(time && *time >= now - 24h && *time <= now + 6min);
    require(!state.says({"refresh", "status"}, "failed"));
  }
  require(!line_visible(state, false, false, "fresh"));
  require(line_visible(state, true, true, "fresh") == state.is_true({"fresh"}));
  require(!judge_coverage(state, "a", "b", 0.5).reason.empty());
  require(judge_agreement(state, "a", "b", 0.1).ok == judge_agreement(state, "b", "a", 0.1).ok);
  require(!judge_confidence(state, "a", 0.5).reason.empty());
}

void check_time(std::string_view text) {
  const std::optional<calendar::Instant> time = calendar::parse_instant(text);
  if (!time || *time < sys_days(1y / 1 / 1) || *time >= sys_days(10000y / 1 / 1)) return;
  require(calendar::parse_instant(calendar::to_iso(*time)) ==
          calendar::Instant(floor<seconds>(*time)));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  check_state(State(text));
  check_time(text);
  return 0;
}
