// Where a Field lies, seen from the rows being measured, and its columns in a SELECT.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "sql/operand.h"
#include "sql/result.h"
#include "sql/scope.h"

namespace dst::sql {

// With a Field that stands for "the time", or for a key that the origin holds, replaced by that
// member.
Field bind_time(Context& context, const Origin& origin, const Field& field);

// From the origin's node to the Field's entity.
Path path_to(Context& context, const Origin& origin, const Field& field);

// Whether the Field follows from the time `of` alone: that time itself, a dimension computed from
// it, or a member of a table of days that is joined on it.
bool follows_from_time(Context& context, const Origin& origin, const Field& of, const Field& field);

// Whether the key only says more about the row that another key names, as a city does beside its
// client.
bool is_detail(Context& context, const Origin& origin, const std::vector<Key>& keys,
               std::size_t key);

// These join the lens's calendar table where that gives the grain.
Operand bucket_of(Scope& scope, const Operand& time, Grain grain);
std::string calendar_start_sql(Scope& scope, const std::string& day, lens::MemberId start);

// The member with its bucket; for an entity, its display, else its key.
Operand field_value(Scope& scope, const Origin& origin, const Field& field);

// The columns of one group: a member's value, or an entity's key and display.
std::vector<ResultColumn> field_columns(Scope& scope, const Origin& origin, const Field& field);

}  // namespace dst::sql
