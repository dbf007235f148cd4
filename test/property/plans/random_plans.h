// Seeded random Plans of every kind.
#pragma once

#include "random_filters.h"

namespace dst::property {

class RandomPlans : RandomFilters {
 public:
  using RandomFilters::RandomFilters;

  // Only Plans that a question can lead to.
  plan::Plan next_askable();

 private:
  plan::Measure measure();
  plan::Field group(bool dated);
  bool is_dated(const plan::Plan& plan);
  [[nodiscard]] bool is_exact(const plan::Measure& measure) const;
  void add_filters(plan::Plan& plan, EntityId root, bool dated);
  void add_ranking(plan::Plan& plan);
  void add_derived(plan::Plan& plan, bool dated);
  bool is_askable(const plan::Plan& plan);
  bool is_askable_link(const plan::Plan& plan, const plan::Filter& link);
  plan::Plan list();
  plan::Plan fewest();
  plan::Plan aggregate();
  plan::Plan next();
};

}  // namespace dst::property
