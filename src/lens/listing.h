// What a lens offers, as the rows of the views dst.metric, dst.dimension and dst.term.
#pragma once

#include <string>
#include <vector>

#include "base/rows.h"
#include "lens/lens.h"

namespace dst::lens {

// Each row is in its view's column order, without the lens. A list is in PostgreSQL's array syntax.
using Listing = std::vector<std::vector<Cell>>;

const char* type_name(Type type);
const char* format_name(Metric::Format format);

Listing list_metrics(const Lens& lens);
Listing list_dimensions(const Lens& lens);
Listing list_terms(const Lens& lens);

}  // namespace dst::lens
