// What is left of a question without its case, punctuation, contractions and politeness. Periods,
// values, numbers, signs, comparison marks, negations, content words and their order all stay.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dst::certified {

struct Word {
  std::string text;
  std::size_t begin = 0;  // Byte offsets in the question.
  std::size_t end = 0;
  bool name = false;  // Quoted or capitalised like a name, so never mere politeness.
};

using Words = std::vector<Word>;

// The question with spaces for its quotation marks. Every offset stays as it was.
std::string without_quotes(std::string_view question);

Words normal_form(std::string_view question);

// The same for a value, in which no word is politeness.
Words value_form(std::string_view value);

std::string joined(std::span<const Word> words);

// Two questions are the same question if their keys are equal.
inline std::string question_key(std::string_view question) { return joined(normal_form(question)); }

// The length of the first of `phrases` that the words begin with; 0 for none.
std::size_t leading_phrase(std::span<const Word> words, std::span<const std::string_view> phrases);

}  // namespace dst::certified
