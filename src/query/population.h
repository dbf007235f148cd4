// Which rows are left out because a row that they belong to is.
#pragma once

#include <vector>

#include "lens/lens.h"
#include "query/paths.h"

namespace dst::query {

// Those of the entity's steps that cascade, and lead on to a population filter.
std::vector<Step> cascading_parents(const lens::Lens& lens, EntityId entity);

// Each way from the entity, by such steps, to an entity that has a population filter. None meets
// an entity twice. Stops if there are too many for one query.
std::vector<Path> cascade_paths(const lens::Lens& lens, EntityId entity);

}  // namespace dst::query
