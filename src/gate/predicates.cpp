#include "gate/predicates.h"

#include <algorithm>
#include <cmath>

#include "base/strings.h"
#include "text/format.h"

namespace dst::gate {
namespace {

constexpr std::chrono::minutes allowed_skew{6};

// Lets a figure that is exactly at a decimal threshold pass, though neither is exact in binary.
constexpr double rounding_slack = 1e-12;

bool had_mass_failure(const State& state) {
  return state.is_truthy({"data_quality", "mass_failure"});
}

Verdict unreliable(const State& state) {
  const std::string failed = state.excerpt({"data_quality", "n_failed"});
  const std::string total = state.excerpt({"data_quality", "total"});
  const std::string count = failed.empty() || total.empty() ? "most" : failed + "/" + total;
  return {false, "data is unreliable: " + count + " inputs failed"};
}

bool last_run_spoils_data(const State& state) {
  if (!state.says({"last_run", "status"}, "fail")) return false;
  const std::optional<calendar::Instant> failed_at = state.time({"last_run", "at"});
  const std::optional<calendar::Instant> data_at = data_time(state);
  return !failed_at || !data_at || *failed_at >= *data_at;
}

Verdict refresh_failed(const State& state) {
  const std::string reason = state.excerpt({"refresh", "reason"});
  return {false, "the refresh failed" + (reason.empty() ? "" : ": " + reason)};
}

Verdict unreported(const std::string& path) {
  return {false, "no number is reported for " + in_quotes(path)};
}

std::string percent(double fraction) { return text::format_percent(std::to_string(fraction)); }

std::string figure(double value) { return text::format_number(std::to_string(value)); }

}  // namespace

Verdict can_inform(const State& state, calendar::Instant now, calendar::Hours limit) {
  if (had_mass_failure(state)) return unreliable(state);
  if (last_run_spoils_data(state)) return {false, "the last run failed, and no data came after it"};
  if (has_failed_refresh(state)) return refresh_failed(state);
  return judge_age(data_time(state), now, limit);
}

Verdict judge_age(std::optional<calendar::Instant> data_time, calendar::Instant now,
                  calendar::Hours limit) {
  if (!data_time) return {false, "no data time is known; run the load"};
  const auto age = now - *data_time;
  if (age < -allowed_skew) {
    return {false,
            "data is dated " + calendar::to_words(-age) + " in the future; check for clock skew"};
  }
  if (calendar::Hours(age) <= limit) return {true, "data " + calendar::to_words(age) + " old"};
  return {false, "data is " + calendar::to_words(age) +
                     " old; check the job that loads it, and run it again"};
}

bool line_visible(const State& item, bool run_ok, bool partial, const std::string& flag) {
  return run_ok && (!partial || item.is_true({flag}));
}

std::optional<calendar::Instant> data_time(const State& state) {
  const bool refreshed = state.says({"refresh", "status"}, "ok") || is_partial(state);
  const std::optional<calendar::Instant> at =
      refreshed ? state.time({"refresh", "at"}) : std::nullopt;
  return at ? at : state.time({"generated_at"});
}

std::optional<calendar::Instant> good_data_time(const State& state) {
  return had_mass_failure(state) ? std::nullopt : data_time(state);
}

bool is_partial(const State& state) { return state.says({"refresh", "status"}, "partial"); }

bool has_failed_refresh(const State& state) { return state.says({"refresh", "status"}, "failed"); }

Verdict judge_coverage(const State& state, const std::string& resolved, const std::string& total,
                       double least) {
  const std::optional<double> part = state.number(split(resolved, '.'));
  const std::optional<double> whole = state.number(split(total, '.'));
  if (!part || !whole) return unreported(part ? total : resolved);
  if (*whole <= 0) return {false, "no inputs are reported"};
  const std::string share = percent(*part / *whole) + " of the inputs resolved";
  if (*part / *whole + rounding_slack >= least) return {true, share};
  return {false, "only " + share + ", and " + percent(least) + " must"};
}

Verdict judge_agreement(const State& state, const std::string& left, const std::string& right,
                        double tolerance) {
  const std::optional<double> one = state.number(split(left, '.'));
  const std::optional<double> other = state.number(split(right, '.'));
  if (!one || !other) return unreported(one ? right : left);
  const double larger = std::max(std::abs(*one), std::abs(*other));
  const bool agree = std::abs(*one - *other) <= (tolerance + rounding_slack) * larger;
  // The figures stay out of the reason: the caller may have no right to see them.
  return {agree, in_quotes(left) + " and " + in_quotes(right) +
                     (agree ? " agree within " : " disagree by more than ") + percent(tolerance)};
}

Verdict judge_confidence(const State& state, const std::string& score, double least) {
  const std::optional<double> reported = state.number(split(score, '.'));
  if (!reported) return unreported(score);
  const std::string confidence = "confidence is " + figure(*reported);
  if (*reported >= least) return {true, confidence};
  return {false, confidence + ", below " + figure(least)};
}

}  // namespace dst::gate
