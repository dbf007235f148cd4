// Shares, comparisons, changes and running totals.
#include <algorithm>

#include "read/calendar.h"
#include "read/draft.h"
#include "read/filters.h"
#include "read/nouns.h"

namespace dst::read {
namespace {

using calendar::Period;
using plan::Bucket;
using plan::Derived;

Filter* period_filter(plan::Plan& plan) {
  const auto found = std::ranges::find_if(plan.filters, [](const Filter& filter) {
    return filter.kind != Filter::Kind::negation && first_test(filter).kind == Filter::Kind::period;
  });
  return found == plan.filters.end() ? nullptr : &*found;
}

// The span that a period was read from.
const Span* span_of(const Draft& draft, const Period& period) {
  const Span* longest = nullptr;
  for (const Span& span : draft.binder.lattice) {
    if (span.category != Category::period || std::ranges::count(span.period.readings, period) == 0)
      continue;
    if (longest == nullptr || span.size() > longest->size()) longest = &span;
  }
  return longest;
}

// "from 2023 to 2024" as its two ends.
std::optional<std::vector<Period>> ends_of(const Draft& draft, const Period& range) {
  const Span* whole = span_of(draft, range);
  if (whole == nullptr || !is_bounded(range)) return std::nullopt;
  for (const Span& span : draft.binder.lattice) {
    if (span.category != Category::period || !whole->covers(span) ||
        span.period.readings.size() != 1)
      continue;
    const Period& last = span.period.readings.front();
    if (last.until != range.until || last.from <= range.from) continue;
    if (const std::optional<int> months = whole_months(last); months && !span.period.fiscal)
      return std::vector{last, Period{range.from, shifted({range.from}, *months).from}};
    if (span.period.fiscal && !span.period.to_date && is_bounded(last))
      return std::vector{last, as_long_from(*range.from, last, draft.binder.calendar)};
  }
  return std::nullopt;
}

// Whether `whole` is a year of one calendar, and `part` is not, or does not start, another of it.
bool is_other_kind_of_year(const Period& whole, const Period& part, bool so_far,
                           const calendar::Calendar& calendar) {
  bool is_year = false;
  for (const auto grain : {calendar::Grain::year, calendar::Grain::fiscal_year}) {
    if (!is_exactly(whole, grain, calendar)) continue;
    if (so_far ? calendar.first_day(grain, *part.from) == part.from
               : is_exactly(part, grain, calendar)) {
      return false;
    }
    is_year = true;
  }
  return is_year;
}

// The days of an earlier year that answer to those of `part`.
Period same_stretch(const Period& year, const Period& part, const calendar::Calendar& calendar) {
  if (is_exactly(year, calendar::Grain::year, calendar))
    return years_later(part, year_of(*year.from) - year_of(*part.from), calendar);
  const std::optional<int> name = calendar.fiscal_year_name(*part.from);
  if (!name) throw Misread{};
  return years_later(part, calendar.fiscal_year_name(*year.from).value_or(*name) - *name, calendar);
}

// "To date" on either side cuts both periods at the same point.
void make_alike(const Draft& draft, Period& later, Period& earlier) {
  const calendar::Calendar& calendar = draft.binder.calendar;
  bool to_date = false;
  for (const Span& span : draft.binder.lattice) {
    if (span.category != Category::period || !span.period.to_date) continue;
    to_date = true;
    if (span.period.readings.empty()) continue;
    const Period& so_far = span.period.readings.front();
    if (so_far.from == later.from) later = so_far;
    if (so_far.from == earlier.from)
      later.until = std::min(later.until, as_long_from(*later.from, so_far, calendar).until);
  }
  if (!to_date) return;
  if (later.from >= earlier.until && is_other_kind_of_year(earlier, later, true, calendar)) {
    earlier = same_stretch(earlier, later, calendar);
  } else {
    earlier = as_long_from(*earlier.from, later, calendar);
  }
}

void compare_periods(Draft& draft, Filter& filter, std::vector<Period> periods) {
  if (!is_bounded(periods[0]) || !is_bounded(periods[1])) throw Misread{};
  if (periods[0].from < periods[1].from) std::swap(periods[0], periods[1]);
  make_alike(draft, periods[0], periods[1]);
  // "March against last year" may be against that March or the whole year.
  const Span* base = span_of(draft, periods[1]);
  const bool says_last_year =
      base != nullptr && draft.binder.sentence.words[base->end - 1].text == "year";
  const calendar::Calendar& calendar = draft.binder.calendar;
  if (says_last_year && is_other_kind_of_year(periods[1], periods[0], false, calendar)) {
    const Period year_before = years_later(periods[0], -1, calendar);
    periods[1] = draft.binder.choose(base, std::vector{year_before, periods[1]});
  }
  draft.plan.derived = {
      .kind = Derived::Kind::comparison, .periods = periods, .time = first_test(filter).field};
  std::erase(draft.plan.filters, Filter(filter));  // A copy, since erasing moves the original.
}

void add_change(Draft& draft, Bucket lag) {
  if (!draft.time_group()) draft.add_group({.bucket = lag});
  if (lag < draft.plan.groups[*draft.time_group()].bucket) throw Misread{};
  draft.plan.derived = {.kind = Derived::Kind::change, .lag = lag};
}

// Against an earlier stretch of time: the one before, or one a stated bucket back.
void compare_with_earlier(Draft& draft, std::optional<Bucket> lag, bool as_series) {
  Filter* filter = period_filter(draft.plan);
  if (const auto group = draft.time_group())
    return add_change(draft, lag.value_or(draft.plan.groups[*group].bucket));
  if (filter == nullptr || !is_bounded(filter->period)) {
    const std::vector<Bucket> likely{Bucket::year, Bucket::quarter, Bucket::month};
    return add_change(draft, lag ? *lag : draft.binder.choose(&draft, likely));
  }
  const Period period = filter->period;
  const calendar::Calendar& calendar = draft.binder.calendar;
  const bool spans_many = lag && one_earlier(period, *lag, calendar).until > period.from;
  if (spans_many && as_series) return add_change(draft, *lag);
  if (const auto ends = lag ? std::nullopt : ends_of(draft, period))
    return compare_periods(draft, *filter, *ends);
  const Span* span = span_of(draft, period);
  if (spans_many || (!lag && span != nullptr && span->period.to_date))
    throw Misread{"Name both periods to compare."};
  compare_periods(
      draft, *filter,
      {period, lag ? one_earlier(period, *lag, calendar) : preceding(period, calendar)});
}

// "X vs Y" breaks down by what they are values of.
bool group_by_values(Draft& draft) {
  const auto& filters = draft.plan.filters;
  const auto several = std::find_if(filters.rbegin(), filters.rend(), [](const Filter& filter) {
    return filter.kind == Filter::Kind::one_of && filter.values.size() > 1;
  });
  if (several == filters.rend() || several->field.bucket != Bucket::none) return false;
  if (draft.plan.rollup) throw Misread{};
  Field field = several->field;
  if (draft.binder.lens.entities[*field.entity].display == field.member) field.member.reset();
  draft.add_group(field);
  return true;
}

// Whether a "vs" stands before a stored value, as opposed to a period.
bool contrasts_values(const Draft& draft) {
  const Frame& frame = draft.frame;
  return std::ranges::any_of(frame.conditions, [&](const Placed& condition) {
    const Node& node = *condition.node;
    if (node.meaning == Meaning::contrasted) return node.parts.back()->meaning == Meaning::valued;
    return node.meaning == Meaning::valued &&
           std::ranges::any_of(frame.markers, [&](const Node* marker) {
             return marker->meaning == Meaning::versus && marker->end == node.begin;
           });
  });
}

bool compare_side_by_side(Draft& draft) {
  if (Filter* filter = period_filter(draft.plan);
      filter != nullptr && filter->kind == Filter::Kind::any) {
    const std::vector<Filter>& periods = filter->children;
    if (periods.size() == 2 && !draft.time_group()) {
      compare_periods(draft, *filter, {periods[0].period, periods[1].period});
      return true;
    }
    Field time = periods[0].field;
    const calendar::Calendar& calendar = draft.binder.calendar;
    time.bucket = bucket_of(periods[0].period, calendar);
    const auto alike = [&](const Filter& one) {
      return bucket_of(one.period, calendar) == time.bucket;
    };
    if (time.bucket == Bucket::none || !std::ranges::all_of(periods, alike)) throw Misread{};
    if (!draft.time_group()) draft.add_group(time);
    return true;
  }
  return group_by_values(draft);
}

void add_comparison(Draft& draft) {
  const Frame& frame = draft.frame;
  const bool grows = frame.marker(Meaning::growth) != nullptr;
  const bool contrasts =
      draft.side_by_side || std::ranges::any_of(frame.conditions, [](const Placed& condition) {
        return condition.node->meaning == Meaning::contrasted;
      });
  const bool pairs = contrasts || frame.marker(Meaning::versus) != nullptr;
  const Filter* period = period_filter(draft.plan);
  const bool two_periods = period != nullptr && period->kind == Filter::Kind::any;

  if (const Node* over = frame.marker(Meaning::change_over); over != nullptr && !two_periods) {
    compare_with_earlier(draft, bucket_named(over->detail), true);
  } else if (frame.marker(Meaning::year_earlier) != nullptr) {
    compare_with_earlier(draft, Bucket::year, false);
  } else if (const Node* previous = frame.marker(Meaning::previous)) {
    const Node* bucket = previous->part(Category::bucket);
    compare_with_earlier(draft, bucket ? std::optional(bucket_named(bucket->detail)) : std::nullopt,
                         false);
  } else if (grows && !two_periods) {
    const bool of_values = std::ranges::any_of(
        draft.binder.sentence.words, [](const Word& word) { return word.text == "difference"; });
    if ((contrasts && !contrasts_values(draft)) || (of_values && (contrasts || period == nullptr)))
      throw Misread{"dst works out differences between periods only."};
    compare_with_earlier(draft, std::nullopt, true);
  } else if (grows || pairs || over != nullptr || frame.marker(Meaning::compare) != nullptr) {
    if (compare_side_by_side(draft)) return;
    const auto ends = period != nullptr && !pairs && draft.plan.groups.empty()
                          ? ends_of(draft, period->period)
                          : std::nullopt;
    if (ends) return compare_periods(draft, *period_filter(draft.plan), *ends);
    if (contrasts || (draft.plan.measures.size() < 2 && (pairs || draft.plan.groups.empty()))) {
      throw Misread{"dst compares two periods, or values of one column."};
    }
  }
}

}  // namespace

void add_derived(Draft& draft) {
  const Frame& frame = draft.frame;
  plan::Plan& plan = draft.plan;
  const bool cumulative = frame.marker(Meaning::cumulative) != nullptr;
  const bool shares = frame.marker(Meaning::share) != nullptr;
  const Derived before = plan.derived;
  if ((cumulative || frame.marker(Meaning::over_time) != nullptr) && !draft.time_group()) {
    const Filter* period = period_filter(plan);
    const bool is_short = period != nullptr && is_bounded(period->period) &&
                          *period->period.until - *period->period.from < std::chrono::days(45);
    draft.add_group({.bucket = is_short ? Bucket::day : Bucket::month});
  }
  add_comparison(draft);
  if (plan.derived != before && contrasts_values(draft) && !group_by_values(draft)) throw Misread{};
  if (static_cast<int>(plan.derived != before) + static_cast<int>(cumulative) +
          static_cast<int>(shares) >
      1) {
    throw Misread{"Ask for one of a share, a comparison and a running total at a time."};
  }
  if (cumulative) plan.derived = {.kind = Derived::Kind::running_total};
  if (shares) {
    if (plan.derived.part.empty() && plan.groups.empty())
      throw Misread{"Say what it is a share of, and of which part."};
    plan.derived = {.kind = Derived::Kind::share, .part = plan.derived.part};
  }
  if (plan.derived.kind != Derived::Kind::none && plan.measures.empty())
    throw Misread{"Say what to measure."};
}

}  // namespace dst::read
