// The filters that hold no other filter, as SQL on rows that are already joined.
#pragma once

#include <string>

#include "plan/fields.h"

namespace dst::plan {

// The result binds at least as tightly as AND.
std::string predicate_sql(Scope& scope, const Origin& origin, const Filter& filter);

}  // namespace dst::plan
