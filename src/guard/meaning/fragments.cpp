#include "guard/meaning/fragments.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "guard/formula/definitions.h"
#include "guard/formula/figure.h"
#include "guard/formula/row_formula.h"
#include "guard/inspection.h"
#include "guard/meaning/columns.h"
#include "query/expressions.h"

namespace dst::guard {
namespace {

bool is_epoch(const Node& node) {
  return node.kind == Node::Kind::call && (node.name == "extract" || node.name == "date_part") &&
         node.args.size() == 2 && node.args[0].name == "epoch";
}

// A test of other rows is not one of this row, and the time between two others is in days.
void align(Node& node) {
  check_interrupts();
  if (node.kind == Node::Kind::exists) node.kind = Node::Kind::subquery;
  if (is_epoch(node)) {
    node.name = "*";
    node.args[0] = {Node::Kind::constant, "86400", {}, Type::integer};
  }
  for (Node& part : node.args) align(part);
}

void name_roles(const lens::Lens& lens, Select& select) {
  for (Scan& scan : select.scans) {
    const auto entity = std::ranges::find(lens.entities, scan.alias, &lens::Entity::name);
    if (entity != lens.entities.end() && entity->role_of) {
      scan.table = table_of(*entity).substr(entity->schema.size() + 1);
    }
  }
}

}  // namespace

Outcome<Formula> Fragments::of(const lens::Expression& expression, lens::EntityId entity,
                               Database& database) {
  if (const auto known = expressions_.find(&expression); known != expressions_.end()) {
    return known->second;
  }
  const std::optional<lens::MemberRef> at = query::as_member(lens_, expression);
  if (at && !lens_.member(*at).column.empty()) {
    const lens::Member& member = lens_.member(*at);
    Formula column = column_of(lens_.entities[at->entity], member.column);
    if (member.type == Type::boolean) column = as_test(std::move(column));
    return expressions_[&expression] = std::move(column);
  }
  Outcome<Formula> outcome = analyse(expression, entity, database);
  if (const auto* formula = std::get_if<Formula>(&outcome)) expressions_[&expression] = *formula;
  return outcome;
}

Outcome<Formula> Fragments::analyse(const lens::Expression& expression, lens::EntityId entity,
                                    Database& database) const {
  auto outcome = database.inspect(lens_, expression_sql(lens_, expression, entity));
  if (auto* failure = std::get_if<NonAnswer>(&outcome)) return std::move(*failure);
  Select select = *std::get<0>(outcome)->select;
  name_roles(lens_, select);
  Node value = select.blocks[0].outputs[0];
  align(value);
  return row_formula(select, value);
}

Outcome<Formula> Fragments::of_derived(const lens::Metric& metric, Database& database) {
  if (const auto known = derived_.find(&metric); known != derived_.end()) return known->second;
  std::string sql = "SELECT " + metric.formula[0];
  for (std::size_t i = 0; i < metric.operands.size(); ++i) {
    sql += "(max(" + std::to_string(i) + ".0))" + metric.formula[i + 1];
  }
  auto outcome = database.inspect(lens_, sql);
  if (auto* failure = std::get_if<NonAnswer>(&outcome)) {
    if (failure->reason == "timeout") return std::move(*failure);
    return derived_[&metric] = {};
  }
  return derived_[&metric] = figures_of(lens_, *std::get<0>(outcome)->select).at(0);
}

}  // namespace dst::guard
