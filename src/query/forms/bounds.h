// Tests of a time at a grain, as periods of the bare time. Those use indexes, and they tell the
// moved measures and the guards which days are asked for.
#pragma once

#include <optional>
#include <string>

#include "lens/lens.h"
#include "query/query.h"

namespace dst::query {

// The days on which the comparison holds; empty where a date starts no bucket, and so equals none.
// None if no period says just that.
std::optional<calendar::Period> days_where(const lens::Lens& lens, const Field& field,
                                           Comparison op, const std::string& constant);

// The Field's value, a time or the first day of a bucket, lies in the period.
Test lies_in(const lens::Lens& lens, const Field& field, const calendar::Period& period);

}  // namespace dst::query
