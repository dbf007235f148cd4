// Queries for the spellings that a column holds now. Each gives one column of values.
#pragma once

#include <string>
#include <vector>

#include "lens/lens.h"

namespace dst::sql {

// The population's spellings of `values`, by a scan. Ruling out the `known` values, which the
// result then lacks, prunes their partitions.
std::string scan_spellings_sql(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member,
                               const std::vector<std::string>& values,
                               const std::vector<std::string>& known);

// The same by a few descents of a b-tree whose keys are of `key_type`. Each other value that it
// meets on the way is a NULL, so a cap on the rows also bounds the work.
std::string seek_spellings_sql(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member,
                               const std::vector<std::string>& values, const std::string& key_type);

// Those values in the first column of `select` that may have another spelling there.
std::string respelled_values_sql(const std::string& select);

}  // namespace dst::sql
