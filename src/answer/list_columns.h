// The columns that make a list of rows useful, beyond those that its reading names.
#pragma once

#include <vector>

#include "lens/lens.h"
#include "query/query.h"

namespace dst::answer {

// What the Query tests and, for rows with no names, their date, main amount and parents. None
// changes which rows are listed. There are none where the question or the entity's `list` chose
// the columns.
std::vector<query::Key> useful_columns(const lens::Lens& lens, const query::Query& query);

}  // namespace dst::answer
