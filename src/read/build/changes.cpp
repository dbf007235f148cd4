// Comparisons of periods, changes, running totals and shares.
#include "read/build/changes.h"

#include <algorithm>

#include "query/check.h"
#include "read/build/asks.h"
#include "read/build/figures.h"
#include "read/build/words.h"
#include "read/meaning/links.h"
#include "read/meaning/period_shifts.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using calendar::Period;
using Baseline = Days::Baseline;
using Beside = query::Beside;

// The whole period that an unfinished one is the start of.
Grain grain_so_far(const Build& build, const Period& period) {
  using enum Grain;
  for (const Grain grain : {week, month, quarter, fiscal_quarter, year, fiscal_year}) {
    const std::optional<Period> whole = build.context.calendar.find(grain, *period.from);
    if (whole && whole->from == period.from && whole->until >= period.until) return grain;
  }
  return none;
}

// A period that is compared with a longer one is compared with the same stretch of it.
std::optional<Period> same_stretch_of(const Build& build, const Period& now, const Period& longer) {
  const calendar::Calendar& calendar = build.context.calendar;
  if (!lasts_a_year(longer)) {
    const Grain grain = grain_of(longer, calendar);
    const std::optional<calendar::Date> start =
        grain == Grain::none ? std::nullopt : calendar.first_day(grain, *now.from);
    if (!start || calendar.first_day(grain, *now.until - std::chrono::days(1)) != start)
      return longer;
    if (start == now.from)
      return calendar::overlap(as_long_from(*longer.from, now, calendar), longer);
    const Period same =
        grain == Grain::week
            ? Period{*longer.from + (*now.from - *start), *longer.from + (*now.until - *start)}
            : shifted(now, whole_months({start, longer.from}).value_or(0));
    return same.from >= longer.from ? std::optional(same) : std::nullopt;
  }
  const int apart = calendar::year_of(*longer.from) - calendar::year_of(*now.from);
  for (const int years : {apart, apart + 1}) {
    const Period same = years == 0 ? now : years_later(now, years, calendar);
    if (years != 0 && same.from >= longer.from && same.from < longer.until) return same;
  }
  return std::nullopt;
}

std::optional<Period> baseline_of(Build& build, Stretch& current, const Days& said) {
  const calendar::Calendar& calendar = build.context.calendar;
  Period& now = current.period;
  const calendar::Date tomorrow = build.context.today + std::chrono::days(1);
  const bool is_to_date = current.said != nullptr && current.said->to_date;
  if (said.baseline == Baseline::previous) {
    if (said.step != Grain::none) return one_earlier(now, said.step, calendar);
    build.assume(Default::previous_period);
    const Grain so_far = is_to_date ? grain_so_far(build, now) : Grain::none;
    return so_far == Grain::none ? preceding(now, calendar) : one_earlier(now, so_far, calendar);
  }
  if (said.baseline == Baseline::same_stretch && now.from < tomorrow)
    now.until = std::min(*now.until, tomorrow);
  if (said.stretches.empty()) return years_later(now, -1, calendar);
  Stretch other = said.stretches[0];
  if (!is_bounded(other.period) || said.baseline == Baseline::exact) return other.period;
  if (lasts_a_year(now) && lasts_a_year(other.period) &&
      is_exactly(now, Grain::year, calendar) != is_exactly(other.period, Grain::year, calendar) &&
      is_exactly(now, Grain::fiscal_year, calendar) !=
          is_exactly(other.period, Grain::fiscal_year, calendar))
    return build.refuse("One is a fiscal year and the other a calendar year. Name two of a kind.");
  const auto length = [](const Period& period) { return *period.until - *period.from; };
  const bool is_longer = length(other.period) > length(now) + std::chrono::days(is_to_date ? 0 : 7);
  if (is_longer || said.baseline == Baseline::same_stretch) {
    // "March compared with 2023" is the latest March after that.
    return same_stretch_of(build, now, other.period);
  }
  current = in_year_of(build, current, other);
  return current.said != nullptr && current.said->yearless
             ? other.period
             : in_year_of(build, other, current).period;
}

// With none stated, a level is today's, and "than last month" is said of this one.
std::optional<Stretch> current_for(Build& build, const Figure& figure) {
  const calendar::Calendar& calendar = build.context.calendar;
  const calendar::Date today = build.context.today;
  if (!figure.baseline) return std::nullopt;
  const Days& said = *figure.baseline;
  const Grain grain =
      said.stretches.empty() ? said.step : grain_of(said.stretches[0].period, calendar);
  if (said.stretches.empty() && is_level(build.lens, figure.value))
    return Stretch{
        {calendar::start_of(calendar::Unit::month, today), today + std::chrono::days(1)}};
  if (grain == Grain::none ||
      (!said.stretches.empty() && calendar.find(grain, today, -1) != said.stretches[0].period))
    return std::nullopt;
  const std::optional<Period> whole = calendar.find(grain, today);
  return whole ? std::optional(Stretch{*whole}) : std::nullopt;
}

template <class Change>
void give_changed(Build& build, const Ask& ask, const Change& change) {
  Ask changed = ask;
  std::vector<Figure*> figures = figures_in(changed);
  for (Figure* figure : figures) {
    if (!change(*figure)) return;
  }
  if (!figures.empty()) build.give(std::move(changed));
}

void moved(Build& build, const Ask& ask, const Movement& movement) {
  give_changed(build, ask,
               [&](Figure& figure) { return !std::exchange(figure.movement, movement); });
}

void moving(Build& build, const Ask& ask) {
  give_changed(build, ask, [](const Figure& figure) { return figure.movement.has_value(); });
}

void from(Build& build, const Ask& ask, const Days& baseline, const Bound*, const Bound*) {
  if (baseline.recurs()) return;
  give_changed(build, ask,
               [&](Figure& figure) { return !std::exchange(figure.baseline, baseline); });
}

void previous(Build& build, const Label* step) {
  const Grain grain = step != nullptr ? grain_named(build, *step).value() : Grain::none;
  if (step == nullptr || calendar::is_days(grain))
    build.give(Days{.baseline = Baseline::previous, .step = grain});
}

void same_stretch(Build& build, const Days* of, const Label*) {
  build.give(Days{.stretches = of != nullptr ? of->stretches : std::vector<Stretch>(),
                  .baseline = Baseline::same_stretch});
}

void exactly(Build& build, const Days& days) {
  Days exact = days;
  exact.baseline = Baseline::exact;
  build.give(std::move(exact));
}

void give_beside(Build& build, const Ask& ask, const Beside& beside, std::optional<Grain> usual) {
  Ask derived = ask;
  if (figures_in(derived).empty() || ask.sketch.beside.kind != Beside::Kind::nothing) return;
  derived.sketch.beside = beside;
  if (usual)
    derived.scope.groups.push_back(
        {.field = {.grain = *usual}, .quantity = Rows::Quantity::if_no_time});
  build.give(std::move(derived));
}

void change(Build& build, const Ask& ask, const Label& step, const Movement*) {
  const Grain lag = grain_named(build, step).value();
  give_beside(build, ask, {.kind = Beside::Kind::change, .lag = lag}, lag);
}

void trend(Build& build, const Ask& ask) { give_beside(build, ask, {}, Grain::month); }

void running(Build& build, const Ask& ask) {
  give_beside(build, ask, {Beside::Kind::running_total}, Grain::month);
}

void rolling(Build& build, const Ask& ask, const Amount& window, const Label* average) {
  const std::optional<std::size_t> count = count_in(*window.number);
  const std::optional<Grain> grain = grain_named(build, window.unit);
  if (!count || *count > query::max_span || !grain || !calendar::is_days(*grain) ||
      sole_figure(ask) == nullptr)
    return;
  using calendar::Unit;
  const calendar::Span span{static_cast<int>(*count), grain == Grain::day     ? Unit::day
                                                      : grain == Grain::week  ? Unit::week
                                                      : grain == Grain::month ? Unit::month
                                                                              : Unit::year};
  Ask moved = ask;
  Figure& figure = moved.figures[0];
  if (average != nullptr && (!query::adds_up(build.lens, figure.value) ||
                             is_level(build.lens, figure.value) || span.count < 2))
    return;
  figure.value = average != nullptr
                     ? query::rolling_average(figure.value, span)
                     : Value{query::Moved{figure.value, {query::Move::Kind::rolling, span}}};
  figure.scope.groups.push_back(
      {.field = {.grain = *grain}, .quantity = Rows::Quantity::if_no_time});
  build.give(std::move(moved));
}

// The whole keeps the period, unless the share is of that alone.
void undivided(Build& build, const Ask& ask) {
  if (sole_figure(ask) != nullptr && ask.figures[0].scope.groups.empty()) build.give(ask);
}

void tested(Build& build, const Scope& said) {
  if (!said.tests.empty()) build.give(said);
}

void share_of(Build& build, const Ask& ask, const Scope* part) {
  Ask shared = ask;
  if (part != nullptr) {
    shared.part = *part;
    Scope whole{.groups = std::exchange(shared.part.groups, {})};
    if (!part->tests.empty() || !part->cases.empty()) {
      std::erase_if(shared.part.days, [&](const Days& days) {
        if (!days.time && !days.recurs()) whole.days.push_back(days);
        return !days.time && !days.recurs();
      });
    }
    // Beside a filter, a period is of the whole.
    const auto is_filtered = [](const Figure& figure) { return !figure.scope.tests.empty(); };
    if (part->tests.empty() && part->cases.empty() && std::ranges::any_of(ask.figures, is_filtered))
      build.extra_strain += 6;
    shared.part.time.reset();
    if (is_empty(shared.part) || !part->ranking.empty() || !merge(build, shared.scope, whole))
      return;
  }
  // "% of orders with a coupon by month" is each month's.
  if (part == nullptr && !ask.figures.empty() && ask.figures[0].is_narrowed &&
      ask.figures[0].scope.is_tested_first)
    build.extra_strain += 3;
  if (!ask.figures.empty() && ask.topic.empty())
    give_beside(build, shared, {Beside::Kind::share}, std::nullopt);
}

void share_within(Build& build, const Ask& ask, const Scope& groups) {
  Ask shared = ask;
  for (Rows group : groups.groups) {
    group.quantity = Rows::Quantity::within;
    shared.scope.groups.push_back(std::move(group));
  }
  if (ask.sketch.beside.kind == Beside::Kind::share) build.give(std::move(shared));
}

// As what a subject is tested by.
void share_of_all(Build& build, const Ask& ask) {
  give_changed(build, ask, [&](Figure& figure) {
    const bool is_part = query::adds_up(build.lens, figure.value);
    figure.value = {query::Arithmetic{query::Arithmetic::Operator::share, figure.value,
                                      Value{query::Total{figure.value}}}};
    return is_part;
  });
}

void dated_by(Build& build, const Ask& ask, const Rows& date) {
  Ask dated = ask;
  for (Days& days : dated.scope.days) days.time = date.field;
  give_changed(build, dated, [&](Figure& figure) {
    figure.scope.time = date.field;
    figure.scope.is_verbs_time = true;
    for (Days& days : figure.scope.days) days.time = date.field;
    return true;
  });
}

// "compare X and Y": a list of values is a breakdown, and two periods are a comparison.
void compared(Build& build, const Ask& ask) {
  give_changed(build, ask, [&](Figure& figure) {
    Scope& scope = figure.scope;
    for (Days& days : scope.days)
      days.joined = days.joined == Joined::by_or ? days.joined : Joined::versus;
    if (scope.joined == Joined::by_and) scope.joined = Joined::both;
    return true;
  });
}

}  // namespace

std::optional<Beside> take_comparison(Build& build, Figure& figure) {
  std::vector<Days>& all = figure.scope.days;
  const auto stated = std::ranges::find_if(
      all, [](const Days& days) { return !days.stretches.empty() && !days.excluded; });
  Days baseline = figure.baseline.value_or(Days{.baseline = Baseline::previous});
  std::optional<Field> time = figure.scope.time;
  std::optional<Stretch> current;
  if (stated == all.end()) {
    current = current_for(build, figure);
  } else if (stated->stretches.size() == 1 || (stated->stretches.size() == 2 && !figure.baseline)) {
    current = stated->stretches[0];
    time = stated->time;
    if (stated->stretches.size() == 2) baseline = {{stated->stretches[1]}};
    all.erase(stated);
  }
  if (!current || !is_bounded(current->period) ||
      (current->said != nullptr && current->said->until_now.count() > 0))
    return build.refuse("Say which two periods to compare.");
  const std::optional<Period> other = baseline_of(build, *current, baseline);
  if (!time || query::time_fields(build.lens, figure.entity) == std::vector{*time})
    time = time_for(build, {figure.entity, &figure.value});
  if (!other || !time ||
      (baseline.baseline != Baseline::exact && baseline.stretches.size() == 1 &&
       calendar::overlaps(*other, current->period)) ||
      !is_bounded(*other))
    return std::nullopt;
  if (is_years(build, *time)) return build.refuse("Ask for the figure by year.");
  if (time->entity && !reaches_one(build, figure.entity, *time->entity)) return std::nullopt;
  std::erase(figure.scope.tests, has_happened(build, *time));
  Beside beside{
      .kind = Beside::Kind::comparison, .periods = {current->period, *other}, .time = *time};
  if (baseline.baseline != Baseline::exact)
    std::ranges::sort(beside.periods, std::greater(), &Period::from);
  figure.baseline.reset();
  return beside;
}

std::optional<Value> movement_of(Build& build, const Figure& said) {
  Figure figure = said;
  const std::optional<Beside> beside = take_comparison(build, figure);
  const bool is_rate = figure.movement && figure.movement->is_rate;
  figure.movement.reset();
  const std::optional<Value> base = beside ? value_of(build, figure) : std::nullopt;
  if (!base) return std::nullopt;
  const Query compared = query::complete(
      build.lens, {{.figures = {*base}, .order = {{query::its_difference()}}}, *beside});
  return compared.figures[is_rate ? 3 : 2];
}

Constructors change_constructors() {
  return {{"moved", moved},
          {"moving", moving},
          {"from", from},
          {"previous", previous},
          {"same_stretch", same_stretch},
          {"exactly", exactly},
          {"change", change},
          {"trend", trend},
          {"running", running},
          {"rolling", rolling},
          {"share", share_of},
          {"undivided", undivided},
          {"tested", tested},
          {"share_within", share_within},
          {"share_of_all", share_of_all},
          {"dated_by", dated_by},
          {"compared", compared}};
}

}  // namespace dst::read
