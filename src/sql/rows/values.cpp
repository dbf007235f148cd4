#include "sql/rows/values.h"

#include <algorithm>
#include <array>
#include <map>

#include "lens/grains.h"
#include "query/pinned.h"
#include "query/terms.h"
#include "query/walk.h"
#include "sql/arithmetic.h"
#include "sql/figures/formulas.h"
#include "sql/figures/sources.h"

namespace dst::sql {
namespace {

// The scope that holds the deepest of the keys' rows, so that a subquery stays free of the join.
Scope& holder_of(Scope& scope, const Origin& origin, const std::vector<Field>& keys) {
  Scope* holder = nullptr;
  for (const Field& key : keys) {
    Scope* own = scope.follow(*origin.node, path_to(scope.context(), origin, key)).scope;
    if (holder != nullptr && holder != own) return scope;
    holder = own;
  }
  return holder != nullptr ? *holder : scope;
}

Operand per_value(Scope& scope, const Origin& origin, const Per& per) {
  Context& context = scope.context();
  Query asked{.figures = {*per.of}};
  for (const Field& key : per.keys) asked.keys.push_back({{key}});
  const Query query = with_terms_in_period(context.lens, asked, context.statement.notes);
  const Measures measures(context.lens, query);
  require_pinned(context.lens, query, measures);

  Scope& holder = holder_of(scope, origin, per.keys);
  Result row{.columns = key_columns(holder, origin, query.keys, keys_in_force(query, {}))};
  std::vector<std::string> present;
  for (const ResultColumn& key : row.columns) {
    if (key.is_key && !key.never_null) present.push_back(key.value.sql + " IS NOT NULL");
  }
  Sources(context, query, measures, Sources::For::rows).look_up(holder, row);
  Operand figure = formula_value(context.lens, measures, measures.formulas().front(), row);
  if (!present.empty()) {
    figure.sql = "(CASE WHEN " + all_of(present) + " THEN " + figure.sql + " END)";
  }
  return figure;
}

}  // namespace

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

std::optional<std::string> related_sql(Node& node, const lens::Member& member) {
  using Kind = lens::Related::Aggregate;
  Scope& scope = *node.scope;
  Context& context = scope.context();
  const lens::Entity& owner = context.entity(node.entity);
  if (!member.related || owner.role_of || owner.key.empty() || owner.key_unproven) return {};
  const lens::Related& related = *member.related;
  const bool is_plain = is_numeric(member.type) || is_time(member.type);
  if (related.aggregate == Kind::any || related.aggregate >= Kind::first || !is_plain ||
      member.type == Type::money ||
      nearest_paths(context.lens, related.entity, node.entity).size() != 1) {
    return std::nullopt;
  }
  Measure measure{.name = member.name,
                  .entity = related.entity,
                  .function = static_cast<Function>(static_cast<int>(related.aggregate) - 1),
                  .sql = related.value ? &*related.value : nullptr};
  for (const lens::Expression& filter : related.filters) measure.filters.push_back(&filter);
  Block block{.origin = {related.entity}, .figures = {{.measure = &measure, .name = member.name}}};
  for (const lens::MemberId id : owner.key) {
    if (owner.members[id].related) return std::nullopt;
    block.indexes.push_back(block.keys.size());
    block.keys.push_back({{Field{node.entity, id}}});
  }
  const std::vector<ResultColumn> ours =
      key_columns(scope, {node.entity, std::nullopt, &node}, block.keys, block.indexes);
  Result figures = write_block(context, block);
  const std::string source = figures.nest(context, member.name + "_by_" + owner.name);
  const std::string alias = scope.attach(
      "LEFT JOIN", source, member.name + "_by_" + owner.name, [&](const std::string& as) {
        std::vector<std::string> equal;
        for (std::size_t i = 0; i < ours.size(); ++i) {
          equal.push_back(as + "." + figures.columns[i].value.sql + " = " + ours[i].value.sql);
        }
        return all_of(equal);
      });
  const std::string figure = alias + "." + figures.columns.back().value.sql;
  return measure.counts() ? "coalesce(" + figure + ", 0)" : figure;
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
