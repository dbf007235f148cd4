#include "sql/rows/values.h"

#include <map>

#include "lens/grains.h"
#include "query/walk.h"
#include "sql/arithmetic.h"
#include "sql/rows/inner.h"

namespace dst::sql {

Operand row_value(Scope& scope, const Origin& origin, const Value& value) {
  const lens::Lens& lens = scope.context().lens;
  const auto of = [&](const Value& part) { return row_value(scope, origin, part); };
  return std::visit(
      Overloaded{
          [&](const Field& field) { return field_value(scope, origin, field); },
          [&](const Per& per) { return per_value(scope, origin, per); },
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
    if (fields_read(key).empty() && !key.as<Per>()) cannot_express("a constant is no breakdown");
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
