// Small makers and walkers of filter trees.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "plan/plan.h"

namespace dst::read {

// `all` or `any` of the filters, flattened; a single one stands for itself.
inline plan::Filter combined(plan::Filter::Kind kind, const std::vector<plan::Filter>& filters) {
  plan::Filter whole{.kind = kind};
  for (const plan::Filter& filter : filters) {
    if (filter.kind == kind) {
      whole.children.insert(whole.children.end(), filter.children.begin(), filter.children.end());
    } else {
      whole.children.push_back(filter);
    }
  }
  return whole.children.size() == 1 ? whole.children.front() : whole;
}

inline plan::Filter negated(plan::Filter filter) {
  if (filter.kind == plan::Filter::Kind::negation) return filter.children.front();
  return {.kind = plan::Filter::Kind::negation, .children = {std::move(filter)}};
}

inline plan::Filter linked_to(plan::Field entity, std::vector<plan::Filter> children = {}) {
  return {.kind = plan::Filter::Kind::linked,
          .field = std::move(entity),
          .children = std::move(children)};
}

inline bool is_logical(const plan::Filter& filter) {
  using Kind = plan::Filter::Kind;
  return filter.kind == Kind::all || filter.kind == Kind::any || filter.kind == Kind::negation;
}

// Visits each test under `all`, `any` and `negation`. A link is one test.
template <class Tree, class Visit>
void for_each_test(Tree& filter, const Visit& visit) {
  if (!is_logical(filter)) {
    visit(filter);
    return;
  }
  for (auto& child : filter.children) for_each_test(child, visit);
}

inline const plan::Filter& first_test(const plan::Filter& filter) {
  return is_logical(filter) ? first_test(filter.children.front()) : filter;
}

// Whether two filters are the same kind of test on the same column.
bool same_column(const plan::Filter& left, const plan::Filter& right);

// One filter for each value or period that a filter allows.
std::vector<plan::Filter> each_alternative(const plan::Filter& filter);

// Several values of one column, or several periods, mean any of them.
std::vector<plan::Filter> merged(const std::vector<plan::Filter>& filters);

}  // namespace dst::read
