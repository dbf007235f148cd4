// The unit that a field is held in, and amounts given in another.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lens/lens.h"

namespace dst::en {

// The length of a unit of time, named in the singular.
std::optional<double> seconds_in(std::string_view unit);

// What a word such as "millions" multiplies by.
std::optional<double> scale_of(const std::string& word);

// Whether a name's last word says no more than what the figure is counted in: "kg", "usd".
bool is_unit(const std::string& word);

// The unit of time that a member's names or description mention, if they mention exactly one.
std::optional<std::string> time_unit_of(const lens::Member& member);

// A decimal number times a factor, as a decimal number.
std::string scaled(const std::string& number, double factor);

// "8am", "noon": the hour from 0 to 23.
std::optional<int> hour_named(std::string_view text);

}  // namespace dst::en
