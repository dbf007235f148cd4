// The extension as this database has it.
#pragma once

#include "pg/edge/postgres.h"

namespace dst::pg {

// Call it inside server().
Oid extension_owner();

// Throws an Error unless the database's version of dst is this library's.
void require_same_version();

}  // namespace dst::pg
