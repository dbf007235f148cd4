// Turns the conditions and links of one Frame into filters.
#pragma once

#include <optional>
#include <vector>

#include "read/filters.h"
#include "read/scopes.h"
#include "read/tests.h"

namespace dst::read {

using Filters = std::vector<Filter>;

constexpr int idle_thing_cost = 4;

struct Test {
  Filter filter;
  const Node* node = nullptr;  // Null for what a link inside the link gave.

  [[nodiscard]] bool both() const { return node != nullptr && asks_for_both(*node); }
  [[nodiscard]] bool but_not() const {
    return node != nullptr && node->meaning == Meaning::but_not;
  }
};

using Tests = std::vector<Test>;

inline void append(Filters& filters, const Filters& more) {
  filters.insert(filters.end(), more.begin(), more.end());
}

inline Filters filters_of(const Tests& tests) {
  Filters filters;
  for (const Test& test : tests) filters.push_back(test.filter);
  return filters;
}

// "X in 2023 and Y in 2024" is two pairs, not every mix of them.
void refuse_pairs(const Binder& binder, const Tests& tests);

class Narrower {
 public:
  Narrower(Binder& binder, const Frame& frame, EntityId root, const InnerBinder& bind_inner);
  Narrowing narrow(const std::function<bool(const Node&)>& chosen);

 private:
  // scopes.cpp
  Test test(const Placed& condition, Near near);
  Filter of_anchor(const Placed& condition, Filter filter, EntityId rows);
  void check_reach(const Filter& filter, EntityId described);
  void check_origin(const Placed& condition, const Filter& filter);
  void follow_anchor(Filter& filter, const Field& anchor);
  Filters context(const Placed& noun);
  std::optional<Field> pivot_for(EntityId owner, Field target);
  [[nodiscard]] Field field_tested(const Filter& filter) const;
  void remember_time(const Field& pivot);

  // links.cpp
  std::optional<Field> named_pivot(const Scope& scope, EntityId owner);
  [[nodiscard]] const Node* speaks_of_other_rows(std::size_t scope, const Filter& filter) const;
  Tests tests_in(std::size_t index, const Near& near, std::optional<EntityId> role);
  Filters values_with_each(const Filter& alternatives);
  Filters values_linked(std::size_t index);
  Filters apply(std::size_t index, EntityId base, bool is_negated);
  Filters take_own(Tests& tests, const Field& pivot, EntityId owner);
  void take_loose(Tests& tests, const Field& pivot, const Scope& scope);
  bool can_share_rows(const Field& pivot, const Tests& tests);
  Filters on_shared_rows(const Field& pivot, const Tests& tests);
  static Filters link(const Field& pivot, const Tests& tests, bool is_negated);

  // links_on_one_row.cpp
  void check_object(const Scope& scope, EntityId owner, const Tests& tests) const;
  Filters unlinked(const Scope& scope, EntityId owner, const Tests& tests);
  void follow_verb(Filter& filter, const Scope& scope, EntityId owner);
  [[nodiscard]] bool names_event(const Node* verb) const;
  [[nodiscard]] EntityId far_end(const Scope& scope, EntityId owner) const;

  Binder& binder_;
  const Frame& frame_;
  EntityId root_;
  const InnerBinder& bind_inner_;
  const Node* listed_noun_ = nullptr;  // Where the question is about an attribute's values.
  Tests loose_;
  std::vector<EntityId> branches_;  // First steps from the root whose rows plain filters speak of.
  Narrowing result_;
};

}  // namespace dst::read
