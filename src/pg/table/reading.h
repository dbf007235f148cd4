// One grouping set of a bound Shape, as a Query and a way to fill each output from its rows.
#pragma once

#include <cstddef>
#include <vector>

#include "answer/candidate.h"
#include "pg/table/shape.h"
#include "table/columns.h"

namespace dst::pg {

// Of one of Shape::columns.
table::Source source_of_column(const List* column);

struct Filling {
  // Of the result. Of several, the least or the greatest is taken.
  std::vector<std::size_t> columns;
  bool takes_least = false;
  Cell otherwise;  // In place of NULL.
};

struct TableReading {
  answer::Candidate candidate;
  std::vector<Filling> outputs;
  bool has_blanks = false;  // A preview has columns that its rows have no value for.
};

// `set` holds the indexes of its keys, and is not read for a preview. Throws an Error for what
// cannot be computed exactly, or a query::Stop.
TableReading read_shape(const lens::Lens& lens, Shape shape, const List* set);

}  // namespace dst::pg
