// Which stored values a literal means. A misspelling means none: it is offered, never applied.
#pragma once

#include <string>
#include <vector>

#include "lens/lens.h"

namespace dst::guard {

// The stored value that value_aliases give for the literal or its singular; else empty.
std::string aliased_value(const lens::Member& member, const std::string& literal);

// Those of `stored` that match in the closest way that any does: as written; but for case, accents
// and padding; by value_aliases; but for punctuation that carries no meaning.
std::vector<std::string> values_meant(const lens::Member& member, const std::string& literal,
                                      const std::vector<std::string>& stored);

// Those of a whole column's values that name the literal's country, if it is a column of countries.
std::vector<std::string> same_country(const lens::Entity& entity, lens::MemberId member,
                                      const std::string& literal,
                                      const std::vector<std::string>& stored);

}  // namespace dst::guard
