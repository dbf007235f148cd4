// A Query in words, for a response's `reading`. It is exact, but need not read back as a question.
#pragma once

#include <string>

#include "lens/lens.h"
#include "query/query.h"

namespace dst::query {

// "revenue by country, where channel is web, from 2024-01-01 to 2024-06-30". The Query must have
// passed the checker.
std::string reading(const lens::Lens& lens, const Query& query);

}  // namespace dst::query
