// A tool's expression as SQL inside a Query, for what the Query has no node of its own.
#pragma once

#include <vector>

#include "pg/table/shape.h"
#include "query/query.h"

namespace dst::pg {

// `columns` has the Field or the Metric of each of Shape::columns. Throws an Error if it reads a
// Metric.
query::Written write_expression(const lens::Lens& lens, const std::vector<query::Value>& columns,
                                ::Node* expression);

}  // namespace dst::pg
