// A response for tools that want typed rows, where all but a whole answer must be an error.
#pragma once

#include <string>
#include <vector>

#include "answer/response.h"
#include "base/rows.h"

namespace dst::answer {

bool is_whole_answer(const Response& response);

// Throws an Error, YD001 to YD006, unless the response is a whole answer.
void require_whole_answer(const Response& response);

// What goes in the brackets of `dst_rows(...) AS answer(...)`. A name that repeats gets a number.
std::string column_definitions(const std::vector<Column>& columns);

// Takes off the columns that were added to a list, if just the others are declared.
void fit_added_columns(const std::vector<Column>& declared, Response& response);

// A partial refresh adds the column `stale` to an answer, while its reader's columns stay the same.
// This gives the result that column exactly if it is declared: NULL where stale rows cannot be
// told.
void fit_stale_column(const std::vector<Column>& declared, Response& response);

// Throws an Error if `declared` has another number of columns, or one of the answer's names in
// another place, which would put one figure under the name of another.
void require_same_columns(const std::vector<Column>& declared, const std::vector<Column>& answered);

}  // namespace dst::answer
