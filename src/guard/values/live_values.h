// Reads for particular values of a column, as the caller and by the cheapest way that it offers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "guard/values/saved_values.h"
#include "lens/lens.h"
#include "read/lookup/dictionary.h"

namespace dst {
class Database;
}

namespace dst::guard {

// Whether a b-tree leads to every spelling of these values.
bool can_seek(const ColumnTraits& traits, const std::vector<std::string>& values);

// The stored spellings of `values`, though perhaps not those in `known`. None if the read fails.
std::optional<std::vector<std::string>> live_spellings(Database& database, const lens::Lens& lens,
                                                       MemberRef column, const ColumnTraits& traits,
                                                       const std::vector<std::string>& values,
                                                       const std::vector<std::string>& known = {});

// What read::Dictionary::search gives. None if the read fails.
std::optional<std::vector<read::StoredValue>> live_names(Database& database, const lens::Lens& lens,
                                                         const read::Search& search,
                                                         const ColumnTraits& traits);

}  // namespace dst::guard
