// A tool's expression means what it does in the caller's time zone, but runs in the lens's.
#pragma once

#include "pg/table/shape.h"

namespace dst::pg {

// With the zone named wherever the setting would be read. Raises an error for a call that has no
// such form. Call it inside server().
::Node* with_zone_named(::Node* expression, const char* zone);

}  // namespace dst::pg
