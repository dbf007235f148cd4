// The names, codes and adjectives of countries. The first call loads them, which takes some
// milliseconds, so an ordinary ask makes none: dst_probe saves the other names beside each value.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dst::text {

// The ISO 3166 alpha-2 code for a name, an everyday name, a code or an adjective, in any case:
// "Finland", "fi", "FIN" and "Finnish" give "FI". Empty for anything else.
std::string country_code(std::string_view text);

// The value keys that mean this country in running text. Codes that are also English words or
// common abbreviations ("in", "no", "can", "per") are left out.
std::vector<std::string> country_keys(std::string_view code);

// Whether a column holds countries, going by its values and its names. States, currencies and
// languages do not, though 'CA' and 'DE' are country codes too.
bool holds_countries(const std::vector<std::string>& column_names,
                     const std::vector<std::string>& values);

}  // namespace dst::text
