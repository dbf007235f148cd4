// Numbers and lists, as several constructors read them.
#pragma once

#include <cstddef>
#include <optional>

#include "read/build/build.h"

namespace dst::read {

// Another way to take the words of this span.
const Span* on_the_same_words(const Build& build, const Span& span, Category category);

// A whole number of rows.
std::optional<std::size_t> count_in(const Span& number);

// How a list is joined once it has one more item in front. None for a mix of "and" and "or".
std::optional<Joined> joined_by(Label how, std::size_t rest, Joined of_rest);

}  // namespace dst::read
