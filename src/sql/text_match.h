// Text compared without regard to case, under any collation, locale and encoding.
#pragma once

#include <string>
#include <vector>

#include "query/query.h"
#include "sql/spellings.h"

namespace dst::sql {

// What a Matches tests, but with regard to case.
bool has_part(const std::string& text, query::Matches::Part part, const std::string& sought);

// In each of these, `text` is SQL of type text that binds tighter than any operator.

std::string has_part_sql(const std::string& text, query::Matches::Part kind,
                         const std::string& part);

// Whether it is a spelling of one of `values`.
std::string is_spelling_sql(const std::string& text, const std::vector<std::string>& values);

// The same behind a test of its first character, which spares most rows the pattern.
std::string is_spelling_quickly_sql(const std::string& text,
                                    const std::vector<std::string>& values);

// A value of any type, with one spelling in place of the others if `spellings` merge any.
std::string merged_sql(const std::string& value, const ColumnSpellings* spellings);

// Of a bracketed value or a column, for SELECT DISTINCT: its text, told apart by bytes.
std::string distinct_bytes_sql(const std::string& value);

}  // namespace dst::sql
