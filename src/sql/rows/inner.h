// A Query can hold others, so these lead back into the folders that follow this one.
#pragma once

#include <optional>
#include <string>

#include "sql/rows/fields.h"

namespace dst::sql {

// The Query must be valid. The rows are in no order.
Result write_rows(Context& context, const Query& asked);

Operand per_value(Scope& scope, const Origin& origin, const Per& per);

// A member that aggregates related rows, by one grouped pass over them. None where its own subquery
// must serve.
std::optional<std::string> related_sql(Node& node, const lens::Member& member);

}  // namespace dst::sql
