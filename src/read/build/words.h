// Numbers and lists, as several constructors read them.
#pragma once

#include <cstddef>
#include <optional>

#include "read/build/meaning.h"

namespace dst::read {

// A whole number of rows.
std::optional<std::size_t> count_in(const Span& number);

// How a list is joined once it has one more item in front. None for a mix of "and" and "or".
std::optional<Joined> joined_by(Label how, std::size_t rest, Joined of_rest);

}  // namespace dst::read
