// Where a postgres_fdw table lies.
#pragma once

#include <map>
#include <optional>
#include <string>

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

// Call it inside server().
bool is_postgres_fdw(unsigned server);

}  // namespace dst::pg
