// The values of one field, read live as the caller, for dst_values.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "answer/readable.h"
#include "base/database.h"
#include "calendar/calendar.h"
#include "lens/lens.h"

namespace dst::answer {

struct ValuesWanted {
  std::string field;   // As a request spells it.
  std::string search;  // Empty for all values.
  std::size_t max_rows = 0;
  calendar::Date today;
};

struct FieldValues {
  std::vector<std::string> values;  // Distinct, sorted and never NULL.
  bool is_cut = false;
};

// Throws an Error for a name that is not just one field, and for a read that is denied or fails.
FieldValues field_values(const lens::Lens& lens, const ValuesWanted& wanted, Database& database,
                         const MayRead& may_read);

}  // namespace dst::answer
