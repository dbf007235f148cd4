// A question, a name or a stored value as tokens.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dst::text {

struct Token {
  enum class Kind {
    // Letters, or letters and digits ("q3", "4th", "10k"). Hyphens, underscores, dots and slashes
    // split words. Contractions are opened: "don't" is "do", "not"; "can't" is "can", "not";
    // "i'd" is "i", "'d"; "what's" and "Ann's" end in the word "'s". "o'brien" is one word.
    word,
    // Digits, with thousands separators and a decimal point as typed: "1,000.5". Never a sign.
    number,
    // One mark, or one of ">=", "<=", "<>" and "!=".
    symbol,
    // Text between straight or curly quotes. A doubled quote inside stands for one. An
    // apostrophe ("the girls' names", "rock 'n roll") opens and closes nothing.
    quoted,
  };

  Kind kind = Kind::word;
  std::string text;       // Folded; but for `quoted`, the inner text as typed.
  std::size_t begin = 0;  // Byte offsets in the source.
  std::size_t end = 0;
};

// Drops white space, control characters and a byte-order mark.
std::vector<Token> tokenize(std::string_view text);

// What a stored value is looked up by: its folded words and numbers joined by single spaces, with
// "&" as "and", "+" and "#" kept, other marks dropped and quoted parts opened. A value typed in any
// case, with or without accents and punctuation, has the stored value's key.
std::string value_key(std::span<const Token> tokens);
std::string value_key(std::string_view text);

}  // namespace dst::text
