#include "sql/rows/predicates.h"

#include "base/quote.h"
#include "lens/render.h"
#include "query/expressions.h"
#include "sql/arithmetic.h"
#include "sql/rows/inner.h"
#include "sql/rows/values.h"

namespace dst::sql {
namespace {

std::string term_sql(Scope& scope, const Origin& origin, const Term& term) {
  const lens::Term& defined = scope.context().lens.terms[term.index];
  const lens::Expression& predicate = *defined.predicate;
  const auto node_of = [&](EntityId entity) -> Node& {
    const Field field{.entity = entity, .via = term.via};
    return scope.follow(*origin.node, path_to(scope.context(), origin, field));
  };
  std::string sql = bracket(render(predicate, [&](EntityId entity) {
    Node& node = node_of(entity);
    for (const std::string& column : columns_read(predicate, entity)) node.columns.insert(column);
    return quote_identifier(node.alias);
  }));
  // A row that is not there meets no definition, not even one that asks for a NULL.
  const std::vector<EntityId> read = entities_read(predicate);
  if (read.size() != 1 || needs_values(predicate) || !node_of(read.front()).optional) return sql;
  return "(" + sql + " AND NOT " + scope.is_absent(node_of(read.front())) + ")";
}

std::string stated_sql(Scope& scope, const Origin& origin, const Stated& stated) {
  const std::vector<lens::Expression>& parts = stated.condition->parts;
  std::string sql = render(parts.front(), scope.context().lens);
  for (std::size_t i = 0; i < stated.values.size(); ++i) {
    sql += bracket(slot_sql(scope, origin, stated.values[i])) +
           render(parts[i + 1], scope.context().lens);
  }
  return "(" + sql + ")";
}

std::string period_sql(Scope& scope, const Origin& origin, const During& during) {
  Context& context = scope.context();
  const Field time = bind_time(context, origin, during.time);
  add_once(context.statement.time_fields, {*time.entity, *time.member});
  return all_of(
      period_conditions(context.lens, field_value(scope, origin, during.time), during.period));
}

std::vector<Operand> keys_of_first_group(const std::vector<ResultColumn>& columns) {
  std::vector<Operand> keys;
  for (const ResultColumn& column : columns) {
    if (column.is_key_of(0)) keys.push_back(column.value);
  }
  return keys;
}

// EXISTS rather than IN, so that its negation holds when either side has a NULL.
std::string among_sql(Scope& scope, const Origin& origin, const Among& among) {
  Context& context = scope.context();
  Result inner = write_rows(context, *among.rows);
  Select match{.from = {inner.nest_qualified(context, "chosen")}};
  const std::vector<Operand> theirs = keys_of_first_group(inner.columns);
  const std::vector<Operand> ours = keys_of_first_group(field_columns(scope, origin, among.field));
  if (ours.size() != theirs.size()) cannot_express("it compares keys of different lengths");
  for (std::size_t i = 0; i < ours.size(); ++i) {
    match.where.push_back(compare_sql(context.lens, theirs[i], Comparison::equal, ours[i]));
  }
  return "EXISTS (" + match.text() + ")";
}

}  // namespace

std::string predicate_sql(Scope& scope, const Origin& origin, const Test& test) {
  const lens::Lens& lens = scope.context().lens;
  const auto operand_of = [&](const Value& value) { return row_value(scope, origin, value); };
  if (const auto* term = test.as<Term>()) return term_sql(scope, origin, *term);
  if (const auto* stated = test.as<Stated>()) return stated_sql(scope, origin, *stated);
  if (const auto* during = test.as<During>()) return period_sql(scope, origin, *during);
  if (const auto* among = test.as<Among>()) return among_sql(scope, origin, *among);
  if (const auto* compare = test.as<Compare>()) return comparison_sql(lens, *compare, operand_of);
  if (const auto* missing = test.as<Missing>()) {
    return null_if_empty(operand_of(missing->value)) + " IS NULL";
  }
  if (const auto* one_of = test.as<OneOf>()) {
    return one_of_sql(lens, field_value(scope, origin, one_of->field), one_of->values);
  }
  const auto& matches = std::get<Matches>(test.node);
  return like_sql(field_value(scope, origin, matches.field), matches.part, matches.text);
}

}  // namespace dst::sql
