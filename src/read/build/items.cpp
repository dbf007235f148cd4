// The columns and figures that a question names, side by side.
#include <algorithm>

#include "base/lists.h"
#include "language/en/traits.h"
#include "read/build/asks.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

constexpr int lopsided_strain = 8;

void column(Build& build, const Rows& rows) {
  const auto plays =
      rows.field.entity ? query::plays_role(build.lens, *rows.field.entity) : std::nullopt;
  if (!rows.scope.tests.empty() && rows.scope.tests != Tests{plays.value_or(Test{})}) return;
  Ask ask{.columns = {{rows.field}}, .distinct = rows.distinct, .is_plural = rows.plural};
  if (rows.is_generic) ask.ownerless = {*rows.field.entity};
  ask.has_bare_rows = rows.field.entity && !rows.field.member;
  if (rows.owner) ask.topic = {{{rows.owner}}};
  if (!rows.field.entity || rows.field.member || !build.subject.entity)
    return build.give(std::move(ask));
  for (const auto& [field, strain] : nearest(build, {rows.field})) {
    ask.columns = {{field}};
    build.give(ask, strain);
  }
}

void worked_column(Build& build, const Exact& exact) { build.give(Ask{.columns = {exact.value}}); }

// "customer first and last names" gives each its owner.
void columns_of(Build& build, const Rows& owner, const Rows& first, const Rows& second,
                const Rows* third) {
  Ask ask;
  if (!owner.scope.tests.empty() ||
      (build.subject.entity && !reaches_one(build, *build.subject.entity, *owner.field.entity)))
    return;
  for (const Rows* one : {&first, &second, third}) {
    if (one != nullptr && one->field.entity != owner.field.entity) return;
    if (one != nullptr) ask.columns.push_back({one->field});
  }
  build.give(std::move(ask));
}

// "the buyer and seller cities"
void column_of_both(Build& build, const Rows& first, const Rows& second, const Said& name) {
  Ask ask;
  for (const Rows* owner : {&first, &second}) {
    const std::optional<Field> column = member_called(build, *owner->field.entity, name->typed);
    if (!column || (owner->plural && owner == &first)) return;
    ask.columns.push_back({*column});
  }
  build.give(std::move(ask), -1);
}

void theirs(Build& build, const Ask& items) {
  Ask owned = items;
  owned.has_bare_rows = false;
  build.give(std::move(owned));
}

void after_its(Build& build, Ask item) {
  item.needs_owner = true;
  build.give(std::move(item));
}

void details(Build& build, const Rows* whose) {
  if (whose == nullptr || whose->field.entity == build.subject.entity)
    build.give(Ask{.shows_details = true});
}

void its_figure(Build& build) { build.give(Ask{.wants_figure = true}); }

void beside(Build& build, const Ask& first, const Ask& rest, const Label*) {
  Ask both = first;
  add_items(both, rest);
  // After a figure, "and orders" is their number.
  if ((both.has_bare_count && !both.columns.empty()) ||
      (!first.figures.empty() && rest.has_bare_rows && rest.is_plural))
    return;
  // Before a figure, rows that have names are its breakdown.
  if (first.has_bare_count && has_names(build.lens.entities[first.figures[0].entity]))
    build.extra_strain += 4;
  // Rows beside their own figures are one more figure, and no breakdown.
  for (const Value& column : both.columns) {
    if (!both.figures.empty() && column == Value{Field{both.figures[0].entity}} &&
        build.lens.entities[both.figures[0].entity].time)
      build.extra_strain += 4;
  }
  if (both.topic.empty()) both.topic = rest.topic;
  if (both.figures.size() < first.figures.size() + rest.figures.size()) return;
  int strain = 0;
  if (!first.figures.empty() && !rest.figures.empty()) {
    // In "A and B in 2024", the year is of both, unless they would then be the same.
    const Figure& last = rest.figures.back();
    if (last.is_narrowed && !first.figures[0].is_narrowed && last.value != first.figures[0].value)
      strain += lopsided_strain;
  }
  // "the average age and number of new members" is of the new members.
  if (first.figures.size() == 1 && rest.figures.size() == 1 &&
      first.figures[0].value.as<query::Aggregate>() && !first.figures[0].counted &&
      is_empty(first.figures[0].scope) && rest.figures[0].counted == Field{first.figures[0].entity})
    both.figures[0].scope.tests = rest.figures[0].scope.tests;
  // In "the number of A and B", B is counted too.
  if (!first.figures.empty() && first.figures.back().counted && !first.figures.back().is_narrowed &&
      rest.figures.empty() && rest.is_plural)
    strain += 4;
  // In "A by B and C", C is a second breakdown.
  if (!first.figures.empty() && !rest.columns.empty() &&
      std::ranges::any_of(first.figures.back().scope.groups, &Rows::is_by))
    strain += lopsided_strain;
  const std::optional<EntityId> ours = root_of(first);
  const std::optional<EntityId> theirs = root_of(rest);
  if (!build.subject.entity && ours && theirs && !both.has_bare_count) {
    const std::optional<int> apart = link_strain(build, *ours, *theirs);
    if (!apart && (first.figures.empty() || rest.figures.empty())) return;
    const int most =
        first.figures.empty() || rest.figures.empty() ? std::numeric_limits<int>::max() : 4;
    strain += std::min({apart.value_or(4), link_strain(build, *theirs, *ours).value_or(4), most});
  }
  // In "Acme revenue and hours", the name is of both. Any other word may be.
  if (first.figures.size() == 1 && !first.figures[0].is_narrowed &&
      first.figures[0].scope.tests.size() == 1 && !rest.figures.empty() &&
      rest.figures[0].scope.tests.empty() && rest.figures[0].value != first.figures[0].value &&
      !first.figures[0].counted) {
    if (const auto* values = first.figures[0].scope.tests[0].as<query::OneOf>()) {
      Ask shared = both;
      shared.scope.tests = std::exchange(shared.figures[0].scope.tests, {});
      build.give(std::move(shared), strain);
      if (is_display(build, values->field)) return;
    }
  }
  build.give(std::move(both), strain);
}

}  // namespace

Constructors item_constructors() {
  return {{"column", column},         {"column", worked_column},
          {"columns_of", columns_of}, {"column_of_both", column_of_both},
          {"details", details},       {"theirs", theirs},
          {"after_its", after_its},   {"its_figure", its_figure},
          {"beside", beside}};
}

}  // namespace dst::read
