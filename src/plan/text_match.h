// Text compared without regard to case, under any collation, locale and encoding.
#pragma once

#include <string>
#include <vector>

#include "plan/plan.h"
#include "plan/spellings.h"

namespace dst::plan {

// In each, `text` is SQL of type text that binds tighter than any operator.

// For `contains`, `starts_with` and `ends_with`.
std::string has_part_sql(const std::string& text, Filter::Kind kind, const std::string& part);

// Whether it is a spelling of one of `values`.
std::string is_spelling_sql(const std::string& text, const std::vector<std::string>& values);

// The same behind a test of its first character, which spares most rows the pattern.
std::string is_spelling_quickly_sql(const std::string& text,
                                    const std::vector<std::string>& values);

// A value of any type, with one spelling in place of the others if `spellings` merge any.
std::string merged_sql(const std::string& value, const ColumnSpellings* spellings);

}  // namespace dst::plan
