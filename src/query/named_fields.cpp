#include "query/named_fields.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "lens/links/named_paths.h"
#include "lens/names.h"
#include "query/stop.h"

namespace dst::query {
namespace {

Field field_of(const lens::NamedMember& named) {
  Field field{named.member.entity, named.member.member, Grain::none, named.stops};
  if (!field.via.empty()) field.via.pop_back();
  return field;
}

const lens::Member& member_at(const lens::Lens& lens, const Field& field) {
  return lens.member({field.entity.value(), field.member.value()});
}

bool is_own(const Field& field, EntityId origin) {
  return field.entity == origin && field.via.empty();
}

// `fields` has one for each origin. Where they are one key, those that hold it use their own.
std::optional<Field> as_one_key(const lens::Lens& lens, const std::vector<Field>& fields,
                                const std::vector<EntityId>& origins) {
  std::vector<Field> afar;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!member_at(lens, fields[i]).shared) return std::nullopt;
    if (!is_own(fields[i], origins[i])) add_once(afar, fields[i]);
  }
  if (afar.size() > 1) return std::nullopt;
  Field key = afar.empty() ? fields.front() : afar.front();
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] != key && is_own(fields[i], origins[i]) && origins[i] != key.entity) {
      key.held_by.push_back(origins[i]);
    }
  }
  return key;
}

void add_entities_once(const lens::Lens& lens, Metric at, std::set<Metric>& seen,
                       std::vector<EntityId>& entities) {
  check_interrupts();
  if (!seen.insert(at).second) return;
  const lens::Metric& metric = lens.metric(at);
  if (metric.operands.empty()) add_once(entities, at.entity);
  const bool is_conversion = metric.kind == lens::Metric::Kind::conversion;
  for (std::size_t i = is_conversion ? 1 : 0; i < metric.operands.size(); ++i) {
    add_entities_once(lens, metric.operands[i], seen, entities);
  }
}

Value slot_value(const lens::Lens& lens, const lens::Condition::Slot& slot, EntityId entity) {
  if (slot.path.empty()) return {Field{.grain = slot.grain}};
  std::vector<EntityId> starts;
  if (slot.metric) add_measured_entities(lens, *slot.metric, starts);
  std::vector<Field> fields =
      named_fields(lens, slot.path, slot.metric ? starts : std::vector{entity});
  std::optional<Field> field;
  if (fields.size() == 1) field = std::move(fields.front());
  if (field && slot.metric) field = held_by_each(lens, *field, {entity}, starts);
  if (!field) cannot_express("a filter of its metric has no one way to " + spoken(slot.path));
  if (slot.metric) return {Per{{*field}, Value{*slot.metric}, true}};
  field->grain = slot.grain;
  return {*field};
}

}  // namespace

std::vector<Field> named_fields(const lens::Lens& lens, std::string_view path,
                                const std::vector<EntityId>& origins) {
  std::vector<Field> each;
  std::vector<Field> distinct;
  for (const EntityId origin : origins) {
    const std::vector<lens::NamedMember> found = lens::follow_names(lens, origin, path);
    if (found.empty()) return {};
    for (const lens::NamedMember& named : found) {
      add_once(distinct, each.emplace_back(field_of(named)));
    }
  }
  if (distinct.size() == 1 || each.size() > origins.size() || each.empty()) return distinct;
  const std::optional<Field> key = as_one_key(lens, each, origins);
  return key ? std::vector{*key} : distinct;
}

std::optional<Field> held_by_each(const lens::Lens& lens, Field key,
                                  const std::vector<EntityId>& holders,
                                  const std::vector<EntityId>& measured) {
  const lens::Member& member = member_at(lens, key);
  for (const EntityId holder : holders) {
    if (is_own(key, holder) || lens::contains(key.held_by, holder)) continue;
    const std::vector<lens::Member>& members = lens.entities[holder].members;
    const auto own = lens::find_named(members, member.name);
    if (!own || !member.shared || !members[*own].shared || lens::contains(measured, holder)) {
      return std::nullopt;
    }
    key.held_by.push_back(holder);
  }
  return key;
}

void add_measured_entities(const lens::Lens& lens, Metric metric, std::vector<EntityId>& entities) {
  std::set<Metric> seen;
  add_entities_once(lens, metric, seen, entities);
}

Test stated_test(const lens::Lens& lens, const lens::Condition& condition, EntityId entity) {
  Stated stated{&condition};
  for (const lens::Condition::Slot& slot : condition.slots) {
    stated.values.push_back(slot_value(lens, slot, entity));
  }
  return {std::move(stated)};
}

}  // namespace dst::query
