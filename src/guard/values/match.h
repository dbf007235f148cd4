// Which stored values a literal means. A misspelling means none: it is offered, never applied.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lens/lens.h"

namespace dst::guard {

// The stored value that value_aliases give for the literal or its singular; else empty.
std::string aliased_value(const lens::Member& member, const std::string& literal);

// Those of `stored` that match in the closest way that any does: as written; but for case and
// padding; but for accents too; by value_aliases; but for punctuation that carries no meaning.
std::vector<std::string> values_meant(const lens::Member& member, const std::string& literal,
                                      const std::vector<std::string>& stored);

// Those of `stored` that differ from the value at most in case and padding.
std::vector<std::string> spellings_of(const std::string& value,
                                      const std::vector<std::string>& stored);

// For each value that `stored` holds in several spellings: each other spelling -> the neatest.
std::map<std::string, std::string> merged_spellings(const std::vector<std::string>& stored);

// Those of a whole column's values that name the literal's country, if it is a column of countries.
std::vector<std::string> same_country(const lens::Entity& entity, lens::MemberId member,
                                      const std::string& literal,
                                      const std::vector<std::string>& stored);

}  // namespace dst::guard
