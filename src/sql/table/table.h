// A whole Query as rows: its figures or its list, then `having`, `top` and `limit`.
#pragma once

#include "sql/result.h"

namespace dst::sql {

// The Query must be valid.
Result write_sorted_rows(Context& context, const Query& asked);

}  // namespace dst::sql
