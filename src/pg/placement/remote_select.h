// Whether a statement can run whole on the server behind its foreign tables, and its text there.
#pragma once

#include <optional>

#include "sql/remote.h"

struct Query;

namespace dst::pg {

// Of a query whose views are expanded. None unless every table is one postgres_fdw server's, read
// with one role's rights, and nothing in the query would mean anything else there.
std::optional<sql::RemoteSelect> remote_select(::Query* query);

}  // namespace dst::pg
