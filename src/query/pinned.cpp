#include "query/pinned.h"

#include <algorithm>

#include "base/lists.h"
#include "lens/links/paths.h"
#include "query/expressions.h"
#include "query/fields.h"
#include "query/stop.h"

namespace dst::query {
namespace {

// The entity whose row the member alone picks, as a currency's code does; with the member there.
std::optional<Field> referent(const lens::Lens& lens, lens::MemberRef pinned) {
  for (const lens::Join& join : lens.joins) {
    if (join.left != pinned.entity || !join.right_is_one ||
        join.left_columns != std::vector{lens.member(pinned).column}) {
      continue;
    }
    const std::vector<lens::Member>& members = lens.entities[join.right].members;
    const auto found = std::ranges::find(members, join.right_columns[0], &lens::Member::column);
    if (found != members.end()) return Field{join.right, found - members.begin()};
  }
  return std::nullopt;
}

// Whether rows that agree in the field agree in the pinned member.
bool settles(const lens::Lens& lens, const Field* field, lens::MemberRef pinned) {
  if (field == nullptr || field->grain != Grain::none) return false;
  const auto is_or_picks = [&](const Field& one) {
    return field->entity == one.entity &&
           (field->member == one.member || identifies_row(lens, *field));
  };
  const std::optional<Field> linked = referent(lens, pinned);
  return is_or_picks({pinned.entity, pinned.member}) || (linked && is_or_picks(*linked));
}

bool is_fixed(const lens::Lens& lens, const std::vector<Test>& tests, lens::MemberRef pinned) {
  // An entity alone is compared by its name, which namesakes share.
  const auto fixes = [&](const Field* field) {
    return settles(lens, field, pinned) && field->member;
  };
  return std::ranges::any_of(conjuncts(tests), [&](const Test& test) {
    if (const auto* one_of = test.as<OneOf>()) {
      return one_of->values.size() == 1 && fixes(&one_of->field);
    }
    const auto* compare = test.as<Compare>();
    return compare != nullptr && compare->op == Comparison::equal &&
           compare->right.as<Constant>() != nullptr && fixes(compare->left.as<Field>());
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

// Those that hold the units of what the measure reads. A count has no unit.
std::vector<lens::MemberRef> unit_members(const lens::Lens& lens, const Measure& measure) {
  std::vector<lens::MemberRef> units;
  if (measure.counts()) return units;
  for (const Field& field : measure.value ? fields_read(*measure.value) : std::vector<Field>()) {
    if (!field.entity || !field.member) continue;
    if (const auto unit = lens.member({*field.entity, *field.member}).unit_from)
      add_once(units, *unit);
  }
  if (measure.sql == nullptr) return units;
  for (const EntityId entity : entities_read(*measure.sql)) {
    const std::vector<std::string> read = columns_read(*measure.sql, entity);
    for (const lens::Member& member : lens.entities[entity].members) {
      if (member.unit_from &&
          (&member.sql == measure.sql || std::ranges::count(read, member.column) > 0)) {
        add_once(units, *member.unit_from);
      }
    }
  }
  return units;
}

std::vector<lens::MemberRef> pinned_members(const lens::Lens& lens, const Measure& measure) {
  std::vector<EntityId> entities;
  if (measure.sql != nullptr) entities = entities_read(*measure.sql);
  for (const Field& field : measure.value ? fields_read(*measure.value) : std::vector<Field>()) {
    if (field.entity) add_once(entities, *field.entity);
  }
  add_once(entities, measure.entity);
  std::vector<lens::MemberRef> members = unit_members(lens, measure);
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
      return settles(lens, field, pinned) ||
             (field != nullptr && field->entity == measure.entity && identifies_row(lens, *field) &&
              !lens::nearest_paths_to_one(lens, measure.entity, pinned.entity).empty());
    };
    if (is_fixed(lens, query.where, pinned) || is_fixed(lens, measure.tests, pinned) ||
        is_fixed(lens, measure.moved_tests, pinned) || std::ranges::any_of(apart, parts_it) ||
        is_defined(lens, measure, pinned)) {
      continue;
    }
    const std::string& name = lens.member(pinned).name;
    const bool is_unit =
        std::ranges::count(lens.entities[pinned.entity].pinned, pinned.member) == 0;
    ask_which(name,
              "Figures of " + spoken(lens.entities[is_unit ? measure.entity : pinned.entity].name) +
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
