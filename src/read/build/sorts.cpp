// The order of a result, and where it is cut.
#include <algorithm>

#include "base/lists.h"
#include "query/measures.h"
#include "read/build/words.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using DegreeKind = Degree::Kind;

// What a sort or a ranking of the result goes by.
std::optional<Ranking> ranking_by(Build& build, Degree degree, const Shared& key) {
  if (const auto* exact = key.as<Exact>()) return Ranking{degree, exact->value};
  if (const auto* ask = key.as<Ask>()) {
    // A breakdown is the question's, and would be lost here.
    const bool is_unfit = !ask->figures.empty() &&
                          (ask->figures[0].is_guessed || !ask->figures[0].scope.groups.empty());
    return is_unfit ? std::nullopt : std::optional(Ranking{degree, std::nullopt, ask->figures});
  }
  const auto* column = key.as<Rows>();
  if (column != nullptr && !is_empty(column->scope) && column->field.member &&
      column->field.entity == build.subject.entity &&
      !build.lens.entities[*column->field.entity].role_of)
    return std::nullopt;
  if (column != nullptr) {
    // The oldest has the earliest date.
    if (degree.names == "age" && column->field.member &&
        member_called(build, *column->field.entity, "age") !=
            Field{column->field.entity, column->field.member})
      degree.descending = !degree.descending;
    return Ranking{degree, Value{column->field}};
  }
  if (degree.names.empty() && degree.kind != DegreeKind::time) return Ranking{degree};
  const std::optional<EntityId> entity = build.subject.entity;
  const std::optional<Field> field = !entity ? std::nullopt
                                     : degree.names.empty()
                                         ? own_date(build, *entity)
                                         : member_called(build, *entity, degree.names);
  return field ? std::optional(Ranking{degree, Value{*field}}) : std::nullopt;
}

void cut_at(Build& build, const Degree& degree, const Shared& key) {
  if (degree.kind > DegreeKind::quantity && degree.kind != DegreeKind::time) return;
  if (!degree.count && !key.held) return;
  if (auto ranking = ranking_by(build, degree, key))
    build.give(Ask{.scope = {.ranking = {*ranking}}});
}

void within(Build& build, const Ask& cut, const Scope& groups) {
  Ask each = cut;
  for (Rows group : groups.groups) {
    group.quantity = Rows::Quantity::within;
    each.scope.groups.push_back(std::move(group));
  }
  if (!cut.scope.ranking.empty() && cut.scope.groups.empty()) build.give(std::move(each));
}

void first_rows(Build& build, const Said& number) {
  const auto count = number->number.value == "0" ? 0 : count_in(*number.span);
  if (count) build.give(Ask{.sketch = {{.limit = count}}});
}

void limited(Build& build, const Ask& ask, const Said& number) {
  Ask few = ask;
  few.sketch.query.limit = count_in(*number.span);
  const Rows& rows = ask.topic.at(0);
  if (!few.sketch.query.limit || number->number.percent || number->number.value.size() == 4 ||
      !rows.plural || !rows.scope.ranking.empty())
    return;
  build.give(std::move(few));
}

void sort(Build& build, const Shared& key, const Degree* way, const Degree* way_after) {
  if (way != nullptr && way_after != nullptr) return;
  const Degree* said = way != nullptr ? way : way_after;
  // With no word for it, figures run downwards and columns upwards.
  const Degree degree = said != nullptr ? *said : Degree{.descending = key.as<Ask>() != nullptr};
  if (auto ranking = ranking_by(build, degree, key))
    build.give(Ask{.order = {*ranking},
                   .wants_figure = key.as<Ask>() != nullptr && key.as<Ask>()->wants_figure});
}

void then(Build& build, const Ask& first, const Ask& next) {
  Ask both = first;
  both.order.push_back(next.order.at(0));
  build.give(std::move(both));
}

void its(Build& build, const Label& column) {
  build.give(Exact{column == "share"    ? query::its_share()
                   : column == "growth" ? query::its_growth()
                                        : query::its_difference()});
}

}  // namespace

Constructors sort_constructors() {
  return {{"cut_at", cut_at},   {"within", within}, {"first_rows", first_rows},
          {"limited", limited}, {"sort", sort},     {"then", then},
          {"its", its}};
}

}  // namespace dst::read
