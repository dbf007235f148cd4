// A whole Query as rows: its figures or its list, then `having`, `top` and `limit`.
#pragma once

#include "sql/result.h"

namespace dst::sql {

// The Query must be valid. The first gives the rows in no order.
Result write_rows(Context& context, const Query& asked);
Result write_sorted_rows(Context& context, const Query& asked);

}  // namespace dst::sql
