// A figure's arithmetic, over the columns of its keys and measures.
#pragma once

#include "query/measures.h"
#include "sql/result.h"

namespace dst::sql {

// The columns that a measure may have.
enum class MeasureForm : std::size_t {
  plain,
  blank,     // As its metric's `when_empty` and `fill_nulls_with` have it.
  presence,  // True where it has rows.
};

// The Output::index of that column.
std::size_t column_index(const Measures& measures, std::size_t measure, MeasureForm form);

// Whether some formula is NULL just where none of its measures has rows, and so reads `presence`.
bool asks_presence(const Query& query, const Measures& measures);

// `result` has the keys' columns, and the measures'. With `zeroes`, a count or a sum that is asked
// for by itself is plain, whatever its metric says.
Operand formula_value(const lens::Lens& lens, const Query& query, const Measures& measures,
                      const Formula& formula, const Result& result, bool zeroes);

// That one of the formula's measures has rows.
std::string has_rows_sql(const Measures& measures, const Formula& formula, const Result& result);

bool has_across(const Formula& formula);

}  // namespace dst::sql
