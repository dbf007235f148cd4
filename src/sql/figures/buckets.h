// Every bucket of a trend, so that those with no rows have a row too.
#pragma once

#include <optional>
#include <vector>

#include "query/measures.h"
#include "sql/rows/fields.h"

namespace dst::sql {

// The keys that are grains of the same time as `key`, itself among them.
std::vector<std::size_t> keys_of_time(Context& context, const Origin& origin, const Query& query,
                                      std::size_t key);

// The columns of those keys, for each bucket of the period that lies within the data's range. None
// where a test chooses among the days in a way that only the rows can show. `found`, if given, has
// the buckets that have rows, and spares a read of the range where they reach the period's ends.
std::optional<Result> write_buckets(Context& context, const Origin& origin, const Query& query,
                                    const Measures& measures, std::size_t key,
                                    const Result* found = nullptr);

}  // namespace dst::sql
