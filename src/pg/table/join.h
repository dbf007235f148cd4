// A lens's table in a FROM clause with other tables, as in a top-N series.
#pragma once

#include "pg/table/capture.h"

namespace dst::pg {

struct JoinedSide {
  RelOptInfo* rows = nullptr;  // All the other tables as one. Null if there are none.
  JoinType type = JOIN_INNER;
  List* on = NIL;     // Decide which of those rows a row of the lens meets.
  List* where = NIL;  // Hold after an outer join.
};

// `all` is the whole FROM clause. Raises an error unless the table is on the kept side of one
// inner, left, semi or anti join.
JoinedSide joined_side(PlannerInfo* root, RelOptInfo* all, RelOptInfo* table);

}  // namespace dst::pg
