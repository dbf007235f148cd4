// Conditions and links as the filters of a Plan.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "read/binder.h"
#include "read/frame.h"

namespace dst::read {

struct Narrowing {
  std::vector<Filter> filters;       // Not yet routed.
  std::optional<Field> linked_time;  // The time of the linked entity that the question names.
};

// Binds a condition that holds a question of its own.
using InnerBinder = std::function<Filter(const Placed& condition)>;

// What the chosen conditions and links say of the rows of `root`.
Narrowing narrow(Binder& binder, const Frame& frame, EntityId root, const InnerBinder& bind_inner,
                 const std::function<bool(const Node&)>& chosen);

// Routes every field in a filter from an entity.
void route_filter(Binder& binder, Filter& filter, EntityId from);

}  // namespace dst::read
