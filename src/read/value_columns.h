// Which columns hold a value, and which of them a question means.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "base/lists.h"
#include "read/binder.h"

namespace dst::read {

using Items = std::vector<const Node*>;
using Fields = std::vector<Field>;

bool is_display(const Binder& binder, const Field& field);

// A role is a second name for the same table, and so holds the same values.
bool holds(const Binder& binder, const Field& field, const StoredValue& value);

bool holds(const Binder& binder, const Field& field, const Node& item);

Fields columns_holding(const Binder& binder, const Items& items);

Field display_of(const Binder& binder, Field entity);

// For values with no column named.
Field column_of_bare(Binder& binder, const Node& test, const Items& items, const Near& near);

}  // namespace dst::read
