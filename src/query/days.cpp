#include "query/days.h"

#include <algorithm>
#include <array>
#include <chrono>

#include "base/lists.h"
#include "query/fields.h"
#include "query/stop.h"

namespace dst::query {
namespace {

using calendar::Period;
using Periods = std::vector<Period>;

constexpr std::chrono::days one_day(1);
constexpr std::size_t max_periods = 1000;

// The days that a test lets through, if it speaks of the clock alone.
std::optional<Periods> periods_of(const lens::Lens& lens, const Measure& measure,
                                  const Test& test) {
  if (const auto* during = test.as<During>()) {
    if (is_clock(lens, measure, during->time)) return Periods{during->period};
  } else if (const auto* compare = test.as<Compare>()) {
    const bool is_flipped = compare->left.as<Constant>() != nullptr;
    const auto* time = (is_flipped ? compare->right : compare->left).as<Field>();
    const auto* date = (is_flipped ? compare->left : compare->right).as<Constant>();
    const auto day = date != nullptr ? calendar::read_day(date->text) : std::nullopt;
    if (time != nullptr && day && (time->grain == Grain::none || time->grain == Grain::day) &&
        is_clock(lens, measure, *time)) {
      return Periods{days_that_pass(is_flipped ? flipped(compare->op) : compare->op, *day)};
    }
  } else if (const auto* any = test.as<Any>(); any != nullptr && !any->tests.empty()) {
    Periods all;
    for (const Test& choice : any->tests) {
      const std::optional<Periods> more = periods_of(lens, measure, choice);
      if (!more) return std::nullopt;
      all.insert(all.end(), more->begin(), more->end());
    }
    return all;
  }
  return std::nullopt;
}

// With no day in common, one empty period.
Periods common_days(const Periods& ours, const Periods& theirs) {
  Periods both;
  for (const Period& one : ours) {
    for (const Period& other : theirs) {
      if (overlaps(one, other)) add_once(both, overlap(one, other));
    }
    if (both.size() > max_periods) cannot_express("it has too many periods");
  }
  return both.empty() ? Periods{overlap(ours.front(), theirs.front())} : both;
}

void part_tests(const lens::Lens& lens, const Measure& measure, const std::vector<Test>& tests,
                Periods& periods, std::vector<Test>& others) {
  for (const Test& test : tests) {
    if (const auto* all = test.as<All>()) {
      part_tests(lens, measure, all->tests, periods, others);
    } else if (const auto* together = test.as<Together>()) {
      Together rest;
      part_tests(lens, measure, together->tests, periods, rest.tests);
      if (!rest.tests.empty()) others.push_back({std::move(rest)});
    } else if (const std::optional<Periods> days = periods_of(lens, measure, test)) {
      periods = common_days(periods, *days);
    } else {
      others.push_back(test);
    }
  }
}

void apply_move(const lens::Lens& lens, const Move& move, bool day_by_day, Period& days) {
  switch (move.kind) {
    case Move::Kind::earlier:
      if (days.from) days.from = calendar::shifted(*days.from, move.span.unit, -move.span.count);
      if (days.until) days.until = end_before(*days.until, move.span, day_by_day);
      break;
    case Move::Kind::rolling:
      days.from = end_before(days.until.value(), move.span, day_by_day);
      break;
    case Move::Kind::to_date:
      days.from = lens.calendar.around(move.grain, days.until.value() - one_day).from;
      break;
    case Move::Kind::all_time:
      days.from.reset();
      break;
    case Move::Kind::running:
      break;
  }
}

}  // namespace

Comparison flipped(Comparison op) {
  using enum Comparison;
  constexpr std::array opposites = {equal, greater, at_least, less, at_most};
  return opposites.at(static_cast<std::size_t>(op));
}

Period days_that_pass(Comparison op, calendar::Date day) {
  const calendar::Date next = day + one_day;
  if (op == Comparison::less) return {.until = day};
  if (op == Comparison::at_most) return {.until = next};
  if (op == Comparison::greater) return {.from = next};
  if (op == Comparison::at_least) return {.from = day};
  return {day, next};
}

Field clock_field(const Measure& measure) {
  const auto names_time = [](const Move& move) { return move.time.entity.has_value(); };
  const auto named = std::ranges::find_if(measure.moves, names_time);
  return named == measure.moves.end() ? Field{} : named->time;
}

std::optional<lens::MemberRef> own_time(const lens::Lens& lens, const Measure& measure) {
  if (measure.time) return lens::MemberRef{measure.entity, *measure.time};
  const std::vector<Field> times = time_fields(lens, measure.entity);
  if (times.size() != 1) return std::nullopt;
  return lens::MemberRef{*times.front().entity, *times.front().member};
}

lens::MemberRef clock_of(const lens::Lens& lens, const Measure& measure) {
  const Field named = clock_field(measure);
  const std::optional<lens::MemberRef> own = own_time(lens, measure);
  if (!named.entity && !own) {
    time_of(lens, measure.entity);
    cannot_express(spoken(lens.entities[measure.entity].name) + " has no time field");
  }
  const lens::MemberRef clock = named.entity ? lens::MemberRef{*named.entity, *named.member} : *own;
  const auto agrees = [&](const Move& move) {
    return move.time.entity ? move.time == named : own == clock;
  };
  if (!std::ranges::all_of(measure.moves, agrees) ||
      (measure.level != Measure::Level::none && own != clock)) {
    cannot_express(spoken(measure.name) + " cannot be moved along a time other than its own");
  }
  return clock;
}

bool is_clock(const lens::Lens& lens, const Measure& measure, const Field& field) {
  const Field named = clock_field(measure);
  if (!field.entity && !named.entity) return true;
  if (field.entity && (!field.member || measure.level == Measure::Level::valid)) return false;
  const auto member_of = [&](const Field& time) {
    return time.entity ? lens::MemberRef{*time.entity, *time.member} : own_time(lens, measure);
  };
  const std::optional<lens::MemberRef> member = member_of(field);
  if (!member || !is_time(lens.member(*member).type) || member != member_of(named)) return false;
  return field.via == named.via || one_path(lens, measure.entity, member->entity, field.via) ==
                                       one_path(lens, measure.entity, member->entity, named.via);
}

std::vector<std::size_t> time_keys_of(const lens::Lens& lens, const Query& query,
                                      const Measure& measure) {
  std::vector<std::size_t> keys = keys_in_force(query, measure);
  std::erase_if(keys, [&](std::size_t key) {
    const auto* field = query.keys[key].value.as<Field>();
    return field == nullptr || !is_clock(lens, measure, *field);
  });
  return keys;
}

Timed split_periods(const lens::Lens& lens, const Measure& measure,
                    const std::vector<Test>& tests) {
  Timed timed;
  part_tests(lens, measure, tests, timed.periods, timed.others);
  return timed;
}

bool has_move(const Measure& measure, Move::Kind kind) {
  return std::ranges::count(measure.moves, kind, &Move::kind) > 0;
}

bool is_held(const Measure& measure) {
  return measure.level == Measure::Level::per_key || measure.level == Measure::Level::valid;
}

bool is_cut_at_today(const Measure& measure) {
  return is_held(measure) || std::ranges::any_of(measure.moves, [](const Move& move) {
           return move.kind != Move::Kind::earlier && move.kind != Move::Kind::running;
         });
}

bool is_one_day(const Periods& periods) {
  const Period& first = periods.front();
  return periods.size() == 1 && first.from && first.until == *first.from + one_day;
}

Period hull_of(const Periods& periods) {
  Period hull = periods.front();
  for (const Period& period : periods) {
    hull.from = std::min(hull.from, period.from);
    hull.until = hull.until && period.until ? std::max(hull.until, period.until) : std::nullopt;
  }
  return hull;
}

Periods begun(Periods periods, calendar::Date today) {
  const auto lies_ahead = [&](const Period& period) { return period.from > today; };
  if (!std::ranges::all_of(periods, lies_ahead)) std::erase_if(periods, lies_ahead);
  return periods;
}

Periods moved_periods(const lens::Lens& lens, const Measure& measure, Periods periods,
                      calendar::Date today, bool day_by_day) {
  day_by_day |= is_one_day(periods);
  if (is_cut_at_today(measure)) {
    periods = {overlap(hull_of(begun(periods, today)), {.until = today + one_day})};
  } else if (measure.level != Measure::Level::none && !measure.moves.empty() &&
             !hull_of(periods).until) {
    for (Period& period : periods) period = overlap(period, {.until = today + one_day});
  }
  std::erase_if(periods, [](const Period& period) { return !overlaps(period, {}); });
  for (Period& period : periods) {
    for (const Move& move : measure.moves) apply_move(lens, move, day_by_day, period);
    if (is_held(measure)) period.from.reset();
    for (const std::optional<calendar::Date>& end : {period.from, period.until}) {
      if (end && calendar::year_of(*end) < 1) cannot_express("it reaches back before the year 1");
    }
  }
  return periods;
}

}  // namespace dst::query
