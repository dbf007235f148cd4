// A table's columns and keys, straight from the catalog. It takes no lock on the table and plans
// no query, so that every connection can check its lenses against them. The keys of a
// postgres_fdw table are those of remote_catalog.h.
#pragma once

#include <string>

#include "lens/catalog.h"

namespace dst::pg {

// The OID of a table or view; 0 if there is none. No rights are checked.
unsigned find_relation(const std::string& schema, const std::string& name);

// Only `columns`, with no comments or widths, `primary_key` and `unique_keys`.
lens::Table table_shape(unsigned relation);

lens::EnumType describe_enum(unsigned type);

}  // namespace dst::pg
