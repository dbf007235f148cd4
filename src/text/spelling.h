// Spellings of one value: texts that differ only in case and padding.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dst::text {

// Without the spaces before it and the white space after it.
std::string_view unpadded(std::string_view value);

// Equal for the spellings of one value. Accents and punctuation count.
std::string spelling_key(std::string_view value);

// One character in each of its cases, the lower first.
struct Letter {
  std::vector<std::string> forms;
  std::vector<char32_t> codes;  // Of the forms.
};

std::vector<Letter> letters_of(std::string_view text);

// The spelling to show for all of them: unpadded and in mixed case, if there is such a one.
const std::string& neatest(const std::vector<std::string>& spellings);

// What tells "B-" from "B", and "<10" from ">10". A hyphen between words does not.
std::string meaningful_marks(std::string_view value);

bool ends_in_minus(std::string_view value);

}  // namespace dst::text
