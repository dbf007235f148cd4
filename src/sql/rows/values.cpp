#include "sql/rows/values.h"

#include <map>

#include "lens/grains.h"
#include "query/expressions.h"
#include "query/walk.h"
#include "sql/arithmetic.h"
#include "sql/rows/inner.h"

namespace dst::sql {

namespace {

Operand written_value(Scope& scope, const Origin& origin, const Written& written) {
  const lens::Lens& lens = scope.context().lens;
  const auto spell = [&](const Field& field) {
    const Typed typed = type_of(lens, field);
    const std::string wanted = tool_type(typed.type);
    const std::string stored = typed.member ? column_type(lens.entities[typed.member->entity],
                                                          lens.member(*typed.member).column)
                                            : "";
    std::string sql = bracket(slot_sql(scope, origin, {field}));
    if (is_time(typed.type) ? typed.type != Type::date : stored.starts_with(wanted)) return sql;
    // A direct cast would cut a float's digits.
    return "(" + sql + (typed.type == Type::number ? "::text::" : "::") + wanted + ")";
  };
  return {bracket(written.text(spell)), written.type};
}

}  // namespace

std::string slot_sql(Scope& scope, const Origin& origin, const Value& value) {
  const lens::Lens& lens = scope.context().lens;
  const auto* field = value.as<Field>();
  if (field == nullptr) return row_value(scope, origin, value).sql;
  Field read = *field;
  const Field bound = bind_time(scope.context(), origin, read);
  if (read.grain == Grain::none) read.grain = lens.member({*bound.entity, *bound.member}).grain;
  const Operand operand = field_value(scope, origin, read);
  const bool is_moment = is_time(operand.type) && !label_of(lens, read.grain);
  return is_moment ? bracket(local_time(lens, operand)) + "::timestamp" : operand.sql;
}

Operand row_value(Scope& scope, const Origin& origin, const Value& value) {
  const lens::Lens& lens = scope.context().lens;
  const auto of = [&](const Value& part) { return row_value(scope, origin, part); };
  return std::visit(
      Overloaded{
          [&](const Field& field) { return field_value(scope, origin, field); },
          [&](const Per& per) { return per_value(scope, origin, per); },
          [&](const Written& written) { return written_value(scope, origin, written); },
          [](const Constant& constant) { return constant_value(constant); },
          [&](const Arithmetic& node) {
            const Operand left = of(*node.left);
            return arithmetic_value(node.op, left, of(*node.right));
          },
          [&](const Duration& node) {
            const Operand from = of(*node.from);
            return duration_value(lens, node.unit, from, of(*node.to));
          },
          [](const Is<Metric, Aggregate, Only, Total, Moved, Summary, Across> auto&) -> Operand {
            cannot_express("a figure stands where a value of one row must");
          }},
      value.node);
}

std::vector<ResultColumn> key_columns(Scope& scope, const Origin& origin,
                                      const std::vector<Key>& keys,
                                      const std::vector<std::size_t>& indexes) {
  const lens::Lens& lens = scope.context().lens;
  std::vector<ResultColumn> columns;
  for (const std::size_t index : indexes) {
    const Value& key = keys[index].value;
    if (fields_read(key).empty() && !key.as<Per>() && !key.as<Written>())
      cannot_express("a constant is no breakdown");
    const auto* field = key.as<Field>();
    for (ResultColumn& column :
         field != nullptr
             ? field_columns(scope, origin, *field)
             : std::vector<ResultColumn>{{row_value(scope, origin, key),
                                          figure_outputs(lens, {.figures = {key}}).front()}}) {
      column.output.role = Output::Role::group;
      column.output.index = index;
      columns.push_back(std::move(column));
    }
  }
  return columns;
}

void tell_names_apart(const Context& context, const std::vector<Key>& keys,
                      std::vector<ResultColumn>& columns) {
  std::map<std::string, int> uses;
  for (const ResultColumn& column : columns) {
    uses[column.output.name] += column.shown && column.is_group() ? 1 : 0;
  }
  for (ResultColumn& column : columns) {
    std::string& name = column.output.name;
    if (!column.shown || !column.is_group() || uses[name] < 2) continue;
    const auto* field = keys[column.output.index].value.as<Field>();
    if (field != nullptr && field->grain != Grain::none) {
      name += "_" + lens::grain_name(context.lens, field->grain);
    } else if (field != nullptr && field->entity) {
      name.insert(0, context.entity(*field->entity).name + "_");
      if (!field->via.empty()) name.insert(0, context.entity(field->via.back()).name + "_");
    }
  }
}

}  // namespace dst::sql
