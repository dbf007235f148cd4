#include "read/build/follow_ups.h"

#include <algorithm>

#include "query/fields.h"
#include "query/walk.h"
#include "read/build/asks.h"
#include "read/build/figures.h"
#include "read/build/words.h"
#include "read/meaning/links.h"
#include "read/meaning/period_shifts.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

// The one test of values that a test comes to, through any links.
const query::OneOf* values_in(const Test& test) {
  const auto* some = test.as<query::Some>();
  return some != nullptr ? values_in(*some->test) : test.as<query::OneOf>();
}

// Calls `visit` with each test of rows, at any depth, but not those of another Query.
template <class Visit>
void for_each_test(Tests& tests, const Visit& visit) {
  for (Test& test : tests) {
    query::walk(test, query::Overloaded{[&](Test& part) { return visit(part); },
                                        [](Query&) { return false; },
                                        [](query::Is<Value, Field> auto&) { return true; }});
  }
}

bool replace_values(Tests& tests, const Test& instead) {
  const query::OneOf* fresh = values_in(instead);
  bool replaced = false;
  const auto is_same_column = [&](const query::OneOf* old) {
    return fresh != nullptr && old != nullptr && old->field.entity == fresh->field.entity &&
           old->field.member == fresh->field.member && old->field.grain == fresh->field.grain;
  };
  for_each_test(tests, [&](Test& test) {
    // "only X" after "not Y" is X.
    if (test.as<query::Not>() && is_same_column(test.as<query::Not>()->test->as<query::OneOf>()))
      test = {*test.as<query::Not>()->test->as<query::OneOf>()};
    if (!is_same_column(test.as<query::OneOf>())) return true;
    std::get<query::OneOf>(test.node).values = fresh->values;
    replaced = true;
    return false;
  });
  return replaced;
}

// Each place where the Ask has tests.
std::vector<Tests*> tests_in(Ask& ask) {
  std::vector<Tests*> all{&ask.sketch.query.where, &ask.scope.tests, &ask.part.tests};
  for (Rows& rows : ask.topic) all.push_back(&rows.scope.tests);
  for (Figure* figure : figures_in(ask)) all.push_back(&figure->scope.tests);
  return all;
}

std::vector<Days*> periods_in(Ask& ask) {
  std::vector<Scope*> scopes{&ask.scope};
  for (Rows& rows : ask.topic) scopes.push_back(&rows.scope);
  for (Figure* figure : figures_in(ask)) scopes.push_back(&figure->scope);
  std::vector<Days*> all;
  for (Scope* scope : scopes) {
    for (Days& days : scope->days) {
      if (!days.excluded && !days.stretches.empty()) all.push_back(&days);
    }
  }
  return all;
}

// Periods that are part of a test already.
std::vector<query::During*> dates_in(Ask& ask) {
  std::vector<query::During*> all;
  for (Tests* tests : tests_in(ask)) {
    for_each_test(*tests, [&](Test& test) {
      if (auto* during = std::get_if<query::During>(&test.node)) all.push_back(during);
      return true;
    });
  }
  return all;
}

// None where the Ask has several periods, and any may be meant.
std::optional<bool> replace_period(Build& build, Ask& ask, Days fresh) {
  if (fresh.excluded || fresh.stretches.empty()) return false;
  const std::vector<Days*> periods = periods_in(ask);
  const std::vector<query::During*> dates =
      periods.empty() ? dates_in(ask) : std::vector<query::During*>();
  if (periods.size() + dates.size() > 1 || (!dates.empty() && fresh.stretches.size() > 1))
    return std::nullopt;
  if (!dates.empty()) dates[0]->period = fresh.stretches[0].period;
  for (Days* old : periods) {
    // "and in March?" after a year, or another month of it.
    const bool is_within_a_year =
        is_bounded(old->stretches[0].period) &&
        *old->stretches[0].period.until - *old->stretches[0].period.from <= std::chrono::days(366);
    if (is_within_a_year &&
        old->stretches[0].period.until <= build.context.today - std::chrono::days(31)) {
      for (Stretch& stretch : fresh.stretches)
        stretch = in_year_of(build, stretch, old->stretches[0]);
    }
    fresh.time = old->time;
    *old = fresh;
  }
  for (Figure* figure : figures_in(ask)) {
    if (figure->baseline && !figure->baseline->stretches.empty())
      figure->baseline = Days{.baseline = Days::Baseline::previous};
  }
  return !periods.empty() || !dates.empty();
}

void earlier(Build& build) {
  if (build.context.earlier.held) build.give(build.context.earlier);
}

void amend(Build& build, const Ask& ask, const Scope& said) {
  Ask changed = ask;
  Scope more = said;
  if (more.joined == Joined::by_and && !more.cases.empty()) {
    Scope values{.cases = std::exchange(more.cases, {}), .joined = Joined::by_and};
    if (const std::optional<Test> any = as_test(build, values)) more.tests.push_back(*any);
  }
  std::erase_if(more.tests, [&](const Test& test) {
    bool replaced = false;
    for (Tests* tests : tests_in(changed)) replaced = replace_values(*tests, test) || replaced;
    return replaced;
  });
  for (const Days& days : std::exchange(more.days, {})) {
    const std::optional<bool> replaced = days.time ? false : replace_period(build, changed, days);
    if (!replaced) return;
    if (!*replaced) more.days.push_back(days);
  }
  // A finer or a coarser time takes the place of the old one.
  const auto is_time = [](const Rows& group) { return calendar::is_days(group.field.grain); };
  if (std::ranges::any_of(more.groups, is_time)) {
    std::erase_if(changed.scope.groups, is_time);
    for (Figure* figure : figures_in(changed)) std::erase_if(figure->scope.groups, is_time);
  }
  if (narrow(build, changed, more)) build.give(std::move(changed));
}

void regrouped(Build& build, const Ask& ask) {
  Ask whole = ask;
  whole.scope.groups.clear();
  for (Figure& figure : whole.figures) figure.scope.groups.clear();
  if (whole != ask) build.give(std::move(whole));
}

void measure(Build& build, const Ask& ask, const Ask& said) {
  Ask changed = ask;
  const std::vector<Figure*> figures = figures_in(changed);
  const Figure* fresh = sole_figure(said);
  if (figures.empty() || fresh == nullptr || fresh->is_guessed) return;
  const Figure old = *figures[0];
  if (!changed.figures.empty()) changed.figures.resize(1);
  Figure& figure = *figures_in(changed)[0];
  figure.value = fresh->value;
  figure.entity = fresh->entity;
  figure.counted = fresh->counted;
  const auto swap = [&](Value& value) {
    if (value == old.value) value = fresh->value;
    return true;
  };
  for (Test& test : changed.sketch.query.having) query::walk_values(test, swap);
  for (std::vector<Ranking>* keys : {&changed.scope.ranking, &changed.order}) {
    for (Ranking& key : *keys) {
      if (!key.figure.empty() && key.figure[0].value == old.value)
        key.figure = {{fresh->value, fresh->entity}};
    }
  }
  amend(build, changed, fresh->scope);
}

// "make that 3"
void recount(Build& build, const Ask& ask, const Said& number) {
  Ask changed = ask;
  std::vector<Ranking>& ranking = !ask.topic.empty() && ask.scope.ranking.empty()
                                      ? changed.topic[0].scope.ranking
                                      : changed.scope.ranking;
  const std::optional<std::size_t> count = count_in(*number.span);
  if (ranking.empty() || !count || number->number.percent) return;
  ranking[0].degree.count = count;
  build.give(std::move(changed));
}

// "and the month before?"
void step(Build& build, const Ask& ask, const Label& unit, const Label& way) {
  Ask changed = ask;
  const std::vector<Days*> periods = periods_in(changed);
  const std::vector<query::During*> dates = dates_in(changed);
  if (periods.size() + dates.size() != 1 || (!periods.empty() && periods[0]->stretches.size() != 1))
    return;
  calendar::Period& period = periods.empty() ? dates[0]->period : periods[0]->stretches[0].period;
  const calendar::Calendar& calendar = build.context.calendar;
  const Grain said = grain_named(build, unit).value();
  const bool is_one =
      is_exactly(period, said, calendar) || (unit == "bare year" && lasts_a_year(period)) ||
      (unit == "bare quarter" &&
       (whole_months(period) == 3 || is_exactly(period, Grain::fiscal_quarter, calendar)));
  if (!is_one) return;
  period = way == "back" ? preceding(period, calendar) : following(period, calendar);
  build.give(std::move(changed));
}

// "which ones?" lists what was counted.
void ones(Build& build, const Ask& ask) {
  if (!ask.topic.empty()) return build.give(ask);
  if (ask.figures.size() != 1 || ask.sketch.beside.kind > query::Beside::Kind::share) return;
  const Figure& figure = ask.figures[0];
  std::optional<Field> counted = figure.counted;
  if (figure.value == query::count_of(build.lens, figure.entity)) counted = Field{figure.entity};
  Rows rows{.field = counted.value_or(Field{}), .scope = figure.scope, .plural = true};
  if (rows.field.entity != figure.entity || !merge(build, rows.scope, ask.scope) ||
      !merge(build, rows.scope, ask.part))
    return;
  rows.scope.groups.clear();
  build.give(Ask{.topic = {rows},
                 .sketch = {{.where = ask.sketch.query.where}},
                 .distinct = rows.field.member.has_value()});
}

void how_many(Build& build, const Ask& ask) {
  if (ask.topic.empty())
    return ask.figures.size() == 1 && query::is_count(build.lens, ask.figures[0].value)
               ? build.give(ask)
               : void();
  Rows rows = ask.topic[0];
  if (ask.distinct && ask.columns.size() == 1 && ask.columns[0].as<Field>())
    rows.field = *ask.columns[0].as<Field>();
  if (root_of(ask) != rows.field.entity || !merge(build, rows.scope, {ask.sketch.query.where}) ||
      !ask.sketch.query.having.empty() || !is_empty(ask.scope))
    return;
  for (Figure& figure : counts_of(build, rows)) build.give(Ask{.figures = {std::move(figure)}});
}

}  // namespace

bool replace_like(Build& build, Scope& scope, const Scope& instead) {
  Ask ask{.scope = scope};
  const bool all_replaced =
      std::ranges::all_of(
          instead.tests, [&](const Test& test) { return replace_values(ask.scope.tests, test); }) &&
      std::ranges::all_of(
          instead.days, [&](const Days& days) { return replace_period(build, ask, days) == true; });
  const bool is_changed =
      all_replaced && instead.cases.empty() && instead.groups.empty() && ask.scope != scope;
  scope = ask.scope;
  return is_changed;
}

Constructors follow_up_constructors() {
  return {{"earlier", earlier}, {"amend", amend}, {"regrouped", regrouped}, {"measure", measure},
          {"recount", recount}, {"step", step},   {"ones", ones},           {"how_many", how_many}};
}

}  // namespace dst::read
