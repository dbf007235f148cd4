// Numbers and lists, as several constructors read them.
#pragma once

#include <cstddef>
#include <optional>

#include "read/meaning/build.h"

namespace dst::read {

// Another way to take the words of this span.
const Span* on_the_same_words(const Build& build, const Span& span, Category category);

// Whether these words are the verb of a date, and a period follows them.
bool is_dated_verb(const Build& build, const Span& words);

// The date of the entity that is recorded by the verb with which the words begin: "shipped (from)".
std::optional<Field> date_of_first_word(const Build& build, const Span& words, EntityId entity);

// A whole number of rows.
std::optional<std::size_t> count_in(const Span& number);

// How a list is joined once it has one more item in front. None for a mix of "and" and "or".
std::optional<Joined> joined_by(Label how, std::size_t rest, Joined of_rest);

}  // namespace dst::read
