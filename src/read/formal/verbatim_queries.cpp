// Whole Queries, as the printer spells them. An Ask holds the sketch, and as its topic the rows
// that its tests are of.
#include <algorithm>

#include "base/parse.h"
#include "language/en/printer.h"
#include "language/en/traits.h"
#include "query/check.h"
#include "read/build/words.h"
#include "read/formal/verbatim.h"
#include "read/meaning/dates.h"

namespace dst::read {
namespace {

using query::Beside;

std::optional<std::vector<std::size_t>> places_of(const Query& query,
                                                  const std::vector<Value>& keys) {
  std::vector<std::size_t> places;
  for (const Value& key : keys) {
    const auto found = std::ranges::find(query.keys, key, &query::Key::value);
    if (found == query.keys.end()) return std::nullopt;
    places.push_back(static_cast<std::size_t>(found - query.keys.begin()));
  }
  return places;
}

void table_of(Build& build, const Ask& figures, const Label* lead) {
  Ask ask{.sketch = {{.figures = figures.columns}}};
  if (lead != nullptr)
    ask.sketch.beside.kind = *lead == "share" ? Beside::Kind::share : Beside::Kind::running_total;
  ask.topic = {{{entity_measured(build.lens, figures.columns[0])}}};
  if (ask.topic[0].field.entity) build.give(std::move(ask));
}

void count_of_players(Build& build, const Rows& rows) {
  const Value count{query::Aggregate{.entity = *rows.field.entity}};
  if (!rows.scope.tests.empty())
    build.give(Ask{.topic = {rows}, .sketch = {{.figures = {count}, .where = rows.scope.tests}}});
}

void list_of(Build& build, const Rows& rows, const Label* distinct) {
  build.give(Ask{.topic = {rows},
                 .sketch = {{.rows = rows.field.entity,
                             .distinct = distinct != nullptr,
                             .where = rows.scope.tests}}});
}

void with_keys(Build& build, Ask ask, const Ask& keys) {
  for (const Value& key : keys.columns) ask.sketch.query.keys.push_back({key});
  build.give(std::move(ask));
}

void with_tests(Build& build, Ask ask, const Scope& said, const Label& clause) {
  Tests& tests = clause == "where"    ? ask.sketch.query.where
                 : clause == "having" ? ask.sketch.query.having
                                      : ask.sketch.beside.part;
  tests.insert(tests.end(), said.tests.begin(), said.tests.end());
  build.give(std::move(ask));
}

void with_whole(Build& build, Ask ask, const Ask& keys) {
  ask.sketch.beside.within = places_of(ask.sketch.query, keys.columns);
  if (ask.sketch.beside.within) build.give(std::move(ask));
}

void with_periods(Build& build, Ask ask, const Days& now, const Days& then, const Rows* time) {
  ask.sketch.beside = {.kind = Beside::Kind::comparison,
                       .periods = {now.stretches[0].period, then.stretches[0].period},
                       .time = time != nullptr ? time->field : Field{}};
  build.give(std::move(ask));
}

void with_change(Build& build, Ask ask, const Label& step) {
  const std::optional<Grain> lag = grain_named(build, step.substr(step.rfind(' ') + 1));
  ask.sketch.beside = {.kind = Beside::Kind::change, .lag = lag.value_or(Grain::none)};
  build.give(std::move(ask));
}

void ranks(Build& build, const Label& way, const Said& number) {
  using enum query::Top::Cut;
  const bool is_place = number->category == Category::ordinal;
  if (const std::optional<std::size_t> count = count_in(*number.span))
    build.give(Degree{.descending = way == "down",
                      .count = count,
                      .cut = is_place                 ? place
                             : number->number.percent ? percent
                                                      : rows});
}

void with_top(Build& build, Ask ask, const Degree& degree, const Exact& by, const Ask* keys) {
  const auto within =
      places_of(ask.sketch.query, keys != nullptr ? keys->columns : std::vector<Value>());
  if (!within) return;
  ask.sketch.query.top = {{by.value, degree.descending}, *degree.count, degree.cut, *within};
  build.give(std::move(ask));
}

void ranking_of(Build& build, const Degree& degree, const Rows& key, const Exact& by) {
  const Query query{.keys = {{{key.field}}}, .figures = {by.value}};
  if (by.entity)
    with_top(build, Ask{.topic = {{{by.entity}}}, .sketch = {query}}, degree, by, nullptr);
}

void with_order(Build& build, Ask ask, const Exact& by, const Label& way) {
  ask.sketch.query.order.push_back({by.value, way == "down"});
  build.give(std::move(ask));
}

void with_limit(Build& build, Ask ask, const Said& number) {
  ask.sketch.query.limit = parse_number<std::size_t>(number->number.value);
  if (ask.sketch.query.limit) build.give(std::move(ask));
}

void whole_query(Build& build, const Ask& ask) {
  std::optional<Query> query = verbatim_query(build, ask, query::Standing::whole);
  if (query && !query::find_fault(build.lens, *query)) build.give(Reading{std::move(*query)});
}

}  // namespace

std::optional<Query> verbatim_query(const Build& build, const Ask& ask, query::Standing standing) {
  query::Sketch sketch = ask.sketch;
  Query& query = sketch.query;
  if (query.rows && query.keys.empty()) {
    for (const Field& field : listed_by_default(build.lens, *query.rows))
      query.keys.push_back({{field}});
    if (standing != query::Standing::whole) query.keys.resize(1);
  }
  const auto odd_nulls = places_of(query, ask.odd_nulls);
  if (!odd_nulls) return std::nullopt;
  sketch.odd_nulls = *odd_nulls;
  return query::complete(build.lens, std::move(sketch), standing);
}

Constructors verbatim_query_constructors() {
  return {{"table_of", table_of},
          {"count_of_players", count_of_players},
          {"list_of", list_of},
          {"with_keys", with_keys},
          {"with_tests", with_tests},
          {"with_whole", with_whole},
          {"with_periods", with_periods},
          {"with_change", with_change},
          {"ranks", ranks},
          {"with_top", with_top},
          {"ranking_of", ranking_of},
          {"with_order", with_order},
          {"with_limit", with_limit},
          {"whole_query", whole_query}};
}

}  // namespace dst::read
