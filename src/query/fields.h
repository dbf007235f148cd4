// Where a Field lies, seen from the rows of an entity, and which Fields a node reads.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "query/paths.h"
#include "query/query.h"

namespace dst::query {

// The one nearest path. Stops if there is none, or several.
Path one_path(const lens::Lens& lens, EntityId from, EntityId to,
              const std::vector<EntityId>& via = {});

// The member that dates an entity's rows, if any. Stops if several are equally near.
std::optional<Field> time_of(const lens::Lens& lens, EntityId entity);

// Distinct values are read from the entity that the others are nearest to, going to one. Each Field
// must name an entity, and there must be one.
EntityId origin_of_values(const lens::Lens& lens, const std::vector<Field>& fields);

// Whether `path` starts with `prefix`.
bool passes_through(const Path& path, const Path& prefix);

// Whether the Field is an entity, or the one member that is its key.
bool identifies_row(const lens::Lens& lens, const Field& field);

// The key that time runs along: the finest bucket, else a time that has no grain.
std::optional<std::size_t> time_key(const lens::Lens& lens, const std::vector<Key>& keys);

// Of the row itself: not those inside a Some, an Every, a figure or another Query.
std::vector<Field> fields_read(const Value& value);
std::vector<Field> fields_read(const Test& test);

// With the tests of each All and Together in its place.
std::vector<Test> conjuncts(const std::vector<Test>& tests);

// Any one of the periods.
Test during_any(const Field& time, const std::vector<calendar::Period>& periods);

}  // namespace dst::query
