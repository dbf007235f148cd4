// Folding, inflection and likeness of words. All text is UTF-8.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace dst::text {

// Lower case, no accents, plain quotes and dashes, single spaces, trimmed.
std::string fold(std::string_view text);

// Of a folded word, or a name's last: "countries" -> "country", "people" -> "person"; "status" and
// "address" stay.
std::string singular(std::string_view name);

// Of a name's last word: "order line" -> "order lines". A plural stays as it is.
std::string plural(std::string_view name);

// Snowball's stem of a folded word, irregular forms first: "bought" and "buying" agree.
std::string stem(std::string_view word);

// An authored name as folded words: "unit_price", "UnitPrice" and "Unit-price" -> "unit price".
std::string name_words(std::string_view name);

// Up to `most` candidates that could be a misspelling or a part of `word`, nearest first.
std::vector<std::string> nearest(std::string_view word, const std::vector<std::string>& candidates,
                                 std::size_t most);

// The `most` candidates that are most like `word`, nearest first, however unlike it they are.
std::vector<std::string> most_alike(std::string_view word,
                                    const std::vector<std::string>& candidates, std::size_t most);

}  // namespace dst::text
