// Lengths of time, and figures in another unit.
#include <algorithm>
#include <cstdlib>

#include "base/lists.h"
#include "language/en/traits.h"
#include "language/en/units.h"
#include "query/measures.h"
#include "read/build/comparisons.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

void length_of(Build& build, const Rows& rows) {
  Rows lengths = rows;
  if (rows.field.entity && !rows.field.member)
    lengths.field = member_called(build, *rows.field.entity, "duration,length").value_or(Field{});
  if (!rows.field.member && is_measure(build, lengths.field)) build.give(std::move(lengths));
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
  const std::optional<Field> end = deeds.scope.time;
  if (!end || rows.field != Field{end->entity}) return;
  const std::optional<Field> start = own_date(build, *end->entity);
  if (!start || start == end || !is_time(build.member(*start)->type) ||
      !is_time(build.member(*end)->type))
    return;
  const Value days{query::Duration{Value{*start}, Value{*end}, duration_unit("day").value()}};
  build.give(Ask{.figures = {{{query::Aggregate{query::Function::average, *end->entity, days}},
                              *end->entity,
                              rows.scope}}});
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

}  // namespace

Constructors duration_constructors() {
  return {{"length_of", length_of},
          {"time_taken", time_taken},
          {"duration", duration},
          {"in_unit", figure_in_unit},
          {"in_currency", in_currency}};
}

}  // namespace dst::read
