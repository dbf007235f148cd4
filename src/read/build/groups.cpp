// Breakdowns.
#include <algorithm>

#include "base/lists.h"
#include "read/meaning/links.h"

namespace dst::read {
namespace {

using Quantity = Rows::Quantity;

void group(Build& build, const Rows& rows) {
  if (rows.named || rows.quantity != Quantity::some) return;
  // "between web and app orders" parts the two kinds, and not the orders.
  if (const auto* kinds = rows.scope.cases.empty() || rows.scope.cases[0].tests.empty()
                              ? nullptr
                              : rows.scope.cases[0].tests[0].as<query::OneOf>();
      kinds != nullptr && rows.plural && !rows.field.member &&
      kinds->field.entity == rows.field.entity) {
    Rows column{.field = kinds->field, .scope = rows.scope};
    return group(build, column);
  }
  Rows each = rows;
  each.quantity = Quantity::each;
  // "by business customers" is one figure for them all.
  const auto plays =
      rows.field.entity ? query::plays_role(build.lens, *rows.field.entity) : std::nullopt;
  if (plays) std::erase(each.scope.tests, *plays);
  const auto is_of_another = [&](const Test& test) {
    return test.as<query::OneOf>() && test.as<query::OneOf>()->field.entity != rows.field.entity;
  };
  const bool has_own_days =
      std::ranges::any_of(each.scope.days, [](const Days& days) { return days.time.has_value(); });
  const bool is_narrowed =
      ((!each.scope.tests.empty() || has_own_days) && rows.plural && !rows.field.member) ||
      (rows.field.member && rows.is_narrowed &&
       std::ranges::any_of(each.scope.tests, is_of_another));
  // A period or another breakdown that follows it is of the figure.
  Scope said{.groups = std::exchange(each.scope.groups, {})};
  if (!has_own_days && each.scope.ranking.empty()) said.days = std::exchange(each.scope.days, {});
  said.groups.insert(said.groups.begin(), std::move(each));
  build.give(std::move(said), is_narrowed ? 4 : 0);
}

void grouped(Build& build, const Scope& groups, const Label& how) {
  Scope marked = groups;
  for (Rows& rows : marked.groups) {
    if (rows.quantity != Quantity::each) continue;
    rows.is_by = how == "by";
    if (!rows.is_by) rows.quantity = how == "per" ? Quantity::per : Quantity::within;
    if (how == "per") break;
  }
  build.give(std::move(marked));
}

void every_one(Build& build, const Rows& rows) {
  Rows marked = rows;
  marked.is_every = true;
  build.give(std::move(marked));
}

void every_group(Build& build, const Scope& groups) {
  Scope marked = groups;
  for (Rows& rows : marked.groups) rows.is_every = true;
  build.give(std::move(marked));
}

}  // namespace

Constructors group_constructors() {
  return {{"group", group},
          {"grouped", grouped},
          {"with_every", every_one},
          {"with_every", every_group}};
}

}  // namespace dst::read
