// What the queries around a read of a lens's table do with its rows.
#pragma once

#include "pg/table/capture.h"

namespace dst::pg {

// Whether the query shows a limited number of the table's rows, and works out nothing from them.
bool is_preview(const PlannerInfo* root);

// The planner drops an aggregate that no outer query reads. Its metric still says which groups
// there are, so this adds it to the columns.
void keep_dropped_metrics(const PlannerInfo* root, Shape shape);

// Fills in Shape::summed wherever this query's sums, plain or over a window, are of a lens's
// figures. The grouped relation of such a read holds its Capture as `fdw_private`.
void note_sums(PlannerInfo* root, UpperRelationKind stage, bool (*is_lens)(const RelOptInfo*));

}  // namespace dst::pg
