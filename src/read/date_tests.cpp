#include "read/date_tests.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/strings.h"
#include "read/calendar.h"
#include "read/covers.h"
#include "read/figures.h"
#include "read/filters.h"
#include "read/nouns.h"
#include "read/value_tests.h"

namespace dst::read {
namespace {

using Kind = Filter::Kind;

// "March and April 2024", "2024, excluding March": a month with no year takes the one stated.
calendar::Period with_stated_year(const Binder& binder, const Span& span, calendar::Period period) {
  const Span* nearest = nullptr;
  const auto gap = [&](const Span& other) {
    return other.begin >= span.end ? 2 * (other.begin - span.end)
                                   : 2 * (span.begin - other.end) + 1;
  };
  for (const Span& other : binder.lattice) {
    const bool apart = other.begin >= span.end || other.end <= span.begin;
    if (other.category != Category::period || !apart || other.period.yearless ||
        other.period.readings.size() != 1) {
      continue;
    }
    if (nearest == nullptr || gap(other) < gap(*nearest)) nearest = &other;
  }
  if (nearest == nullptr) return period;
  const calendar::Period& stated = nearest->period.readings.front();
  const calendar::Calendar& calendar = binder.calendar;
  const auto year = [&](const calendar::Period& of) {
    const calendar::Date day = of.from ? *of.from : *of.until;
    if (!nearest->period.fiscal) return year_of(day);
    // A month is of the fiscal year that holds its middle.
    const auto name = calendar.fiscal_year_name(day + std::chrono::days(whole_months(of) ? 14 : 0));
    if (!name) throw Misread{};
    return *name;
  };
  // "March compared with last year" states no year for March.
  const bool relative = binder.sentence.words[nearest->end - 1].text == "year";
  if (relative && std::ranges::any_of(binder.sentence.words, [](const Word& word) {
        return word.text.starts_with("compare") || word.text == "vs" || word.text == "versus";
      })) {
    return period;
  }
  // Beside a fiscal year, a bare "Q1" may be either calendar's.
  if (nearest->period.fiscal && !span.period.fiscal && whole_months(period) >= 3)
    throw Misread{"Say which year each period is of."};
  return years_later(period, year(stated) - year(period), calendar);
}

calendar::Period period_of(Binder& binder, const Node& node) {
  const Span& span = *node.span;
  const auto is_longer = [&](const Span& other) {
    return other.category == Category::period && other.covers(span) && other.size() > span.size();
  };
  if (std::ranges::any_of(binder.lattice, is_longer)) throw Misread{};
  if (span.period.readings.empty()) {
    const bool is_tabled =
        binder.calendar.tabled_years.declared || binder.calendar.tabled_quarters.declared;
    if (span.period.fiscal && is_tabled) {
      throw Misread{in_quotes(binder.typed(node)) +
                    " is not a period that the lens's calendar table covers whole."};
    }
    throw Misread{in_quotes(binder.typed(node)) + " is not a date, or a range that runs forward."};
  }
  const calendar::Period period = binder.choose(&span, span.period.readings);
  return span.period.yearless ? with_stated_year(binder, span, period) : period;
}

bool is_of_every_year(Binder& binder, const Node& period) {
  return binder.by_year && period.span->period.yearless && is_bounded(period_of(binder, period));
}

// "March", "Q1" or "May to July", in whichever year.
Filter months_test(Binder& binder, Field time, const Phrases& periods) {
  time.bucket = plan::Bucket::month_of_year;
  const calendar::Calendar& calendar = binder.calendar;
  const auto opening =
      static_cast<unsigned>(calendar.bare_is_fiscal ? calendar.fiscal_year_starts : 1);
  std::set<unsigned> months;
  for (const Node* item : periods) {
    const calendar::Period period = period_of(binder, *item);
    const unsigned first{std::chrono::year_month_day(*period.from).month()};
    const auto count = static_cast<unsigned>(whole_months(period).value_or(0));
    // A winter lies in two years.
    if (count == 0 || (first + 12 - opening) % 12 + count > 12 ||
        (item->span->period.fiscal && calendar.is_tabled(calendar::Grain::fiscal_quarter))) {
      throw Misread{
          calendar.bare_is_fiscal
              ? "dst can take only whole calendar months of every fiscal year."
              : "dst can take only whole months of every year, from January to December."};
    }
    for (unsigned month = first; month < first + count; ++month)
      months.insert((month - 1) % 12 + 1);
  }
  Filter filter{.kind = Kind::one_of, .field = time};
  for (const unsigned month : months) filter.values.push_back(std::to_string(month));
  return filter;
}

Filter dated_test(Binder& binder, const Node& test, const Near& near) {
  Field time;
  if (const Node* event = test.part(Category::event)) time = event_time(binder, *event, near);
  if (const Node* attribute = test.part(Category::attribute)) {
    time = field_of(binder, *attribute, near);
    // "by month in 2024" is a breakdown and a period.
    const bool stated = test.part(Category::be) != nullptr;
    if (time.bucket != plan::Bucket::none && !stated) throw Misread{};
    time.bucket = plan::Bucket::none;
  }
  const bool of_years = holds_years(binder, time);
  if (!is_time(type_of(binder, time)) && !of_years) throw Misread{};

  if (const Node* weekdays = test.part(Category::weekdays)) {
    if (of_years) throw Misread{};
    time.bucket = plan::Bucket::weekday;
    Filter filter{.kind = Kind::one_of, .field = time};
    for (const Node* weekday : weekdays->items()) {
      for (const std::string& day : split(weekday->detail, ',')) filter.values.push_back(day);
    }
    return filter;
  }
  const Phrases periods = test.part(Category::periods)->items();
  if (!of_years && names_recurring_time(binder, test)) return months_test(binder, time, periods);
  std::vector<Filter> filters;
  for (const Node* item : periods) {
    const calendar::Period period = period_of(binder, *item);
    filters.push_back(of_years ? year_test(time, period)
                               : Filter{.kind = Kind::period, .field = time, .period = period});
  }
  return combined(Kind::any, filters);
}

// The rows that there is a first of, and their time where an event names it.
std::pair<Field, Field> series_of(Binder& binder, const Node& test, const Near& near) {
  if (const Node* thing = test.part(Category::thing)) {
    const bool is_theirs =
        binder.first_word(test) == "whose" ||
        is_any(word_before(binder.sentence, test.part(Category::superlative)->begin),
               {"their", "its"});
    if (!is_theirs || thing->span == nullptr || thing->span->category != Category::entity)
      throw Misread{};
    return {{entity_of(binder, *thing)}, {}};
  }
  if (const Node* verb = test.part(Category::verb))
    return {{entity_linking(binder, *verb, near)}, {}};
  const Field time = event_time(binder, *test.part(Category::event), near);
  if (holds_years(binder, time)) throw Misread{};
  return {{time.entity}, time.member == binder.lens.entities[*time.entity].time ? Field{} : time};
}

}  // namespace

bool names_recurring_time(Binder& binder, const Node& test) {
  const Node* periods = test.part(Category::periods);
  if (periods == nullptr) return test.part(Category::weekdays) != nullptr;
  return std::ranges::all_of(periods->items(),
                             [&](const Node* item) { return is_of_every_year(binder, *item); });
}

// "opened and closed in May" dates both.
Filter dated_tests(Binder& binder, const Node& test, const Near& near) {
  if (std::ranges::count(test.parts, Category::event, &Node::category) < 2)
    return dated_test(binder, test, near);
  Node second = test;
  second.parts.erase(second.parts.begin());
  return combined(Kind::all, {dated_test(binder, test, near), dated_test(binder, second, near)});
}

Filter first_or_last_test(Binder& binder, const Node& test, const Near& near) {
  const Meaning end = test.part(Category::superlative)->meaning;
  const Phrases periods = test.part(Category::periods)->items();
  if (!is_temporal(end) || periods.size() > 1 || near.empty() || names_recurring_time(binder, test))
    throw Misread{};
  const std::pair<Field, Field> series = series_of(binder, test, near);
  if (binder.paths.reaches_one(near.front(), *series.first.entity)) throw Misread{};
  const calendar::Period period = period_of(binder, *periods.front());
  const calendar::Period beyond = end == Meaning::latest ? calendar::Period{.from = period.until}
                                                         : calendar::Period{.until = period.from};
  std::vector<Filter> of_what;
  if (test.part(Category::values) != nullptr)
    of_what.push_back(value_test(binder, test, {*series.first.entity}));
  const auto any_in = [&](const calendar::Period& days) {
    std::vector<Filter> tests = of_what;
    tests.push_back({.kind = Kind::period, .field = series.second, .period = days});
    return linked_to(series.first, tests);
  };
  std::vector<Filter> filters{any_in(period)};
  if (beyond.from || beyond.until) filters.push_back(negated(any_in(beyond)));
  const bool of_parent =
      near.front() != near.back() && binder.paths.reaches_one(near.back(), near.front());
  return of_parent ? linked_to({near.front()}, filters) : combined(Kind::all, filters);
}

Filter year_test(const Field& field, const calendar::Period& period) {
  std::vector<Filter> bounds;
  const auto bound = [&](calendar::Date date, plan::Comparison op) {
    if (date != calendar::start_of(calendar::Unit::year, date)) throw Misread{};
    bounds.push_back({Kind::compare, field, op, {std::to_string(year_of(date))}});
  };
  if (period.from) bound(*period.from, plan::Comparison::at_least);
  if (period.until) bound(*period.until, plan::Comparison::less);
  if (whole_months(period) != 12) return combined(Kind::all, bounds);
  return {.kind = Kind::one_of, .field = field, .values = bounds.front().values};
}

}  // namespace dst::read
