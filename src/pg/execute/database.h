// The core's Database, on this server.
#pragma once

#include "base/database.h"

namespace dst::pg {

Database& database();

}  // namespace dst::pg
