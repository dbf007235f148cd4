#include "read/build/figures.h"

#include <algorithm>
#include <cstdlib>

#include "base/lists.h"
#include "language/en/traits.h"
#include "language/en/units.h"
#include "query/columns.h"
#include "query/measures.h"
#include "query/stop.h"
#include "query/types.h"
#include "read/build/changes.h"
#include "read/build/comparisons.h"
#include "read/build/finish.h"
#include "read/build/links.h"
#include "read/build/rankings.h"
#include "read/build/scopes.h"

namespace dst::read {
namespace {

using query::Function;
using List = std::vector<Shared>;

void give_figure(Build& build, Figure figure, int strain = 0) {
  build.give(Ask{.figures = {std::move(figure)}}, strain);
}

void metric(Build& build, const Said& said) {
  std::vector<Sense> senses = said->senses;
  prefer(senses, [](const Sense& sense) { return sense.origin == Sense::Origin::name; });
  const bool names_rows = std::ranges::any_of(build.context.lattice, [&](const Span& span) {
    return span.category == Category::entity && span.covers(*said.span) && said->covers(span);
  });
  for (const Sense& sense : senses)
    give_figure(build, {{query::Metric{sense.entity, sense.index}}, sense.entity},
                names_rows ? 1 : 0);
}

std::optional<Figure> aggregated(Build& build, const Shared& word, const Rows& column) {
  const auto function = function_of(word);
  const bool is_end = word == share(Label("first")) || word == share(Label("last"));
  if (!function || !column.field.entity || !column.field.member ||
      column.field.grain != Grain::none || column.distinct || !column.scope.ranking.empty())
    return std::nullopt;
  const bool is_date = is_time(build.member(column.field)->type) || is_years(build, column.field);
  const bool is_extreme =
      function->first == Function::minimum || function->first == Function::maximum;
  const bool is_ranked = is_date || is_numeric(build.member(column.field)->type);
  if (is_end ? !is_date : !is_measure(build, column.field) && !(is_extreme && is_ranked))
    return std::nullopt;
  Figure figure = aggregate_of(column, function->first, function->second);
  figure.is_narrowed = column.is_narrowed;
  if (column.owner) {
    const auto ways = carried(build, {}, {column.owner}, figure.entity);
    if (ways.size() != 1 || !merge(build, figure.scope, ways[0].meaning)) return std::nullopt;
  }
  return figure;
}

// "the average payment" is of its amount.
void worth(Build& build, const Rows& rows) {
  if (!rows.field.entity || rows.field.member || is_party(build.lens.entities[*rows.field.entity]))
    return;
  Rows amounts = rows;
  amounts.field = member_called(build, *rows.field.entity, "amount,total").value_or(Field{});
  if (is_measure(build, amounts.field)) build.give(std::move(amounts));
}

void length_of(Build& build, const Rows& rows) {
  Rows lengths = rows;
  if (rows.field.entity && !rows.field.member)
    lengths.field = member_called(build, *rows.field.entity, "duration,length").value_or(Field{});
  if (!rows.field.member && is_measure(build, lengths.field)) build.give(std::move(lengths));
}

void aggregate_column(Build& build, const Shared& word, const Rows& column) {
  if (std::optional<Figure> figure = aggregated(build, word, column))
    give_figure(build, std::move(*figure));
}

// "total revenue" is revenue, and "average monthly revenue" is over its months.
std::optional<Figure> aggregated(Build& build, const Shared& word, const Ask& ask) {
  const auto function = function_of(word);
  const Figure* sole = sole_figure(ask);
  if (!function || sole == nullptr || sole->is_guessed || sole->value.as<query::Aggregate>())
    return std::nullopt;
  const auto* at = sole->value.as<query::Metric>();
  const lens::Metric* metric = at != nullptr ? &build.lens.metric(*at) : nullptr;
  const bool is_simple = metric != nullptr && metric->kind == lens::Metric::Kind::simple;
  const bool says_again =
      function->first == Function::sum
          ? !is_simple || query::function_of(metric->aggregate) <= Function::sum
          : (is_simple && query::function_of(metric->aggregate) == function->first &&
             metric->fraction == function->second) ||
                (function->first == Function::average && metric != nullptr &&
                 metric->kind == lens::Metric::Kind::ratio);
  return says_again ? std::optional(*sole) : std::nullopt;
}

void aggregate_figure(Build& build, const Shared& word, const Ask& ask) {
  if (std::optional<Figure> figure = aggregated(build, word, ask))
    give_figure(build, std::move(*figure));
}

void aggregate_value(Build& build, const Shared& word, const Exact& exact) {
  const auto function = function_of(word);
  if (function && exact.entity)
    give_figure(build,
                {{query::Aggregate{function->first, *exact.entity, exact.value, function->second}},
                 *exact.entity});
}

void also(Build& build, const Shared& first, const List* rest) {
  List all{first};
  if (rest != nullptr) all.insert(all.end(), rest->begin(), rest->end());
  build.give(std::move(all));
}

// "the minimum, average and maximum age"
template <class Of>
void aggregates(Build& build, const Of& of, const Shared& first, const List& rest) {
  Ask ask;
  for (std::size_t index = 0; index <= rest.size(); ++index) {
    std::optional<Figure> figure = aggregated(build, index == 0 ? first : rest[index - 1], of);
    if (!figure) return;
    ask.figures.push_back(std::move(*figure));
  }
  build.give(std::move(ask));
}

// "the average height and weight"
void each_of(Build& build, const Shared& word, const Rows& first, const Rows& second,
             const Rows* third) {
  Ask ask;
  for (const Rows* column : {&first, &second, third}) {
    if (column == nullptr) continue;
    std::optional<Figure> figure = aggregated(build, word, *column);
    if (!figure || figure->entity != first.field.entity) return;
    ask.figures.push_back(std::move(*figure));
  }
  build.give(std::move(ask));
}

void count_rows(Build& build, const Rows& rows, const Label* bare) {
  const bool is_counted =
      rows.quantity == Rows::Quantity::some || rows.quantity == Rows::Quantity::all;
  if (!is_counted || (bare != nullptr && (rows.field.member || !rows.field.entity || rows.named ||
                                          !(rows.plural || rows.is_uncountable))))
    return;
  if (rows.by_value && !rows.is_deed) return;
  for (Figure& figure : counts_of(build, rows)) {
    figure.is_narrowed = rows.is_narrowed;
    give_figure(build, std::move(figure),
                rows.plural || rows.is_uncountable || rows.is_deed ? 0 : 2);
  }
}

// "sales and orders"
void count_beside(Build& build, const Rows& rows) {
  if (!rows.field.entity || rows.field.member) return;
  const lens::Entity& entity = build.lens.entities[*rows.field.entity];
  for (Figure& figure : counts_of(build, rows))
    build.give(Ask{.figures = {std::move(figure)}, .has_bare_count = true},
               entity.time && !has_names(entity) ? 0 : 4);
}

// "how many units": a figure that is a number of things already.
void tallied(Build& build, const Ask& ask, const Label* how) {
  const Figure* figure = sole_figure(ask);
  if (figure == nullptr || figure->value.as<query::Summary>() || figure->movement) return;
  const auto* at = figure->value.as<query::Metric>();
  if (at == nullptr) return figure->is_guessed && how == nullptr ? build.give(ask, 2) : void();
  const bool is_distinct =
      build.lens.metric(*at).aggregate == lens::Metric::Aggregate::count_distinct;
  if (how == nullptr || *how != "distinct" || is_distinct) build.give(ask);
}

// A bare column where a figure must stand.
void summed(Build& build, const Rows& column, const Label* operand) {
  if (!is_measure(build, column.field)) return;
  if (const std::optional<Value> metric =
          operand == nullptr ? metric_named_for(build, column.field) : std::nullopt) {
    build.assume(Default::its_metric, query::spoken(query::name_of(build.lens, *metric)));
    return give_figure(build, {.value = *metric,
                               .entity = *column.field.entity,
                               .scope = column.scope,
                               .is_guessed = true});
  }
  build.assume(Default::summed, query::spoken(build.member(column.field)->name));
  Figure figure = aggregate_of(column, Function::sum);
  figure.is_guessed = true;
  if (operand != nullptr || is_quantity(*build.member(column.field)))
    give_figure(build, std::move(figure));
}

void summary(Build& build, const Shared& word, const Ask& ask, const Scope& per) {
  const auto function = function_of(word);
  const Figure* of = sole_figure(ask);
  if (!function || of == nullptr || function->first == Function::sum || of->movement) return;
  Figure figure = *of;
  std::vector<Field> keys;
  const auto is_outer = [](const Rows& group) { return group.is_by; };
  if (!per.days.empty() || std::ranges::any_of(per.groups, is_outer)) return;
  for (const Rows& group : per.groups) {
    const auto ways = as_group(build, group, figure);
    if (ways.size() != 1 || !merge(build, figure.scope, ways[0].scope)) return;
    keys.push_back(ways[0].key);
    build.extra_strain += ways[0].strain / 2;
    // One figure for each row would be no breakdown at all.
    if (ways[0].key == Field{figure.entity} && query::is_count(build.lens, figure.value)) return;
    if (group.field.entity)
      build.assume(Default::those_with_rows,
                   text::plural(query::spoken(query::name_of(build.lens, {group.field}))));
  }
  const bool is_of_entities = keys[0].entity && !keys[0].member;
  if (figure.is_guessed)
    build.extra_strain += is_of_entities && keys[0].entity != figure.entity ? -6 : 4;
  figure = {summary_of(build, function->first, figure.value, keys, function->second), figure.entity,
            figure.scope};
  give_figure(build, std::move(figure));
}

void arithmetic(Build& build, const Label& name, const Shared& left, const Shared& right) {
  using enum query::Arithmetic::Operator;
  const auto* sides = left.as<List>();
  const Ask* first = (sides != nullptr ? sides->at(0) : left).as<Ask>();
  const Ask* second = (sides != nullptr ? sides->at(1) : right).as<Ask>();
  const Figure* ours = first != nullptr ? sole_figure(*first) : nullptr;
  const Figure* theirs = second != nullptr ? sole_figure(*second) : nullptr;
  if (ours == nullptr || (theirs == nullptr && !right.as<Amount>())) return;
  std::optional<Value> a = value_of(build, *ours);
  std::optional<Value> b = theirs != nullptr
                               ? value_of(build, *theirs)
                               : Value{query::Constant{right.as<Amount>()->number->number.value}};
  if (!a || !b || a == b) return;
  const auto op = name == "divide"     ? divide
                  : name == "share"    ? query::Arithmetic::Operator::share
                  : name == "add"      ? add
                  : name == "subtract" ? subtract
                                       : multiply;
  // A count is not added to an average, nor taken from one.
  if (op <= subtract && theirs != nullptr &&
      query::is_count(build.lens, *a) != query::is_count(build.lens, *b) &&
      query::adds_up(build.lens, *a) != query::adds_up(build.lens, *b))
    return;
  // What has no rows takes nothing away.
  if (op <= subtract && theirs != nullptr && query::adds_up(build.lens, *b) &&
      !query::is_count(build.lens, *b))
    b = Value{query::Arithmetic{otherwise, *b, Value{query::Constant{"0"}}}};
  // A phrase after the second figure alone is of both.
  const bool is_lopsided = theirs != nullptr && theirs->is_narrowed && !ours->is_narrowed &&
                           sides == nullptr && ours->value != theirs->value;
  give_figure(build, {{query::Arithmetic{op, *a, *b}}, ours->entity}, is_lopsided ? 8 : 0);
}

// The same figure, with each of two conditions.
void sides(Build& build, const Ask& ask, const Scope& first, const Scope& second) {
  List both;
  for (const Scope* scope : {&first, &second}) {
    Ask side = ask;
    if (sole_figure(ask) == nullptr || !merge(build, side.figures[0].scope, *scope)) return;
    both.push_back(share(std::move(side)));
  }
  build.give(std::move(both));
}

void duration(Build& build, const Rows* from, const Rows& to, const Label* unit,
              const Label* unit_after) {
  const std::optional<Field> start =
      from != nullptr ? from->field : own_date(build, *to.field.entity);
  const auto length = duration_unit(unit != nullptr         ? *unit
                                    : unit_after != nullptr ? *unit_after
                                                            : "day");
  if (!start || !start->member || !to.field.member || start == to.field || !length) return;
  const Field end{to.field.entity, to.field.member};
  const EntityId rows =
      reaches_one(build, *end.entity, *start->entity) ? *end.entity : *start->entity;
  if (is_time(build.member(*start)->type) && is_time(build.member(end)->type) &&
      reaches_one(build, rows, *end.entity))
    build.give(Exact{
        {query::Duration{Value{Field{start->entity, start->member}}, Value{end}, *length}}, rows});
}

// "how long it takes to close a case"
void time_taken(Build& build, const Rows& deeds, const Rows& rows) {
  if (deeds.scope.time && deeds.scope.time->entity == rows.field.entity && is_empty(rows.scope))
    duration(build, nullptr, {*deeds.scope.time}, nullptr, nullptr);
}

void figure_in_unit(Build& build, const Ask& ask, const Label& unit) {
  const std::optional<std::string> held = time_unit_for(build, ask.figures[0].value);
  if (held == unit) return build.give(ask);
  if (!held || !seconds_in(*held) || !seconds_in(unit)) return;
  const double times = *seconds_in(*held) / *seconds_in(unit);
  using enum query::Arithmetic::Operator;
  Ask converted = ask;
  converted.figures[0].value = {
      query::Arithmetic{times > 1 ? multiply : divide, ask.figures[0].value,
                        Value{query::Constant{scaled("1", times > 1 ? times : 1 / times)}}}};
  build.give(std::move(converted), 1);
}

void in_currency(Build& build, const Ask& ask, const Label& currency) {
  const auto* metric = ask.figures[0].value.as<query::Metric>();
  if (metric != nullptr && !build.lens.metric(*metric).currency.empty() &&
      is_in_currency(build, ask.figures[0].value, std::string(currency)))
    build.give(ask);
}

// "product revenue": the noun says whose figure it is, and no more.
void figure_of_kind(Build& build, const Ask& ask, const Rows& owner) {
  const Figure* figure = sole_figure(ask);
  if (figure == nullptr || !reaches_one(build, figure->entity, *owner.field.entity)) return;
  for (const auto& [scope, strain] : carried(build, owner.scope, owner.field, figure->entity)) {
    Figure owned = *figure;
    if (merge(build, owned.scope, scope)) give_figure(build, std::move(owned), strain);
  }
}

}  // namespace

std::optional<std::pair<Function, double>> function_of(const Shared& word) {
  if (const auto* number = word.as<Said>()) {
    const double fraction = std::strtod(scaled((*number)->number.value, 0.01).c_str(), nullptr);
    return fraction >= 0 && fraction <= 1 ? std::optional(std::pair{Function::percentile, fraction})
                                          : std::nullopt;
  }
  const Label name = *word.as<Label>();
  using enum Function;
  if (name == "median") return std::pair{percentile, 0.5};
  return std::pair{name == "sum"                         ? sum
                   : name == "average"                   ? average
                   : name == "count"                     ? count
                   : name == "count distinct"            ? count_distinct
                   : name == "maximum" || name == "last" ? maximum
                                                         : minimum,
                   0.0};
}

const Figure* sole_figure(const Ask& ask) {
  const bool is_sole = ask.figures.size() == 1 && ask.topic.empty() && ask.columns.empty() &&
                       is_empty(ask.scope) && ask.sketch == query::Sketch{};
  return is_sole ? &ask.figures[0] : nullptr;
}

Figure aggregate_of(const Rows& column, Function function, double fraction) {
  const Field own{column.field.entity, column.field.member, column.field.grain};
  return {
      {query::Aggregate{function, *own.entity, Value{own}, fraction}}, *own.entity, column.scope};
}

std::optional<Value> value_of(Build& build, const Figure& figure, bool is_happening) {
  if (figure.movement || figure.baseline) return movement_of(build, figure);
  std::optional<Tests> tests =
      settled(build, figure.scope, {figure.entity, &figure.value, is_happening});
  if (!tests) return std::nullopt;
  return tests->empty() ? figure.value
                        : Value{query::Only{figure.value, in_order(std::move(*tests))}};
}

Value summary_of(Build& build, Function function, const Value& figure,
                 const std::vector<Field>& keys, double fraction) {
  query::Sketch breakdown{{.figures = {figure}}};
  for (const Field& key : keys) breakdown.query.keys.push_back({{key}});
  return {query::Summary{function,
                         query::complete(build.lens, breakdown, query::standing_under(function)), 0,
                         fraction}};
}

std::vector<Figure> counts_of(Build& build, const Rows& said) {
  std::vector<Figure> counts;
  // "How many hours" asks how long, and not at how many times of day.
  if (said.field.grain == Grain::hour_of_day && !said.distinct) return counts;
  if (!said.field.entity) {
    // "how many months had ..."
    for (Query& inner : finished(build, {.topic = {said}}, query::Standing::summarised)) {
      const EntityId entity = query::central_entities(build.lens, inner).at(0);
      counts.push_back({{query::Summary{Function::count, std::move(inner)}}, entity});
    }
    return counts;
  }
  for (const Rows& rows : without_ranking(build, said)) {
    const EntityId entity = *rows.field.entity;
    Rows counted = rows;
    counted.field = rows.object.value_or(rows.field);
    if (!reaches_one(build, entity, *counted.field.entity)) continue;
    if (is_measure(build, counted.field) && !rows.distinct) {
      if (counted.field.entity == entity) counts.push_back(aggregate_of(counted, Function::sum));
      // "How many sections" may be how many different ones.
      if (is_quantity(*build.member(counted.field))) continue;
    }
    if (counted.field.member && is_time(build.member(counted.field)->type) &&
        counted.field.grain == Grain::none && !rows.distinct) {
      continue;
    } else if (counted.field.member || rows.object) {
      const lens::Entity& kind = build.lens.entities[*counted.field.entity];
      if (!counted.field.member && kind.key.size() != 1) continue;
      const Field value{counted.field.entity,
                        counted.field.member.value_or(kind.key.empty() ? 0 : kind.key[0]),
                        counted.field.grain};
      if (rows.object && !rows.distinct)
        build.assume(Default::counted_once, text::plural(text::singular(query::spoken(
                                                query::name_of(build.lens, {counted.field})))));
      counts.push_back({{query::Aggregate{Function::count_distinct, entity, Value{value}}},
                        entity,
                        rows.scope,
                        counted.field});
    } else {
      counts.push_back({query::count_of(build.lens, entity), entity, rows.scope, Field{entity}});
      // A row of "staff" may hold the number of staff.
      const std::optional<Field> namesake =
          member_called(build, entity, build.lens.entities[entity].name);
      if (namesake && is_measure(build, *namesake))
        counts.push_back(aggregate_of({*namesake, rows.scope}, Function::sum));
    }
  }
  return counts;
}

std::vector<Figure> amounts_of(Build& build, const Rows& deeds) {
  std::vector<Figure> amounts;
  if (deeds.field.member || deeds.object ||
      (deeds.quantity != Rows::Quantity::some && !deeds.may_be_amount))
    return amounts;
  const EntityId id = *deeds.field.entity;
  const lens::Entity& entity = build.lens.entities[id];
  for (lens::MetricId index = 0; index < entity.metrics.size(); ++index) {
    const lens::Metric& metric = entity.metrics[index];
    Figure figure{{query::Metric{id, index}}, id, deeds.scope};
    const Field time{id, metric.time ? metric.time : entity.time};
    if (!metric.selected || metric.format != lens::Metric::Format::currency ||
        !query::adds_up(build.lens, figure.value) || deeds.scope.time.value_or(time) != time ||
        query::central_entities(build.lens, {.figures = {figure.value}}).size() != 1)
      continue;
    if (deeds.scope.time) std::erase(figure.scope.tests, has_happened(build, time));
    amounts.push_back(std::move(figure));
  }
  return amounts;
}

std::optional<Field> own_number(Build& build, const Rows& rows) {
  if (!build.subject.entity || build.subject.key || !rows.field.entity || rows.field.member ||
      rows.is_deed || !is_empty(rows.scope))
    return std::nullopt;
  return member_called(build, *build.subject.entity,
                       name_for_number_of(build.lens.entities[*rows.field.entity]));
}

std::optional<int> figure_strain(Build& build, const Figure& figure) {
  const Subject& subject = build.subject;
  if (subject.kind != Subject::Kind::rows || !key_of(subject) || subject.is_column)
    return std::nullopt;
  if (!subject.entity) return 0;
  if (subject.key && is_measure(build, *subject.key) && !figure.counted) return std::nullopt;
  const bool is_own = figure.entity == subject.entity;
  if (!subject.key && reaches_one(build, *subject.entity, figure.entity)) {
    // A row has one parent, and is itself one row.
    if (!is_own || figure.value.as<query::Aggregate>() || query::is_count(build.lens, figure.value))
      return std::nullopt;
  }
  if (subject.key && figure.counted == key_of(subject)) return std::nullopt;
  if (has_turn(build, figure.entity, *subject.entity) && !figure.counted) return std::nullopt;
  if (subject.is_anyone && reaches_one(build, figure.entity, *subject.entity))
    return parties_between(build, figure.entity, *subject.entity);
  const std::optional<int> strain = link_strain(build, figure.entity, *subject.entity);
  return link_strain(build, *subject.entity, figure.entity) ? strain : std::nullopt;
}

Constructors figure_constructors() {
  return {{"metric", metric},
          {"aggregate", aggregate_column},
          {"aggregate", aggregate_figure},
          {"aggregate", aggregate_value},
          {"also", also},
          {"length_of", length_of},
          {"count_beside", count_beside},
          {"time_taken", time_taken},
          {"worth", worth},
          {"aggregates", aggregates<Rows>},
          {"aggregates", aggregates<Ask>},
          {"each_of", each_of},
          {"count", count_rows},
          {"tallied", tallied},
          {"summed", summed},
          {"summary", summary},
          {"arithmetic", arithmetic},
          {"sides", sides},
          {"duration", duration},
          {"in_unit", figure_in_unit},
          {"in_currency", in_currency},
          {"of_kind", figure_of_kind}};
}

}  // namespace dst::read
