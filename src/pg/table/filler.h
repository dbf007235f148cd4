// A result's rows, as the types that the caller's statement expects.
#pragma once

#include <vector>

#include "pg/execute/spool.h"
#include "pg/table/reading.h"

namespace dst::pg {

// Moves each row of the spool to `rows`, which has one column for each of `outputs`.
void fill_rows(Spool& spool, const std::vector<Filling>& outputs, TupleDesc description,
               Tuplestorestate* rows);

}  // namespace dst::pg
