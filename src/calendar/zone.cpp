#include "calendar/zone.h"

#include <set>

#include "calendar/instant.h"

namespace dst::calendar {
namespace {

using Moment = std::chrono::sys_seconds;
using Offset = std::chrono::seconds;

// A zone's offsets in the days around one time, in which its clocks change at most once.
class ClockChange {
 public:
  ClockChange(const std::string& zone, Moment around) {
    Moment early = around - std::chrono::days(2);
    at_ = around + std::chrono::days(2);
    before_ = utc_offset(zone, early);
    after_ = utc_offset(zone, at_);
    while (happens() && at_ - early > Offset(1)) {
      const Moment middle = early + (at_ - early) / 2;
      (utc_offset(zone, middle) == before_ ? early : at_) = middle;
    }
  }

  [[nodiscard]] bool happens() const { return before_ != after_; }
  [[nodiscard]] Moment at() const { return at_; }
  [[nodiscard]] std::set<Offset> offsets() const { return {before_, after_}; }

  [[nodiscard]] Moment shown_at(Moment instant) const {
    return instant + (instant < at_ ? before_ : after_);
  }

  // As the server has it: a time that is shown twice, or never, is the later that it could be.
  [[nodiscard]] Moment instant_of(Moment shown) const {
    return shown - (shown - after_ < at_ ? before_ : after_);
  }

 private:
  Moment at_;
  Offset before_;
  Offset after_;
};

}  // namespace

Offset utc_offset(const std::string& zone, Moment instant) {
  return zone.empty() || zone == "UTC" ? Offset(0) : utc_offset_hook(zone, instant);
}

Date local_date(Moment instant, const std::string& zone) {
  return std::chrono::floor<std::chrono::days>(instant + utc_offset(zone, instant));
}

std::chrono::seconds local_time_of_day(Moment instant, const std::string& zone) {
  const Moment shown = instant + utc_offset(zone, instant);
  return shown - std::chrono::floor<std::chrono::days>(shown);
}

std::vector<Moment> irregular_day_start(Date day, const std::string& zone,
                                        const std::string& stored_in) {
  const ClockChange local(zone, day);
  const ClockChange stored(stored_in, day);
  if (!local.happens() && !stored.happens()) return {};

  std::set<Moment> instants{local.at(), stored.at()};
  for (const Offset offset : local.offsets()) instants.insert(day - offset);
  std::set<Moment> candidates;
  for (const Moment instant : instants) {
    for (const Offset offset : stored.offsets()) candidates.insert(instant + offset);
  }
  std::vector<Moment> turns;
  for (const Moment time : candidates) {
    const bool has_begun = local.shown_at(stored.instant_of(time)) >= day;
    if (has_begun == (turns.size() % 2 == 0)) turns.push_back(time);
  }
  if (turns == std::vector{stored.shown_at(local.instant_of(day))}) turns.clear();
  return turns;
}

std::string clock_text(Moment time) {
  std::string text = to_iso(time);
  text[text.find('T')] = ' ';
  text.pop_back();
  return text;
}

}  // namespace dst::calendar
