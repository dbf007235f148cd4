// Where a Plan's Field lies, seen from the rows being measured, and its columns in a SELECT.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "plan/result.h"
#include "plan/scope.h"
#include "plan/values.h"

namespace dst::plan {

// What Fields are relative to.
struct Origin {
  EntityId entity = 0;
  std::optional<Field> time;  // Where it is not the entity's own.
  Node* node = nullptr;       // Where paths start in the SELECT;
  std::size_t skipped = 0;    // it lies this many steps along each of them.
};

// With a Field that stands for "the time" replaced by that member.
Field bind_time(Context& context, const Origin& origin, const Field& field);

// From the origin's node to the Field's entity.
Path path_to(Context& context, const Origin& origin, const Field& field);

// That of field_value. "The time" counts as a timestamp.
Type field_type(const lens::Lens& lens, const Field& field);

// Whether `path` starts with `prefix`.
bool passes_through(const Path& path, const Path& prefix);

// Whether the Field is an entity, or the one member that is its key.
bool identifies_row(const Context& context, const Field& bound);

// The group that time runs along: the finest calendar bucket, else a time that has no bucket.
std::optional<std::size_t> time_group(const lens::Lens& lens, const std::vector<Field>& groups);

// Whether the group only says more about the row that another group names, as a city does beside
// its client.
bool is_detail(Context& context, const Origin& origin, const std::vector<Field>& groups,
               std::size_t group);

// The member with its bucket; for an entity, its display, else its key.
Value field_value(Scope& scope, const Origin& origin, const Field& field);

// The columns of one group: a member's value, or an entity's key and display.
std::vector<ResultColumn> field_columns(Scope& scope, const Origin& origin, const Field& field);

// Those of all the groups, numbered, with names that do not clash.
std::vector<ResultColumn> group_columns(Scope& scope, const Origin& origin,
                                        const std::vector<Field>& groups);

}  // namespace dst::plan
