// "How old?", "where?": questions that name no column, and leave their first words to say which.
#include <algorithm>

#include "base/lists.h"
#include "base/strings.h"
#include "read/build/figures.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

// The subject's own member with one of the names, else that of the one row that it stands for.
void attribute(Build& build, const Label& names) {
  if (!build.subject.entity) return;
  const EntityId subject = *build.subject.entity;
  if (const std::optional<Field> own = member_called(build, subject, names))
    return build.give(Rows{*own});
  if (build.lens.entities[subject].display) return;
  std::vector<Field> fields;
  for (const lens::Join& join : build.lens.joins) {
    const std::optional<Field> field = join.left == subject && join.right_is_one
                                           ? member_called(build, join.right, names)
                                           : std::nullopt;
    if (field) add_once(fields, *field);
  }
  for (const auto& [field, strain] : nearest(build, fields)) build.give(Rows{field}, strain + 2);
}

// "... on average"
void averaged(Build& build, const Ask& list) {
  const Field* column = list.columns.size() == 1 ? list.columns[0].as<Field>() : nullptr;
  if (column == nullptr || list.topic.empty() || !list.figures.empty() || !list.order.empty() ||
      !is_measure(build, *column) || !list.topic[0].scope.ranking.empty() || !is_empty(list.scope))
    return;
  const Rows& rows = list.topic[0];
  const bool is_each = rows.quantity == Rows::Quantity::each;
  const Scope scope = is_each ? Scope{.groups = {rows}} : rows.scope;
  for (const auto& [said, strain] : carried(build, scope, {rows.field.entity}, *column->entity))
    give_figure(build, aggregate_of({*column, said}, query::Function::average), strain);
}

// "the number of credits", where each row holds that number.
void amounts(Build& build, const Rows& column) {
  if (column.plural && is_measure(build, column.field)) build.give(column);
}

}  // namespace

Constructors gauge_constructors() {
  return {{"attribute", attribute}, {"averaged", averaged}, {"amounts", amounts}};
}

}  // namespace dst::read
