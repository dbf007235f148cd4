// The `where` and `having` of the short form.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "query/forms/names/document.h"
#include "query/forms/names/lookup.h"
#include "query/query.h"

namespace dst::query {

std::vector<Test> read_where(std::span<const Json> conditions, Lookup& lookup,
                             const Origins& origins, const std::vector<Key>& keys);

// `column` gives the metric or the group that a name stands for.
std::vector<Test> read_having(std::span<const Json> conditions, Lookup& lookup,
                              const std::function<Value(const Json&)>& column);

// An entity alone is its key, where that is one member which a query may use.
Field as_key(const lens::Lens& lens, Field field);

}  // namespace dst::query
