#include "read/meaning/dates.h"

#include <algorithm>
#include <set>

#include "language/en/traits.h"
#include "query/fields.h"
#include "query/measures.h"
#include "query/stop.h"
#include "query/types.h"
#include "read/meaning/links.h"
#include "read/meaning/period_shifts.h"

namespace dst::read {
namespace {

using calendar::Period;
constexpr std::chrono::days a_day(1);

// The entity's member called "year", else its only one that holds years.
std::optional<Field> year_column(const Build& build, EntityId entity, bool only_by_name) {
  const std::vector<lens::Member>& members = build.lens.entities[entity].members;
  std::vector<Field> years;
  for (lens::MemberId id = 0; id < members.size(); ++id) {
    if (!holds_years(members[id]) || members[id].internal) continue;
    if (text::fold(members[id].name) == "year") return Field{entity, id};
    years.push_back({entity, id});
  }
  return years.size() == 1 && !only_by_name ? std::optional(years[0]) : std::nullopt;
}

bool has_own_time(const lens::Lens& lens, const Value* figure) {
  if (figure == nullptr || figure->as<query::Aggregate>() != nullptr) return false;
  const auto* metric = figure->as<query::Metric>();
  return metric == nullptr || lens.metric(*metric).time || !lens.metric(*metric).operands.empty();
}

Test versus_day(const Field& time, Comparison op, std::string day) {
  return {query::Compare{{time}, op, {query::Constant{std::move(day)}}}};
}

std::optional<Test> years_test(Build& build, const Field& years, const Period& period) {
  Tests bounds;
  for (const auto& [end, op] :
       {std::pair{period.from, Comparison::at_least}, {period.until, Comparison::less}}) {
    if (!end) continue;
    if (*end != calendar::start_of(calendar::Unit::year, *end))
      return build.refuse("The lens has only the year, in " +
                          query::spoken(build.member(years)->name) + ".");
    bounds.push_back(versus_day(years, op, std::to_string(calendar::year_of(*end))));
  }
  if (whole_months(period) != 12) return query::all_of(std::move(bounds));
  return Test{query::OneOf{years, {std::to_string(calendar::year_of(*period.from))}}};
}

// "March", "Q1" or "May to July", in whichever year.
std::optional<Test> months_test(Build& build, Field time, const Days& days) {
  const calendar::Calendar& calendar = build.context.calendar;
  const int opening = calendar.bare_is_fiscal ? calendar.fiscal_year_starts : 1;
  std::set<int> months;
  for (const Stretch& stretch : days.stretches) {
    const int first = calendar::month_of(*stretch.period.from);
    const int count = whole_months(stretch.period).value_or(0);
    // A winter lies in two years.
    if (count == 0 || (first + 12 - opening) % 12 + count > 12)
      return build.refuse("dst can take only whole months of every year, within the year.");
    for (int month = first; month < first + count; ++month) months.insert((month - 1) % 12 + 1);
  }
  time.grain = Grain::month_of_year;
  query::OneOf test{time};
  for (const int month : months) test.values.push_back(std::to_string(month));
  return Test{test};
}

std::string moment_text(std::chrono::sys_seconds moment) {
  const auto day = std::chrono::floor<std::chrono::days>(moment);
  const long seconds = (moment - day).count();
  std::string text = calendar::iso_date(day);
  for (const long part : {seconds / 3600, seconds / 60 % 60, seconds % 60})
    text += (text.size() == 10 ? " " : ":") + std::to_string(100 + part).substr(1);
  return text;
}

std::optional<Test> stretch_test(Build& build, const Field& time, const Stretch& stretch,
                                 const Dated& dated) {
  if (is_years(build, time)) return years_test(build, time, stretch.period);
  if (stretch.said != nullptr && stretch.said->until_now.count() > 0) {
    const std::optional<Field> own = time.entity ? time : own_date(build, dated.entity);
    if (!own || build.member(*own)->type == Type::date)
      return build.refuse("That period is in hours, and the lens has only dates.");
    const std::chrono::sys_seconds now = build.context.today + build.context.time_of_day;
    return query::all_of(
        {versus_day(time, Comparison::at_least, moment_text(now - stretch.said->until_now)),
         versus_day(time, Comparison::at_most, moment_text(now))});
  }
  if (stretch.said == nullptr || !stretch.said->through_today)
    return Test{query::During{time, stretch.period}};
  build.assume(dated.is_happening ? Default::through_today : Default::whole_periods);
  return Test{
      query::During{time, dated.is_happening ? *stretch.said->through_today : stretch.period}};
}

std::optional<Test> hours_test(Build& build, std::pair<int, int> hours, Field time,
                               const Dated& dated) {
  const std::optional<Field> own = time.entity ? time : own_date(build, dated.entity);
  if (!own || is_years(build, *own) || build.member(*own)->type == Type::date)
    return build.refuse("That is a time of day, and the lens has only dates.");
  time.grain = Grain::hour_of_day;
  Tests bounds;
  if (hours.first > 0)
    bounds.push_back(versus_day(time, Comparison::at_least, std::to_string(hours.first)));
  if (hours.second < 24)
    bounds.push_back(versus_day(time, Comparison::less, std::to_string(hours.second)));
  // The night runs over midnight.
  return hours.first > hours.second ? any_of(bounds) : query::all_of(std::move(bounds));
}

std::optional<Test> periods_test(Build& build, const Days& days, Field time, const Dated& dated) {
  if (!days.weekdays.empty()) {
    if (is_years(build, time)) return std::nullopt;
    time.grain = Grain::day_of_week;
    return Test{query::OneOf{time, days.weekdays}};
  }
  if (days.hours) return hours_test(build, *days.hours, time, dated);
  const auto recurs = [](const Stretch& one) { return one.yearless && is_bounded(one.period); };
  if (dated.by_year && std::ranges::all_of(days.stretches, recurs))
    return is_years(build, time) ? std::nullopt : months_test(build, time, days);
  Tests tests;
  for (const Stretch& stretch : days.stretches) {
    std::optional<Test> test = stretch_test(build, time, stretch, dated);
    if (!test) return std::nullopt;
    tests.push_back(std::move(*test));
  }
  return any_of(tests);
}

// A link through dated rows, of which nothing is said: they may be long over.
bool may_be_past(Build& build, EntityId from, const Test& test) {
  const auto* some = test.as<query::Some>();
  if (some == nullptr) return false;
  const std::vector<query::Path> paths = paths_to(build, from, some->rows);
  return std::ranges::any_of(paths, [&](const query::Path& path) {
    return std::ranges::any_of(path, [&](const query::Step& step) {
      return step.to_many && step.to != some->rows.entity && build.lens.entities[step.to].time;
    });
  });
}

// Each of its rows is what something else was for a time.
bool holds_versions(const lens::Lens& lens, std::optional<EntityId> entity) {
  return std::ranges::any_of(
      lens.joins, [&](const lens::Join& join) { return join.at_row_time && join.right == entity; });
}

// "as of", "at the end of", "now" and "on" ask for a level, or for the rows that held then.
bool add_moment(Build& build, const Days& days, const Dated& dated, Tests& tests) {
  const calendar::Date tomorrow = build.context.today + a_day;
  const Period period =
      days.stretches.empty() ? Period{.until = tomorrow} : days.stretches[0].period;
  if (!period.until || days.excluded) return false;
  const auto is_of_then = [&](const Field& field) {
    return field.entity != dated.entity && holds_versions(build.lens, field.entity);
  };
  if (days.use == Days::Use::now &&
      std::ranges::any_of(query::fields_read(Test{query::All{tests}}), is_of_then)) {
    build.refuse("That asks what holds now, and the lens joins what held at each row's own time.");
    return false;
  }
  if (dated.figure != nullptr && is_level(build.lens, *dated.figure)) {
    if (days.use != Days::Use::now) tests.push_back({query::During{{}, period}});
    return true;
  }
  // A count of those who are in some state is of now.
  if (days.use == Days::Use::now && dated.figure != nullptr &&
      dated.figure->as<query::Metric>() != nullptr &&
      has_names(build.lens.entities[dated.entity])) {
    const lens::Metric& metric = build.lens.metric(*dated.figure->as<query::Metric>());
    if (query::is_count(build.lens, *dated.figure) && !metric.filters.empty() && !metric.time &&
        !build.lens.entities[dated.entity].valid)
      return true;
  }
  const bool is_flow = dated.figure != nullptr && dated.figure->as<query::Metric>() != nullptr &&
                       *dated.figure != query::count_of(build.lens, dated.entity);
  const auto& valid = build.lens.entities[dated.entity].valid;
  if (days.use == Days::Use::now && !is_flow) {
    // What a row is said to be, it is now.
    const bool is_sum = dated.figure != nullptr && !query::is_count(build.lens, *dated.figure);
    const auto is_past = [&](const Test& test) { return may_be_past(build, dated.entity, test); };
    if (std::ranges::any_of(tests, is_past)) {
      build.refuse("That asks which links hold now. Say so by a state, such as a status.");
      return false;
    }
    if (!tests.empty() && !is_sum && !holds_versions(build.lens, dated.entity)) return true;
    if (!valid &&
        (!build.lens.entities[dated.entity].time || is_party(build.lens.entities[dated.entity])))
      return true;
  }
  if (!valid || is_flow) {
    build.refuse(
        "That asks how things stood at one time, and the lens has no level or `valid` dates for "
        "it.");
    return false;
  }
  const std::string day = calendar::iso_date(std::min(*period.until, tomorrow) - a_day);
  tests.push_back(versus_day({dated.entity, valid->from}, Comparison::at_most, day));
  tests.push_back({query::Not{versus_day({dated.entity, valid->to}, Comparison::at_most, day)}});
  return true;
}

// The date is of linked rows, so the period joins the one test of them.
bool add_inside(Build& build, Days days, Tests& tests) {
  query::Some* found = nullptr;
  for (Test& test : tests) {
    auto* denial = std::get_if<query::Not>(&test.node);
    auto* some = std::get_if<query::Some>(denial != nullptr ? &denial->test->node : &test.node);
    if (some == nullptr || !reaches_one(build, *some->rows.entity, *days.time->entity)) continue;
    if (found != nullptr) return false;
    found = some;
  }
  if (found == nullptr || days.joined != Joined::by_or) return false;
  Tests inner = query::conjuncts({*found->test});
  days.time->via.clear();
  if (!add_days(build, days, {.entity = *found->rows.entity, .is_happening = true}, inner))
    return false;
  found->test = in_order(std::move(inner));
  return true;
}

}  // namespace

std::optional<Field> own_date(Build& build, EntityId entity) {
  if (!build.lens.entities[entity].time) {
    if (auto year = year_column(build, entity, true)) return year;
  }
  const std::vector<Field> times = query::time_fields(build.lens, entity);
  if (times.size() == 1) return times.front();
  return times.empty() ? year_column(build, entity, false) : std::nullopt;
}

std::optional<Field> time_for(Build& build, const Dated& dated) {
  if (has_own_time(build.lens, dated.figure)) return Field{};
  const std::optional<Field> own = own_date(build, dated.entity);
  if (own) return is_years(build, *own) ? *own : Field{};
  const bool is_held = build.lens.entities[dated.entity].valid && dated.figure != nullptr &&
                       is_level(build.lens, *dated.figure);
  if (is_held || !query::time_fields(build.lens, dated.entity).empty()) return Field{};
  return build.refuse(
      "The lens gives " + query::spoken(build.lens.entities[dated.entity].name) +
      " no date. Name the dated thing that links to it, or set its default_time_field.");
}

bool is_years(const Build& build, const Field& field) {
  return field.member && holds_years(*build.member(field));
}

Test has_happened(const Build& build, const Field& date) {
  const lens::Member* member = build.member(date);
  if (member == nullptr || !is_time(member->type) || !is_set_ahead(*member))
    return {query::Not{Test{query::Missing{{date}}}}};
  return {query::During{date, {.until = build.context.today + a_day}}};
}

bool is_level(const lens::Lens& lens, const Value& figure) {
  query::Measures measures(lens);
  measures.add(figure);
  return std::ranges::any_of(measures.all(), [](const query::Measure& measure) {
    return measure.level != query::Measure::Level::none ||
           std::ranges::any_of(measure.moves, [](const query::Move& move) {
             return move.kind != query::Move::Kind::earlier;
           });
  });
}

bool add_days(Build& build, const Days& days, const Dated& dated, Tests& tests) {
  if (days.joined >= Joined::both || days.baseline != Days::Baseline::stated) return false;
  if (days.time && days.time->entity && !reaches_one(build, dated.entity, *days.time->entity))
    return add_inside(build, days, tests);
  const bool asks_for_held_rows =
      days.use == Days::Use::on && !days.time && build.lens.entities[dated.entity].valid &&
      (dated.figure == nullptr || dated.figure->as<query::Aggregate>() != nullptr) &&
      !dated.is_happening;
  if (days.use > Days::Use::on || asks_for_held_rows)
    return (!days.time || days.use == Days::Use::now) && add_moment(build, days, dated, tests);

  std::optional<Field> time = days.time ? days.time : time_for(build, dated);
  if (!time) return false;
  if (time->entity) {
    std::erase(tests, has_happened(build, *time));
    const bool is_usual = !days.is_exact && !has_own_time(build.lens, dated.figure) &&
                          query::time_fields(build.lens, dated.entity) == std::vector{*time};
    if (is_usual) time = Field{};
  }
  // A verb says whether something has happened to a row, unless its date is the row's own.
  Dated asked = dated;
  asked.is_happening =
      dated.is_happening || (days.time && !days.is_exact && time->entity &&
                             (days.excluded || !build.lens.entities[dated.entity].time));
  std::optional<Test> test = periods_test(build, days, *time, asked);
  if (!test) return false;
  if (days.excluded) test = Test{query::Not{std::move(*test)}};
  for (Test& one : query::conjuncts({*test})) tests.push_back(std::move(one));
  return true;
}

Stretch in_year_of(const Build& build, Stretch yearless, const Stretch& other) {
  if (!yearless.yearless || other.yearless) return yearless;
  const calendar::Calendar& calendar = build.context.calendar;
  const bool is_fiscal = other.said != nullptr && other.said->fiscal;
  // Beside a fiscal year, a bare "Q1" may be either calendar's.
  if (is_fiscal && !yearless.said->fiscal && whole_months(yearless.period) >= 3)
    query::cannot_express("it is not clear which year each period is of");
  const auto year = [&](const Period& of) {
    const calendar::Date day = of.from ? *of.from : *of.until;
    if (!is_fiscal) return calendar::year_of(day);
    // A month is of the fiscal year that holds its middle.
    const auto name = calendar.fiscal_year_name(day + a_day * (whole_months(of) ? 14 : 0));
    if (!name) query::cannot_express("the lens's calendar table does not cover that period");
    return *name;
  };
  yearless.period =
      years_later(yearless.period, year(other.period) - year(yearless.period), calendar);
  yearless.yearless = false;
  return yearless;
}

std::optional<Grain> grain_named(const Build& build, Label name) {
  if (name == "bare year") return build.context.calendar.bare_grain(calendar::Unit::year);
  if (name == "bare quarter") return build.context.calendar.bare_grain(calendar::Unit::quarter);
  const auto found = std::ranges::find(calendar::grain_names, name, &calendar::GrainNames::key);
  if (found == calendar::grain_names.end()) return std::nullopt;
  return Grain{static_cast<std::size_t>(found - calendar::grain_names.begin())};
}

std::optional<Field> bucket_of(Build& build, Field time, Grain grain) {
  if (is_years(build, time)) return grain == Grain::year ? std::optional(time) : std::nullopt;
  if (time.grain != Grain::none || !is_time(query::type_of(build.lens, time).type))
    return std::nullopt;
  time.grain = grain;
  return time;
}

}  // namespace dst::read
