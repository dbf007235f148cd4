// The core's Database, on this server.
#pragma once

#include "base/database.h"
#include "pg/edge/boundary.h"

namespace dst::pg {

Database& database();

// A failure as Database gives it.
NonAnswer error_of(const lens::Lens& lens, const Failure& failure);

class Spool;

// As Database::run, but every row goes to the spool.
Outcome<Rows> run_into(Spool& spool, const lens::Lens& lens, const std::string& sql,
                       std::size_t kept_rows);

}  // namespace dst::pg
