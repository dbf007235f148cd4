// A question with no figure: a list of rows, or of the values of columns.
#include <algorithm>

#include "base/lists.h"
#include "language/en/traits.h"
#include "query/fields.h"
#include "read/build/finish.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

// Values that many rows share, which a list gives once each.
bool is_category(const Build& build, const Value& column) {
  const auto* field = column.as<Field>();
  return field != nullptr &&
         (field->grain != Grain::none ||
          (field->member && build.member(*field)->dimension && !is_display(build, *field)));
}

// Amounts with no rows beside them say less than a figure for them all.
bool is_better_as_figure(const Build& build, const Ask& ask, const Scope& scope,
                         const std::vector<Value>& columns) {
  const Field* first = columns.empty() ? nullptr : columns.front().as<Field>();
  const auto is_limit = [](const Test& test) { return test.as<query::Compare>() != nullptr; };
  if (first == nullptr || !is_measure(build, *first) || std::ranges::any_of(scope.tests, is_limit))
    return false;
  if (ask.is_fragment && columns.size() == 1 && !is_empty(scope) &&
      is_quantity(*build.member(*first)))
    return true;
  const Rows& rows = ask.topic[0];
  return (ask.is_of_values || rows.by_value || first->entity != rows.field.entity) &&
         metric_named_for(build, *first);
}

// "largest first"
std::optional<Value> amount_to_sort_by(Build& build, const std::vector<Value>& columns,
                                       EntityId entity) {
  for (const Value& column : columns) {
    if (column.as<Field>() != nullptr && is_measure(build, *column.as<Field>())) return column;
  }
  const std::optional<Field> own = member_called(build, entity, "size,total,amount");
  return own ? std::optional(Value{*own}) : std::nullopt;
}

std::optional<std::vector<Value>> columns_of_list(Build& build, const Ask& ask,
                                                  query::Standing standing) {
  const Rows& topic = ask.topic[0];
  const EntityId entity = *topic.field.entity;
  const Field own{entity, topic.field.member, topic.field.grain};
  if (ask.is_exact) return ask.columns;
  if (standing != query::Standing::whole)
    return ask.columns.empty() ? std::vector{Value{own}} : ask.columns;
  std::vector<Value> columns;
  if (own.member &&
      (ask.columns.empty() || ask.shows_rows || topic.quantity == Rows::Quantity::each))
    columns = {{own}};
  // Dates and amounts that are picked out say little without their rows.
  const bool is_picked = (!topic.scope.days.empty() && topic.scope.days[0].time == own) ||
                         (is_measure(build, own) && !topic.scope.ranking.empty() &&
                          topic.scope.ranking[0].by == Value{own});
  if (own.member && ask.columns.empty() && !ask.distinct && is_picked)
    columns.insert(columns.begin(), {Field{entity}});
  if (!own.member && ask.columns.empty()) {
    for (const Field& field : listed_by_default(build.lens, entity)) columns.push_back({field});
  }
  if (!own.member && ask.shows_rows) add_once(columns, Value{own});
  for (Value column : ask.columns) {
    if (const auto* time = column.as<Field>(); time && !time->entity) {
      const std::optional<Field> date =
          topic.scope.time ? topic.scope.time : own_date(build, entity);
      const auto bucket =
          !date || time->grain == Grain::none ? date : bucket_of(build, *date, time->grain);
      if (!bucket || (time->grain == Grain::none && is_years(build, *bucket))) return std::nullopt;
      column = {*bucket};
    }
    add_once(columns, column);
    const std::optional<Field> referent =
        column.as<Field>() ? referent_of(build, *column.as<Field>()) : std::nullopt;
    if (referent && build.context.paths(entity, *referent->entity).size() == 1)
      add_once(columns, Value{*referent});
  }
  for (lens::MemberId id = 0; ask.shows_details && id < build.lens.entities[entity].members.size();
       ++id) {
    if (!build.lens.entities[entity].members[id].internal)
      add_once(columns, Value{Field{entity, id}});
  }
  return columns;
}

}  // namespace

std::vector<query::Sketch> as_list(Build& build, const Ask& ask, query::Standing standing) {
  Rows topic = ask.topic[0];
  if (!topic.field.entity || ask.wants_figure ||
      ask.sketch.beside.kind != query::Beside::Kind::nothing)
    return {};
  const EntityId entity = *topic.field.entity;
  std::optional<std::vector<Value>> columns = columns_of_list(build, ask, standing);
  if (!columns || !merge(build, topic.scope, ask.scope)) return {};

  query::Sketch sketch = ask.sketch;
  Query& query = sketch.query;
  query.rows = entity;
  const std::vector<Ranking> ranking = std::exchange(topic.scope.ranking, {});
  std::vector<std::size_t> within;
  for (const Rows& group : std::exchange(topic.scope.groups, {})) {
    const std::vector<Grouping> ways =
        as_group(build, group, {query::count_of(build.lens, entity), entity, topic.scope});
    if (ways.size() != 1 || !merge(build, topic.scope, ways[0].scope) ||
        (group.quantity == Rows::Quantity::per && ranking.empty()))
      return {};
    if (ways[0].key == Field{entity} && !ask.columns.empty()) continue;
    // Amounts "by" a category are its totals.
    const auto is_amount = [&](const Value& one) {
      return one.as<Field>() != nullptr && is_measure(build, *one.as<Field>());
    };
    if (group.is_by && ranking.empty() && !ask.is_exact && std::ranges::all_of(*columns, is_amount))
      return {};
    if (!ask.is_exact) add_once(*columns, Value{ways[0].key});
    within.push_back(static_cast<std::size_t>(std::ranges::find(*columns, Value{ways[0].key}) -
                                              columns->begin()));
  }
  if (ranking.empty() && ask.order.empty() &&
      is_better_as_figure(build, ask, topic.scope, *columns))
    build.extra_strain += 10;
  const bool has_row = std::ranges::count(*columns, Value{Field{entity}}) > 0;
  const bool is_of_values =
      ask.is_of_values && ranking.empty() &&
      std::ranges::all_of(*columns, [&](const Value& one) { return is_category(build, one); });
  query.distinct =
      ask.is_exact ? ask.distinct : (ask.distinct || is_of_values) && !has_row && ranking.empty();
  const auto show = [&](const Value& value) {
    if (standing == query::Standing::whole && !ask.is_exact) add_once(*columns, value);
  };
  for (const Ranking& one : ranking) {
    const Value by = one.by                                  ? *one.by
                     : ask.order.empty() || !ask.order[0].by ? columns->back()
                                                             : *ask.order[0].by;
    if (!one.by && (ask.order.empty() || !one.degree.descending) &&
        !is_measure(build, by.as<Field>() ? *by.as<Field>() : Field{}))
      return {};
    Degree degree = one.degree;
    if (!one.by && !ask.order.empty()) degree.descending = ask.order[0].degree.descending;
    set_top(build, query, degree, by, topic.plural);
    std::ranges::sort(within);
    query.top->within = within;
    if (!ask.topic[0].scope.ranking.empty()) show(by);
  }
  for (const Ranking& order : ask.order) {
    Value by = order.by.value_or(columns->front());
    if (!order.by && order.degree.kind == Degree::Kind::quantity && ranking.empty()) {
      const std::optional<Value> amount = amount_to_sort_by(build, *columns, entity);
      if (!amount) return {};
      by = *amount;
    }
    if (by == Value{Field{}} && !ask.is_exact) by = {own_date(build, entity).value_or(Field{})};
    if (!order.by && order.degree.kind != Degree::Kind::position && !ranking.empty())
      by = query.top->order.by;
    query.order.push_back({by, order.degree.descending});
    if (std::ranges::count(*columns, by) > 0) continue;
    query.distinct = query.distinct && ask.is_exact;
    const auto* field = by.as<Field>();
    if (field != nullptr && field->member && !is_display(build, *field)) show(by);
  }
  for (Value& column : *columns) query.keys.push_back({std::move(column)});
  const std::optional<Tests> tests = settled(build, topic.scope, {entity});
  if (!tests) return {};
  for (const Test& test : *tests) add_once(query.where, test);
  // What no row has is no value to list.
  const auto is_lifted = [](const Test& test) {
    return test.as<query::Not>() && test.as<query::Not>()->test->as<query::Among>();
  };
  if (query.distinct && topic.field.member && std::ranges::any_of(*tests, is_lifted))
    sketch.odd_nulls.push_back(0);
  return {std::move(sketch)};
}

}  // namespace dst::read
