// A SELECT that is run as it is written, where a postgres_fdw table lies.
#pragma once

#include <cstddef>
#include <string>
#include <variant>

#include "base/rows.h"
#include "pg/edge/boundary.h"

namespace dst::pg {

// Runs guarded on the server of that foreign table, under the caller's user mapping. No local grant
// is checked. `sql` gives `width` columns, which come back as unnamed text.
std::variant<Rows, Failure> select_remotely(unsigned relation, const std::string& sql, int width,
                                            std::size_t max_rows);

}  // namespace dst::pg
