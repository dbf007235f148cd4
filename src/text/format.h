// Figures and text as a person reads them. Rows keep every digit; only sentences and tables round.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace dst::text {

// These take a number as PostgreSQL prints it ("1234.5", "1e+20"), of any length, and round half
// away from zero. Anything else ("NaN", "Infinity") comes back unchanged. None shows a figure that
// is not zero as zero.

// "1,234,567", "5.65", "0.00123": two decimals, or three significant digits below one.
std::string format_number(std::string_view number);

// With exactly that many decimals, for a column of a table: "1,234.50". This one may round to zero.
std::string format_fixed(std::string_view number, int decimals);

// "$1,234.50", "-€3.00", "¥1,235", "CHF 12.00"; with no currency, "1,234.50".
std::string format_money(std::string_view number, std::string_view currency);

// Of a fraction: "0.1234" is "12.3%", "0.5" is "50%". Only exactly one is "100%".
std::string format_percent(std::string_view fraction);

// Terminal columns: two for a wide character, none for a combining one.
std::size_t display_width(std::string_view text);

// Cut between characters to at most `width` columns, ending in "..." if anything was cut.
std::string truncate(std::string_view text, std::size_t width);

}  // namespace dst::text
