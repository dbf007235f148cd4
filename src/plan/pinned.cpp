#include "plan/pinned.h"

#include <algorithm>

#include "plan/conditions.h"
#include "plan/expressions.h"
#include "plan/fields.h"

namespace dst::plan {
namespace {

bool is_member(const Field& field, const Field& pinned) {
  return field.entity == pinned.entity && field.member == pinned.member;
}

bool is_filtered(const Plan& plan, const Field& pinned) {
  return std::ranges::any_of(flatten(plan.filters), [&](const Filter& filter) {
    const bool equals = filter.kind == Filter::Kind::one_of ||
                        (filter.kind == Filter::Kind::compare && filter.op == Comparison::equal);
    return equals && filter.values.size() == 1 && is_member(filter.field, pinned);
  });
}

// A share of the total, and a mean over groups, would mix the groups again.
bool is_grouped(const Context& context, const Plan& plan, const Field& pinned) {
  if (plan.derived.kind == Derived::Kind::share && plan.derived.part.empty()) return false;
  const bool mixes = plan.rollup && plan.rollup->kind != Rollup::Kind::count;
  const std::size_t apart = mixes ? plan.rollup->kept_groups : plan.groups.size();
  for (std::size_t i = 0; i < apart; ++i) {
    const Field& group = plan.groups[i];
    if (group.entity != pinned.entity) continue;
    if (identifies_row(context, group)) return true;
    if (is_member(group, pinned) && group.bucket == Bucket::none) return true;
  }
  return false;
}

bool is_defined(const Context& context, const Aggregate& aggregate, const Field& pinned) {
  const EntityId entity = *pinned.entity;
  const auto columns = columns_read(context.entity(entity).members[*pinned.member].sql, entity);
  const auto reads_it = [&](const lens::Expression* filter) {
    const std::vector<std::string> read = columns_read(*filter, entity);
    return std::ranges::find_first_of(read, columns) != read.end();
  };
  // Which values there are can be counted without fixing one.
  const bool is_of_it = aggregate.ignores_repeats() && aggregate.value != nullptr &&
                        columns_read(*aggregate.value, entity) == columns;
  return is_of_it || aggregate.has_currency || std::ranges::any_of(aggregate.filters, reads_it);
}

}  // namespace

void require_pinned(const Context& context, const Plan& plan,
                    const std::vector<Aggregate>& aggregates) {
  for (const Aggregate& aggregate : aggregates) {
    std::vector<EntityId> entities;
    if (aggregate.value != nullptr) entities = entities_read(*aggregate.value);
    add_once(entities, aggregate.entity);
    for (const EntityId entity : entities) {
      for (const lens::MemberId member : context.entity(entity).pinned) {
        const Field pinned{entity, member};
        if (is_filtered(plan, pinned) || is_grouped(context, plan, pinned) ||
            is_defined(context, aggregate, pinned)) {
          continue;
        }
        const std::string& name = context.entity(entity).members[member].name;
        ask_which(name,
                  "Figures of " + context.name_of(entity) + " cannot be added across " +
                      spoken(name) + ". Name one " + spoken(name) + ", or ask for each.",
                  {"by " + spoken(name)});
      }
    }
  }
}

}  // namespace dst::plan
