// The check that each function which is not public begins with.
#pragma once

#include "pg/edge/function.h"

namespace dst::pg {

// Throws an Error if the caller holds EXECUTE only through a GRANT ON ALL FUNCTIONS.
void require_named_grant(const Call& call);

// For a public function that stands for dst_apply: throws unless the caller may call that.
void require_right_to_apply(const Call& call);

}  // namespace dst::pg
