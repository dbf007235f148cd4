// Tests against stored values and literals: which column is meant, and which of its values.
#pragma once

#include "read/binder.h"

namespace dst::read {

// A `valued` or `named` test, leaving its negation to the caller.
Filter value_test(Binder& binder, const Node& test, const Near& near);

// "contains", "starts with", "ends with".
Filter text_test(Binder& binder, const Node& test, const Near& near);

}  // namespace dst::read
