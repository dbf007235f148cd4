// Seeded choices among a lens's entities, members and stored values.
#pragma once

#include <functional>
#include <vector>

#include "../dice.h"
#include "../tables.h"
#include "plan/plan.h"

namespace dst::property {

class RandomFilters : protected Dice {
 public:
  RandomFilters(Tables& tables, unsigned seed) : Dice(seed), tables_(tables), lens_(tables.lens) {}

 protected:
  EntityId entity() { return below(lens_.entities.size()); }
  EntityId entity_or_parent(EntityId of);

  // Of any entity, or of one. Empty where there is none.
  std::vector<plan::Field> dimensions(std::optional<EntityId> of = {}) const;
  std::vector<plan::Field> amounts(std::optional<EntityId> of = {}) const;

  plan::Comparison inequality();
  calendar::Period period();
  plan::Filter value_filter(const plan::Field& dimension);

  // `dated` allows periods on the time of whatever is measured.
  plan::Filter filter(EntityId root, bool dated);

  Tables& tables_;
  const lens::Lens& lens_;

 private:
  std::vector<plan::Field> members(std::optional<EntityId> of,
                                   const std::function<bool(const lens::Member&)>& test) const;
  std::string stored_value(const plan::Field& field);
  plan::Filter pattern(const plan::Field& dimension);
  plan::Filter plain_filter();
  plan::Filter either(EntityId root);
  plan::Filter link(EntityId root);
  plan::Filter among_the_top();
};

}  // namespace dst::property
