#include "guard/values/time_coverage.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/lists.h"
#include "base/strings.h"
#include "calendar/phrases/periods.h"
#include "guard/values/no_data.h"
#include "language/en/prose/labels.h"
#include "query/days.h"

namespace dst::guard {
namespace {

using calendar::Period;
using Days = std::chrono::days;

constexpr Days a_day(1);
constexpr Days a_long_weekend(4);
constexpr Days a_week(7);
constexpr Days a_month(28);
constexpr std::size_t max_named_periods = 3;

Days length_of(const Period& period) {
  return period.from && period.until ? *period.until - *period.from : Days::max();
}

// The same rows by the time that their entity is dated by, if it has one.
sql::Timeline by_own_time(const lens::Lens& lens, sql::Timeline timeline) {
  timeline.member = lens.entities[timeline.dated].time.value_or(timeline.member);
  return timeline;
}

// "order data", or "order data by ship date" for a time that is not the entity's own.
std::string data_words(const lens::Lens& lens, const sql::Timeline& timeline) {
  const bool is_own = lens.entities[timeline.dated].time == timeline.member;
  return en::entity_label(lens, timeline.entity) + " data" +
         (is_own ? "" : " by " + en::member_label(lens, {timeline.dated, timeline.member}));
}

std::string describe_periods(const std::vector<Period>& periods) {
  std::vector<std::string> described;
  for (const Period& period : periods) {
    if (described.size() < max_named_periods) described.push_back(calendar::describe(period));
  }
  if (described.size() < periods.size()) described.emplace_back("at some later times");
  return join_list(std::move(described), "or");
}

// What one silence means for one period of a window.
class Lapse {
 public:
  Lapse(const calendar::Calendar& calendar, const Window& window, const Period& period,
        const Silence& silence, Days usual, calendar::Date today)
      : calendar_(calendar),
        window_(window),
        period_(period),
        silence_(silence.days),
        since_(silence.since),
        lost_(calendar::overlap(silence.days, period)),
        usual_(usual),
        today_(today) {}

  [[nodiscard]] const Period& lost() const { return lost_; }

  // "starts on ..." or "ends on ...", where the period reaches past that; else empty.
  [[nodiscard]] std::string edge() const {
    if (!silence_.from) {
      return cuts_the_start() ? "starts on " + calendar::iso_date(silence_.until.value()) : "";
    }
    if (!is_the_end() || (!cuts_the_end() && !cuts_the_last_day())) return "";
    std::string end = "ends on " + calendar::iso_date(*silence_.from - a_day);
    if (cuts_the_last_day()) end += " at " + since_;
    if (!silence_.until) return end;
    return end + ", apart from rows dated " + calendar::iso_date(*silence_.until) + " or later";
  }

  [[nodiscard]] bool empties_a_figure() const {
    if (window_.kind == Window::Kind::excluded) return false;
    if (window_.kind != Window::Kind::spanned) return lost_ == period_;
    if (!window_.bucket || !is_inside()) return false;
    const calendar::Date from = *bucket_around(*lost_.from - a_day).until;
    const Days empty = *bucket_around(std::min(*lost_.until, today_)).from - from;
    return empty >= a_week && (*window_.bucket > calendar::Grain::week || is_unusual());
  }

  [[nodiscard]] bool thins_a_figure() const {
    if (window_.kind == Window::Kind::excluded || !is_inside() || is_the_end() || !is_unusual()) {
      return false;
    }
    return length_of(lost_) >= std::min(a_month, std::max(a_day, figure_length() / 4));
  }

  // Whether the data starts or ends well inside `shown`, the days on which other data has rows.
  [[nodiscard]] bool falls_behind(const Period& shown) const {
    const Period missing = calendar::overlap(lost_, shown);
    if ((silence_.from && silence_.until) || length_of(missing) <= std::max(usual_, a_month))
      return false;
    return window_.bucket ||
           length_of(missing) >= length_of(calendar::overlap(period_, shown)) / 10;
  }

  // A change that sets a whole figure against one that lacks a tenth of its past days. Nearly every
  // trend starts within a bucket, which its first change alone rests on.
  [[nodiscard]] bool distorts_a_change() const {
    const bool is_trend = window_.changes && window_.bucket;
    if (window_.kind != Window::Kind::compared && !(is_trend && silence_.from)) return false;
    Period missing = calendar::overlap(lost_, {.until = today_});
    if (is_trend && is_the_end()) {
      missing = calendar::overlap(missing, bucket_around(*silence_.from - a_day));
    }
    return length_of(missing) > usual_ &&
           length_of(missing) >= std::max(a_long_weekend, figure_length() / 10);
  }

 private:
  [[nodiscard]] Period bucket_around(calendar::Date day) const {
    return calendar_.around(window_.bucket.value(), day);
  }

  [[nodiscard]] bool is_inside() const {
    return silence_.from && silence_.until && calendar::overlaps(silence_, period_);
  }

  // Closing days, and the time between monthly snapshots, are not.
  [[nodiscard]] bool is_unusual() const {
    return length_of(silence_) >= a_long_weekend && length_of(silence_) > 4 * usual_;
  }

  // A few stray dates in the future do not keep the data going.
  [[nodiscard]] bool is_the_end() const {
    return !silence_.until || (*silence_.until > today_ && silence_.from <= today_ + a_day &&
                               length_of(silence_) >= a_month);
  }

  // The time that one figure covers.
  [[nodiscard]] Days figure_length() const {
    return length_of(window_.bucket ? bucket_around(today_) : period_);
  }

  [[nodiscard]] bool cuts_the_start() const {
    if (!silence_.until) return false;
    if (period_.from) return *period_.from < *silence_.until;
    if (window_.rolls) return true;
    return (window_.changes || window_.picks_buckets) && window_.bucket &&
           bucket_around(*silence_.until).from < *silence_.until;
  }

  [[nodiscard]] bool cuts_the_end() const {
    const calendar::Date stop = silence_.from.value();
    if (period_.until) return stop < *period_.until;
    // An open period lacks data only if that stops before yesterday.
    const bool is_late = stop < today_;
    if (!window_.bucket) return is_late;
    const bool cuts_bucket = bucket_around(stop).from < stop;
    return window_.changes || window_.picks_buckets ? is_late || cuts_bucket
                                                    : is_late && cuts_bucket;
  }

  // Hours count where a figure covers only days. Times that are all midnight are dates.
  [[nodiscard]] bool cuts_the_last_day() const {
    const calendar::Date last = silence_.from.value() - a_day;
    const bool is_short =
        window_.changes ? figure_length() <= a_week : figure_length() == a_day && last < today_;
    return is_short && since_ > "00:00" && since_ < "23:00" &&
           calendar::overlaps(period_, {last, silence_.from});
  }

  const calendar::Calendar& calendar_;
  const Window& window_;
  Period period_;
  Period silence_;
  std::string since_;
  Period lost_;
  Days usual_;
  calendar::Date today_;
};

}  // namespace

const std::optional<Dates>& TimeCoverage::dates(const sql::Timeline& timeline) {
  if (dates_.contains(timeline)) return dates_.at(timeline);
  std::vector<Window> windows = windows_;
  std::erase_if(windows, [&](const Window& window) {
    return std::ranges::none_of(window.timelines, [&](const sql::Timeline& one) {
      return one == timeline || by_own_time(probe_.lens(), one) == timeline;
    });
  });
  return dates_[timeline] = read_dates(probe_, timeline, windows, today_);
}

// With no index the dates cost a scan, which one plain period can often do without.
bool TimeCoverage::is_plainly_filled(const Window& window, const sql::Timeline& timeline) {
  if (window.kind != Window::Kind::asked || window.periods.size() != 1 || window.changes ||
      window.may_have_holes || window.is_mixed() || dates_.contains(timeline) ||
      is_indexed(probe_.lens(), timeline)) {
    return false;
  }
  const auto [known, is_new] = filled_.try_emplace({&window, timeline});
  if (is_new) known->second = is_seen_to_fill(probe_, timeline, window.periods.front(), today_);
  return known->second;
}

bool TimeCoverage::saw_rows(lens::EntityId entity) const {
  for (const auto& [read, is_filled] : filled_) {
    if (is_filled && read.second.entity == entity) return true;
  }
  return std::ranges::any_of(dates_, [&](const auto& entry) {
    return entry.first.entity == entity && entry.second && entry.second->has_rows();
  });
}

// A month in which orders came and none was cancelled lacks no data.
bool TimeCoverage::lacks_all_rows(const sql::Timeline& timeline, const Period& period) {
  const std::optional<Dates>& own = dates(by_own_time(probe_.lens(), timeline));
  return !own || own->is_silent(period);
}

std::optional<NonAnswer> TimeCoverage::outside(const Window& window) {
  const lens::Lens& lens = probe_.lens();
  std::vector<std::string> covered;
  for (const sql::Timeline& timeline : window.timelines) {
    if (is_plainly_filled(window, timeline)) return std::nullopt;
    const std::optional<Dates>& data = dates(timeline);
    if (!data) return std::nullopt;
    if (!data->has_rows()) continue;
    const auto overlaps = [&](const Period& period) {
      return calendar::overlaps(period, data->range);
    };
    if (std::ranges::any_of(window.periods, overlaps)) return std::nullopt;
    covered.push_back(data_words(lens, timeline) + " only " + calendar::describe(data->range));
  }
  const std::string lacking = "There is no data " + describe_periods(window.periods) + ". ";
  if (!covered.empty()) {
    return no_data(lacking + "There is " + join_list(covered, "and") +
                   "; ask about a period within that.");
  }
  const sql::Timeline& time = window.timelines.front();
  if (std::optional<NonAnswer> no_rows = empty_entity(probe_, time.entity)) return no_rows;
  return no_data(lacking + "No " + entity_words(lens, time.entity) + " has a value for " +
                 member_words(lens, {time.dated, time.member}) + "; ask without a period.");
}

Period TimeCoverage::days_of_any(const Window& window) {
  std::vector<Period> ranges;
  for (const sql::Timeline& timeline : window.timelines) {
    const std::optional<Dates>& data = dates(timeline);
    if (data && data->has_rows()) ranges.push_back(data->range);
  }
  return ranges.empty() ? Period{today_, today_}
                        : calendar::overlap(query::hull_of(ranges), {.until = today_});
}

void TimeCoverage::add_shortfalls(const Window& window, const sql::Timeline& timeline,
                                  Shortfalls& found) {
  if (is_plainly_filled(window, timeline)) return;
  const std::optional<Dates>& data = dates(timeline);
  if (!data) {
    add_once(found.doubts, {"The dates that the data covers could not be read."});
    return;
  }
  const std::string rows = data_words(probe_.lens(), timeline);
  const Period shown = window.is_mixed() ? days_of_any(window) : Period{today_, today_};
  std::vector<Period> empty;
  std::vector<Period> thin;
  for (const Period& period : window.periods) {
    bool has_ended = false;  // Stray dates after the end are no second end.
    for (const Silence& silence : data->silences) {
      const Lapse lapse(probe_.lens().calendar, window, period, silence, data->usual, today_);
      const std::string edge = lapse.edge();
      if (!edge.empty() && !has_ended) {
        const bool distorts = lapse.distorts_a_change() && lacks_all_rows(timeline, lapse.lost());
        add_once(distorts ? found.doubts : found.notes, "The " + rows + " " + edge + ".");
      }
      has_ended |= !edge.empty() && silence.days.from;
      if (lapse.falls_behind(shown) && lacks_all_rows(timeline, lapse.lost())) {
        add_once(empty, calendar::overlap(lapse.lost(), shown));
        continue;
      }
      const bool empties = lapse.empties_a_figure();
      if ((empties || lapse.thins_a_figure()) && lacks_all_rows(timeline, lapse.lost())) {
        add_once(empties || lapse.distorts_a_change() ? empty : thin, lapse.lost());
      }
    }
  }
  const auto sentence = [&](const std::vector<Period>& periods) {
    return "There is no " + rows + " at all " + describe_periods(periods) + ".";
  };
  if (!empty.empty()) add_once(found.doubts, sentence(empty));
  if (!thin.empty()) add_once(found.notes, sentence(thin));
}

}  // namespace dst::guard
