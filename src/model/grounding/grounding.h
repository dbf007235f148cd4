// Whether every figure in a sentence traces to the rows.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/outcome.h"
#include "base/rows.h"
#include "calendar/calendar.h"

namespace dst::model {

// What is known of a result column beyond its name and type.
struct ColumnMeaning {
  bool label = false;    // A group, even if numeric. Columns that are not numbers always are.
  bool percent = false;  // Held as a fraction.
  std::string currency;  // ISO 4217, or empty.
  std::optional<calendar::Period> period;  // Of either side of a comparison.
};

struct Evidence {
  const Rows& rows;
  std::vector<ColumnMeaning> columns;  // One a column, or none where the SQL is not a Query's.
  // What the query did, in code's words: the Query's reading, or else the SQL. Its dates, limits
  // and bounds may be repeated as such, but not as results. Never the asker's own question.
  std::string scope;
  calendar::Calendar calendar;  // The lens's, by which the sentence's periods are read.
};

// The `numeric_grounding` check. Its reason names the first figure that does not trace.
Check check_grounding(std::string_view sentence, const Evidence& evidence);

}  // namespace dst::model
