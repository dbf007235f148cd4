// Where a postgres_fdw table lies, and a SELECT that is run there as it is written.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include "base/rows.h"
#include "pg/edge/boundary.h"

namespace dst::pg {

struct RemoteName {
  unsigned server = 0;
  std::string schema;
  std::string table;
  std::map<std::string, std::string> columns;  // By the local name.
  bool is_renamed = false;                     // One of these names differs from the local one.
};

// None unless it is a foreign table of postgres_fdw.
std::optional<RemoteName> remote_name(unsigned relation);

// Runs guarded on the server of that foreign table, under the caller's user mapping. No local grant
// is checked. `sql` gives `width` columns, which come back as unnamed text.
std::variant<Rows, Failure> select_remotely(unsigned relation, const std::string& sql, int width,
                                            std::size_t max_rows);

}  // namespace dst::pg
