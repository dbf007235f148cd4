// The calls by which dbt's filters and saved queries name things, in a lens's spelling.
#pragma once

#include <string>
#include <string_view>

#include "lens/import/manifest.h"

namespace dst::lens::dbt {

struct Reference {
  std::string name;  // "customer.country", "time:month", or a metric's.
  std::string per;   // For a metric in a filter.
  bool descending = false;
};

// Both throw Unfit. `grains` are the names that may end a dunder name, as "month" does.

// Of one call, such as Dimension('order__status'), or of a name alone.
Reference read_reference(std::string_view call, const Names& grains);

// The SQL, with each {{ call }} as a {slot}.
std::string with_slots(std::string_view written, const Names& grains);

}  // namespace dst::lens::dbt
