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
#include "read/build/finish.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using query::Function;
using List = std::vector<Shared>;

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
  const bool is_of_age = word == share(Label("oldest")) || word == share(Label("youngest"));
  if (is_of_age && (!column.field.member || member_called(build, *column.field.entity, "age") !=
                                                Field{column.field.entity, column.field.member}))
    return std::nullopt;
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

// A bare column is no figure to break down, unless a breakdown follows.
void stated(Build& build, const Ask& ask) {
  if (!ask.figures[0].is_guessed || !ask.figures[0].scope.groups.empty()) build.give(ask);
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
  return std::pair{name == "sum"                                             ? sum
                   : name == "average"                                       ? average
                   : name == "count"                                         ? count
                   : name == "count distinct"                                ? count_distinct
                   : name == "maximum" || name == "last" || name == "oldest" ? maximum
                                                                             : minimum,
                   0.0};
}

void give_figure(Build& build, Figure figure, int strain) {
  build.give(Ask{.figures = {std::move(figure)}}, strain);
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
  if (subject.key && (figure.counted == key_of(subject))) return std::nullopt;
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
          {"stated", stated},
          {"worth", worth},
          {"aggregates", aggregates<Rows>},
          {"aggregates", aggregates<Ask>},
          {"each_of", each_of},
          {"summed", summed},
          {"summary", summary},
          {"arithmetic", arithmetic},
          {"sides", sides},
          {"of_kind", figure_of_kind}};
}

}  // namespace dst::read
