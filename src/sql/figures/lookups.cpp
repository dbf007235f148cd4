// Figures that one row looks up: they are worked out for all groups at once, and joined to it.
#include "query/pinned.h"
#include "query/terms.h"
#include "sql/figures/formulas.h"
#include "sql/figures/sources.h"
#include "sql/rows/inner.h"
#include "sql/rows/values.h"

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

}  // namespace

Operand per_value(Scope& scope, const Origin& origin, const Per& per) {
  Context& context = scope.context();
  const Query query = with_terms_in_period(context.lens, query_of(per), context.statement.notes);
  const Measures measures(context.lens, query);
  require_pinned(context.lens, query, measures);

  Scope& holder = holder_of(scope, origin, per.keys);
  Result row{.columns = key_columns(holder, origin, query.keys, keys_in_force(query, {}))};
  std::vector<std::string> present;
  for (const ResultColumn& key : row.columns) {
    if (key.is_key && !key.never_null) present.push_back(key.value.sql + " IS NOT NULL");
  }
  const Formula& formula = measures.formulas().front();
  ++context.depth;
  Sources(context, query, measures,
          per.needs_rows ? Sources::For::rows_with_any : Sources::For::rows)
      .look_up(holder, row);
  --context.depth;
  if (per.needs_rows) present.push_back(has_rows_sql(measures, formula, row));
  Operand figure = formula_value(context.lens, query, measures, formula, row, !per.needs_rows);
  figure.spellings = context.spellings_of(figure.member);
  if (!present.empty()) {
    figure.sql = "(CASE WHEN " + all_of(present) + " THEN " + figure.sql + " END)";
  }
  return figure;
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

}  // namespace dst::sql
