// The router, over the lenses that the current user may use.
#pragma once

#include <string>
#include <vector>

#include "lens/lens.h"
#include "route/router.h"

namespace dst::pg {

route::Decision route_question(const route::Question& question);

// As route::lenses_carrying.
std::vector<std::string> lenses_carrying(const std::string& metric);

// Saves the words by which the router finds the lens.
void index_lens(const lens::Lens& lens);

}  // namespace dst::pg
