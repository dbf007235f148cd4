// Words that are cut short or run together, as the names of tables and columns are.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dst::en {

// "cust", "dept", "nm"
bool is_short_for(std::string_view letters, std::string_view word);

// Whether no far commoner noun is shortened so: "acct" is not likely to be an accident.
bool is_likely_short_for(std::string_view letters, std::string_view word);

// "job" and "title" for "jobtitle", "b" and "date" for "bdate". Empty if it is one word.
std::vector<std::string> parts_of(const std::string& word);

}  // namespace dst::en
