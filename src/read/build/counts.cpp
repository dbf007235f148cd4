// How many rows there are, and how much they come to.
#include <algorithm>
#include <cstdlib>

#include "base/lists.h"
#include "language/en/traits.h"
#include "lens/names.h"
#include "query/columns.h"
#include "query/measures.h"
#include "query/stop.h"
#include "read/build/figures.h"
#include "read/build/finish.h"
#include "read/build/rankings.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using query::Function;

void count_rows(Build& build, const Rows& rows, const Label* bare) {
  const bool is_counted =
      rows.quantity == Rows::Quantity::some || rows.quantity == Rows::Quantity::all;
  if (!is_counted || (bare != nullptr && (rows.field.member || !rows.field.entity || rows.named ||
                                          !(rows.plural || rows.is_uncountable))))
    return;
  if ((rows.by_value && !rows.is_deed) || (rows.is_deed && rows.field.member)) return;
  for (Figure& figure : counts_of(build, rows)) {
    figure.is_narrowed = rows.is_narrowed;
    give_figure(build, std::move(figure),
                rows.plural || rows.is_uncountable || rows.is_deed ? 0 : 2);
  }
}

// "sales and orders"
void count_beside(Build& build, const Rows& rows) {
  if (!rows.field.entity || rows.field.member || !rows.scope.tests.empty()) return;
  const lens::Entity& entity = build.lens.entities[*rows.field.entity];
  for (Figure& figure : counts_of(build, rows))
    build.give(Ask{.figures = {std::move(figure)}, .has_bare_count = true},
               entity.time && !has_names(entity) ? 0 : 4);
}

// "the number and total value of refunds"
void with_count(Build& build, const Ask& ask) {
  const Figure* figure = sole_figure(ask);
  if (figure == nullptr || !figure->value.as<query::Aggregate>() || figure->counted) return;
  build.give(
      Ask{.figures = {{query::count_of(build.lens, figure->entity), figure->entity, figure->scope},
                      *figure}});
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

}  // namespace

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
    // Another table's copy of a key has only some of the things that it is named for.
    if (counted.field.member && build.member(counted.field)->shared && !rows.distinct &&
        lens::find_named(build.lens.entities, build.member(counted.field)->name))
      continue;
    if (is_measure(build, counted.field) && !rows.distinct) {
      if (counted.field.entity == entity) counts.push_back(aggregate_of(counted, Function::sum));
      // "How many sections" may be how many different ones.
      if (is_quantity(*build.member(counted.field)) ||
          (build.member(counted.field)->type == Type::number &&
           !build.member(counted.field)->dimension))
        continue;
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
    const Field time{id, build.lens.time_of({id, index})};
    if (!metric.selected ||
        (metric.format != lens::Metric::Format::currency &&
         (!deeds.may_be_amount || query::is_count(build.lens, figure.value))) ||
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

Constructors count_constructors() {
  return {{"count_beside", count_beside},
          {"with_count", with_count},
          {"count", count_rows},
          {"tallied", tallied}};
}

}  // namespace dst::read
