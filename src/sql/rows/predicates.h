// The tests that hold no other test, as SQL on rows that are already joined.
#pragma once

#include <string>

#include "sql/rows/fields.h"

namespace dst::sql {

// The result binds at least as tightly as AND.
std::string predicate_sql(Scope& scope, const Origin& origin, const Test& test);

}  // namespace dst::sql
