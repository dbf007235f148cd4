// A Shape with the values of one run in place: those that the statement gives, and the joined rows.
#pragma once

#include "pg/table/shape.h"

extern "C" {
#include <nodes/execnodes.h>
}

namespace dst::pg {

// Its expressions then read only columns of the table. With `is_known` false nothing is evaluated,
// and NULL stands for each value. Call it inside server().
Shape bind_shape(ForeignScanState* scan, List* givens, bool is_known);

// Whether the condition may be true where the columns with these indexes are NULL. Call it inside
// server().
bool may_hold_with_nulls(::Node* condition, const List* columns);

}  // namespace dst::pg
