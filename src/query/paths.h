// Ways from one entity to another, and the time that a period applies to.
#pragma once

#include <vector>

#include "lens/links/paths.h"
#include "query/query.h"

namespace dst::query {

using lens::Distance;
using lens::distance;
using lens::nearest_paths;
using lens::Path;
using lens::Step;

// As lens::nearest_times.
inline std::vector<Field> time_fields(const lens::Lens& lens, EntityId entity) {
  std::vector<Field> fields;
  for (const lens::MemberRef time : nearest_times(lens, entity))
    fields.push_back({time.entity, time.member});
  return fields;
}

}  // namespace dst::query
