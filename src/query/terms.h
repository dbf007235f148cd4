// Terms whose definition holds only for a period.
#pragma once

#include <string>
#include <vector>

#include "query/query.h"

namespace dst::query {

// Without the terms whose `period` lies outside what the Query reads. Each leaves a note.
Query with_terms_in_period(const lens::Lens& lens, const Query& asked,
                           std::vector<std::string>& notes);

}  // namespace dst::query
