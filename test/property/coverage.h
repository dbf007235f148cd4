// The node kinds, enumerators and metrics that a Query uses, by name.
#pragma once

#include <set>
#include <string>

#include "lens/lens.h"
#include "query/query.h"

namespace dst::property {

std::set<std::string> features_of(const lens::Lens& lens, const query::Query& query);
std::set<std::string> all_features(const lens::Lens& lens);

}  // namespace dst::property
