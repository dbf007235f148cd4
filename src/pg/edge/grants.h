// The check that each function which is not public begins with.
#pragma once

#include "pg/edge/function.h"

namespace dst::pg {

// Throws an Error if the caller holds EXECUTE only through a GRANT ON ALL FUNCTIONS.
void require_named_grant(const Call& call);

}  // namespace dst::pg
