// Any value of one row as SQL, and the columns of a Query's keys.
#pragma once

#include <vector>

#include "sql/rows/fields.h"

namespace dst::sql {

Operand row_value(Scope& scope, const Origin& origin, const Value& value);

// For a place in SQL that others wrote. A time is a `timestamp` on the lens's clock, at the grain
// that it is recorded by if at no other.
std::string slot_sql(Scope& scope, const Origin& origin, const Value& value);

// The columns of the keys at `indexes`, each with its index.
std::vector<ResultColumn> key_columns(Scope& scope, const Origin& origin,
                                      const std::vector<Key>& keys,
                                      const std::vector<std::size_t>& indexes);

// Names that clash take their grain's name, or else their entity's and the way to it.
void tell_names_apart(const Context& context, const std::vector<Key>& keys,
                      std::vector<ResultColumn>& columns);

}  // namespace dst::sql
