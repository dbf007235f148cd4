#include "query/pinned.h"

#include <algorithm>

#include "base/lists.h"
#include "query/expressions.h"
#include "query/fields.h"
#include "query/stop.h"

namespace dst::query {
namespace {

bool is_member(const Field* field, lens::MemberRef pinned) {
  return field != nullptr && field->entity == pinned.entity && field->member == pinned.member &&
         field->grain == Grain::none;
}

bool is_fixed(const std::vector<Test>& tests, lens::MemberRef pinned) {
  return std::ranges::any_of(conjuncts(tests), [&](const Test& test) {
    if (const auto* one_of = test.as<OneOf>()) {
      return one_of->values.size() == 1 && is_member(&one_of->field, pinned);
    }
    const auto* compare = test.as<Compare>();
    return compare != nullptr && compare->op == Comparison::equal &&
           compare->right.as<Constant>() != nullptr && is_member(compare->left.as<Field>(), pinned);
  });
}

bool is_defined(const lens::Lens& lens, const Measure& measure, lens::MemberRef pinned) {
  const auto columns = columns_read(lens.member(pinned).sql, pinned.entity);
  const auto reads_it = [&](const lens::Expression* filter) {
    const std::vector<std::string> read = columns_read(*filter, pinned.entity);
    return std::ranges::find_first_of(read, columns) != read.end();
  };
  // Which values there are can be counted without fixing one.
  const bool is_of_it = measure.ignores_repeats() && measure.sql != nullptr &&
                        columns_read(*measure.sql, pinned.entity) == columns;
  return is_of_it || measure.has_currency || std::ranges::any_of(measure.filters, reads_it);
}

std::vector<lens::MemberRef> pinned_members(const lens::Lens& lens, const Measure& measure) {
  std::vector<EntityId> entities;
  if (measure.sql != nullptr) entities = entities_read(*measure.sql);
  for (const Field& field : measure.value ? fields_read(*measure.value) : std::vector<Field>()) {
    if (field.entity) add_once(entities, *field.entity);
  }
  add_once(entities, measure.entity);
  std::vector<lens::MemberRef> members;
  for (const EntityId entity : entities) {
    for (const lens::MemberId id : lens.entities[entity].pinned) members.push_back({entity, id});
  }
  return members;
}

// `apart` are the keys whose groups nothing above the formula mixes again.
void require_apart(const lens::Lens& lens, const Query& query, const Measures& measures,
                   const Formula& formula, std::vector<std::size_t> apart) {
  const auto keep_only = [&](const std::vector<std::size_t>& kept) {
    std::erase_if(apart, [&](std::size_t key) { return std::ranges::count(kept, key) == 0; });
  };
  if (formula.kind == Formula::Kind::across) keep_only(formula.source->as<Across>()->within);
  for (const Formula& operand : formula.operands) {
    require_apart(lens, query, measures, operand, apart);
  }
  if (formula.kind != Formula::Kind::measure) return;

  const Measure& measure = measures.all()[formula.index];
  const std::vector<std::size_t> in_force = keys_in_force(query, measure);
  keep_only(in_force);
  if (measure.summary != nullptr) {
    if (measure.counts()) return;
    const Query breakdown = breakdown_of(query, measure);
    const Measures inner(lens, breakdown);
    for (std::size_t& key : apart) key = std::ranges::find(in_force, key) - in_force.begin();
    return require_apart(lens, breakdown, inner, inner.formulas()[*measure.summary->figure], apart);
  }
  for (const lens::MemberRef pinned : pinned_members(lens, measure)) {
    const auto parts_it = [&](std::size_t key) {
      const auto* field = query.keys[key].value.as<Field>();
      return is_member(field, pinned) ||
             (field != nullptr && field->entity == pinned.entity && identifies_row(lens, *field));
    };
    if (is_fixed(query.where, pinned) || is_fixed(measure.tests, pinned) ||
        is_fixed(measure.moved_tests, pinned) || std::ranges::any_of(apart, parts_it) ||
        is_defined(lens, measure, pinned)) {
      continue;
    }
    const std::string& name = lens.member(pinned).name;
    ask_which(name,
              "Figures of " + spoken(lens.entities[pinned.entity].name) +
                  " cannot be added across " + spoken(name) + ". Name one " + spoken(name) +
                  ", or ask for each.",
              {"by " + spoken(name)});
  }
}

}  // namespace

void require_pinned(const lens::Lens& lens, const Query& query, const Measures& measures) {
  for (const Formula& formula : measures.formulas()) {
    require_apart(lens, query, measures, formula, keys_in_force(query, {}));
  }
}

}  // namespace dst::query
