// The formal words of a reading. Each makes one node of a Query, just as it says.
#include <algorithm>

#include "base/parse.h"
#include "query/fields.h"
#include "query/measures.h"
#include "query/walk.h"
#include "read/build/asks.h"
#include "read/build/comparisons.h"
#include "read/build/figures.h"
#include "read/build/finish.h"
#include "read/build/words.h"
#include "read/formal/verbatim.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

std::optional<Tests> exact_tests(Build& build, const Scope& scope, const Subject& of) {
  if (!of.entity)
    return scope.days.empty() && scope.cases.empty() ? std::optional(scope.tests) : std::nullopt;
  return settled(build, scope, {*of.entity, of.figure ? &*of.figure : nullptr});
}

void restrict(Build& build, const Ask& ask, const Scope& said) {
  Ask narrowed = ask;
  const std::optional<Tests> tests = exact_tests(build, said, subject_of(build.lens, share(ask)));
  if (!tests || !said.cases.empty() || !ask.sketch.query.where.empty()) return;
  narrowed.sketch.query.where = *tests;
  build.give(std::move(narrowed));
}

void of_groups(Build& build, const Ask& ask) {
  Ask groups = ask;
  groups.of_groups = true;
  // After a plain count, "having" is said of the rows that are counted.
  const bool is_plain_count = ask.topic.empty() && ask.columns.empty() &&
                              ask.scope.groups.empty() && ask.figures.size() == 1 &&
                              ask.figures[0].counted && ask.figures[0].scope.groups.empty();
  if (!figures_in(groups).empty() && ask.sketch.query.having.empty() && !is_plain_count)
    build.give(std::move(groups));
}

void having(Build& build, const Ask& ask, const Scope& said) {
  Ask tested = ask;
  tested.of_groups = false;
  tested.sketch.query.having = said.tests;
  if (said.days.empty() && said.cases.empty() && said.groups.empty()) build.give(std::move(tested));
}

void listed_exactly(Build& build, const Rows& rows, const Label* distinct, const Ask& keys) {
  if (rows.field.entity && !rows.field.member && !rows.named && rows.scope.ranking.empty())
    build.give(Ask{.topic = {rows},
                   .columns = keys.columns,
                   .distinct = distinct != nullptr,
                   .is_exact = true});
}

void unordered(Build& build, const Ask& ask) {
  Ask loose = ask;
  loose.sketch.unordered = true;
  build.give(std::move(loose));
}

void odd_null(Build& build, const Ask& ask, const Shared& key) {
  Ask odd = ask;
  odd.odd_nulls.push_back(key.as<Rows>() != nullptr ? Value{key.as<Rows>()->field}
                                                    : key.as<Exact>()->value);
  build.give(std::move(odd));
}

void worked_group(Build& build, const Exact& key) {
  build.give(Scope{.groups = {{.quantity = Rows::Quantity::each, .worked = key.value}}});
}

void rows_via(Build& build, const Rows& rows, const Said& stop) {
  for (const Sense& sense : stop->senses) {
    Rows routed = rows;
    if (!routed.is_routed) routed.field.via.clear();
    routed.field.via.push_back(sense.entity);
    routed.is_routed = true;
    if (rows.field.entity && rows.field.entity != sense.entity) build.give(std::move(routed), -4);
  }
}

void term_via(Build& build, const Said& term, const std::vector<Shared>* stops) {
  query::Term test{term->senses[0].index};
  for (const Shared& stop : stops != nullptr ? *stops : std::vector<Shared>())
    test.via.push_back((*stop.as<Said>())->senses[0].entity);
  build.give(Scope{{{test}}});
}

void cast(Build& build, const Said& original, const Said& role) {
  for (const Sense& sense : role->senses) {
    if (build.lens.entities[sense.entity].role_of == original->senses[0].entity)
      build.give(Rows{.field = {sense.entity}, .plural = original->plural});
  }
}

void exact_column(Build& build, const Rows& rows) {
  if (!rows.named) build.give(Exact{{rows.field}});
}

void exact_figure(Build& build, const Ask& ask) {
  Ask whole = ask;
  whole.sketch.query.where.clear();
  if (sole_figure(whole) == nullptr || whole.figures[0].is_guessed ||
      !merge(build, whole.figures[0].scope, {ask.sketch.query.where}))
    return;
  if (const std::optional<Value> value = value_of(build, whole.figures[0]))
    build.give(Exact{*value, whole.figures[0].entity});
}

void constant(Build& build, const Said& said) {
  if (said->category == Category::quoted) return build.give(Exact{{query::Constant{said->typed}}});
  if (!said->number.percent && said->number.currency.empty())
    build.give(Exact{{query::Constant{said->number.value}}});
}

void per(Build& build, const Exact& figure, const Shared& keys) {
  query::Per value{{}, figure.value};
  if (const auto* own = keys.as<Rows>()) value.keys = {own->field};
  for (const Value& key :
       keys.as<Ask>() != nullptr ? keys.as<Ask>()->columns : std::vector<Value>()) {
    if (!key.as<Field>()) return;
    value.keys.push_back(*key.as<Field>());
  }
  if (figure.entity) build.give(Exact{{value}});
}

void combine(Build& build, const Label& name, const Exact& left, const Exact& right) {
  constexpr auto names = std::to_array<Label>(
      {"add", "subtract", "multiply", "divide", "share", "growth", "otherwise"});
  const auto op =
      static_cast<query::Arithmetic::Operator>(std::ranges::find(names, name) - names.begin());
  build.give(Exact{{query::Arithmetic{op, left.value, right.value}},
                   left.entity ? left.entity : right.entity});
}

void lasting(Build& build, const Label& name, const Exact& from, const Exact& to) {
  if (const auto unit = duration_unit(name))
    build.give(Exact{{query::Duration{from.value, to.value, *unit}},
                     from.entity ? from.entity : to.entity});
}

void over(Build& build, const Rows& rows, const Shared& word, const Exact& of, const Rows* by) {
  auto function = function_of(word);
  if (!function || of.entity) return;
  if (by != nullptr)
    function->first =
        word == share(Label("first")) ? query::Function::first : query::Function::last;
  const query::Aggregate aggregate{function->first, *rows.field.entity, of.value, function->second,
                                   by != nullptr ? std::optional(by->field) : std::nullopt};
  build.give(Exact{{aggregate}, rows.field.entity});
}

void only(Build& build, const Exact& figure, const Scope& said) {
  const std::optional<Tests> tests =
      exact_tests(build, said, {.entity = figure.entity, .figure = figure.value});
  if (figure.entity && tests)
    build.give(Exact{{query::Only{figure.value, query::all_of(*tests)}}, figure.entity});
}

std::vector<std::size_t> keys_named(const Literals* numbers) {
  std::vector<std::size_t> keys;
  for (const Span* number : numbers != nullptr ? numbers->spans : std::vector<const Span*>())
    keys.push_back(count_in(*number).value_or(1) - 1);
  return keys;
}

void total(Build& build, const Exact& figure, const Literals* within) {
  if (figure.entity)
    build.give(Exact{{query::Total{figure.value, keys_named(within)}}, figure.entity});
}

void across(Build& build, const Shared& word, const Exact& figure, const Literals* within) {
  if (const auto function = function_of(word))
    build.give(Exact{{query::Across{function->first, figure.value, keys_named(within)}},
                     figure.entity ? figure.entity : build.subject.entity});
}

void shift(Build& build, const Label& kind, const Shared& length) {
  using enum query::Move::Kind;
  query::Move move{kind == "earlier"    ? earlier
                   : kind == "rolling"  ? rolling
                   : kind == "to date"  ? to_date
                   : kind == "all time" ? all_time
                                        : running};
  if (move.kind == to_date) move.grain = grain_of_bucket(build, length).value_or(Grain::none);
  if (const auto* amount = length.as<Amount>()) {
    constexpr auto units =
        std::to_array<Label>({"day", "week", "month", "quarter", "half", "year"});
    const auto unit = std::ranges::find(units, amount->unit);
    if (unit == units.end()) return;
    move.span = {static_cast<int>(count_in(*amount->number).value_or(0)),
                 static_cast<calendar::Unit>(unit - units.begin())};
  }
  build.give(move);
}

void shifted_figure(Build& build, const Exact& figure, const query::Move& said, const Rows* along) {
  query::Move move = said;
  if (along != nullptr) move.time = along->field;
  if (figure.entity) build.give(Exact{{query::Moved{figure.value, move}}, figure.entity});
}

void averaged(Build& build, const Exact& figure, const query::Move& window) {
  if (figure.entity)
    build.give(Exact{query::rolling_average(figure.value, window.span), figure.entity});
}

void summarised(Build& build, const Shared& word, const Ask& ask, const Said* which) {
  const auto function = function_of(word);
  if (!function) return;
  for (Query& inner : finished(build, ask, query::standing_under(function->first))) {
    const std::vector<EntityId> entities = query::central_entities(build.lens, inner);
    const auto figure =
        which != nullptr ? std::optional(count_in(*which->span).value_or(1) - 1) : std::nullopt;
    if (!entities.empty())
      build.give(
          Exact{{query::Summary{function->first, std::move(inner), figure, function->second}},
                entities[0]});
  }
}

void figure(Build& build, const Exact& exact) {
  if (exact.entity) build.give(Ask{.figures = {{exact.value, *exact.entity}}});
}

void among_exactly(Build& build, const Rows& column, const Ask& ask) {
  for (Query& inner : finished(build, ask, query::Standing::inner))
    build.give(Scope{{{query::Among{column.field, std::move(inner)}}}});
}

void nested(Build& build, const Scope* said) {
  const std::optional<Tests> tests =
      said != nullptr ? exact_tests(build, *said, build.subject) : Tests{};
  if (tests) build.give(Scope{{query::all_of(*tests)}});
}

void together(Build& build, const Scope& said) {
  if (const std::optional<Tests> tests = exact_tests(build, said, build.subject))
    build.give(Scope{{{query::Together{*tests}}}});
}

std::optional<Test> said_of(Build& build, const Rows& rows, const Scope* said) {
  const std::optional<Tests> tests =
      said != nullptr ? settled(build, *said, {*rows.field.entity}) : Tests{};
  return tests ? std::optional(query::all_of(*tests)) : std::nullopt;
}

void some_exactly(Build& build, const Rows& rows, const Scope* said) {
  if (const std::optional<Test> test = said_of(build, rows, said))
    build.give(Scope{{{query::Some{rows.field, *test}}}});
}

void every(Build& build, const Rows& rows, const Scope& among, const Scope& holds) {
  const std::optional<Test> first = said_of(build, rows, &among);
  const std::optional<Test> second = said_of(build, rows, &holds);
  if (first && second) build.give(Scope{{{query::Every{rows.field, *first, *second}}}});
}

}  // namespace

Constructors exact_constructors() {
  return {{"restrict", restrict},
          {"of_groups", of_groups},
          {"having", having},
          {"listed_exactly", listed_exactly},
          {"unordered", unordered},
          {"odd_null", odd_null},
          {"group", worked_group},
          {"via", rows_via},
          {"term", term_via},
          {"cast", cast},
          {"exact", exact_column},
          {"exact", exact_figure},
          {"constant", constant},
          {"per", per},
          {"combine", combine},
          {"lasting", lasting},
          {"over", over},
          {"only", only},
          {"total", total},
          {"across", across},
          {"shift", shift},
          {"shifted", shifted_figure},
          {"summarised", summarised},
          {"figure", figure},
          {"averaged", averaged},
          {"among_exactly", among_exactly},
          {"nested", nested},
          {"together", together},
          {"some_exactly", some_exactly},
          {"every", every}};
}

}  // namespace dst::read
