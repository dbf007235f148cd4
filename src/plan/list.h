// A Plan with no measures: the rows of an entity, or the distinct values of some fields.
#pragma once

#include "plan/result.h"

namespace dst::plan {

EntityId listed_entity(const Plan& plan);

// A list of rows ends in the entity's key, unshown, as one more group.
Result write_list(Context& context, const Plan& plan);

}  // namespace dst::plan
