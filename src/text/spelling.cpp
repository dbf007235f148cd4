#include "text/spelling.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <tuple>

#include "base/lists.h"
#include "text/tokens.h"
#include "text/unicode.h"
#include "text/word_list.h"

namespace dst::text {
namespace {

constexpr char32_t small_sigma = U'σ';
constexpr char32_t final_sigma = U'ς';

// An encoding that has one case of a letter must have the other, so no pair crosses the edge of
// ASCII or of Latin-1, as "ı" and "I", or "ÿ" and "Ÿ", would.
char32_t in_other_case(char32_t code, UChar32 (*convert)(UChar32)) {
  const auto other = static_cast<char32_t>(convert(static_cast<UChar32>(code)));
  return (code < 0x80) == (other < 0x80) && (code < 0x100) == (other < 0x100) ? other : code;
}

char32_t small_letter(char32_t code) {
  return code == final_sigma ? small_sigma : in_other_case(code, u_tolower);
}

std::string encoded(char32_t code) {
  if (code < 0x80) return {static_cast<char>(code)};
  std::string utf8;
  return icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(utf8);
}

}  // namespace

std::string_view unpadded(std::string_view value) {
  value.remove_prefix(std::min(value.find_first_not_of(' '), value.size()));
  return value.substr(0, value.find_last_not_of(" \t\r\n\f\v") + 1);
}

std::string spelling_key(std::string_view value) {
  value = unpadded(value);
  std::string key;
  for (Character c; c.end < value.size();) {
    c = character_at(value, c.end);
    key += encoded(small_letter(c.code));
  }
  return key;
}

std::vector<Letter> letters_of(std::string_view text) {
  std::vector<Letter> letters;
  for (Character c; c.end < text.size();) {
    c = character_at(text, c.end);
    Letter& letter = letters.emplace_back();
    const char32_t small = small_letter(c.code);
    for (const char32_t code : {small, in_other_case(small, u_toupper), c.code}) {
      add_once(letter.codes, code);
    }
    if (small == small_sigma) add_once(letter.codes, final_sigma);
    for (const char32_t code : letter.codes) letter.forms.push_back(encoded(code));
  }
  return letters;
}

const std::string& neatest(const std::vector<std::string>& spellings) {
  return *std::ranges::min_element(spellings, {}, [](const std::string& value) {
    const auto is_capital = [&](std::size_t at) {
      return u_isupper(static_cast<UChar32>(character_at(value, at).code)) != 0;
    };
    const bool is_capitalised = is_capital(0) && !is_capital(character_at(value, 0).end);
    return std::tuple(value.size() - unpadded(value).size(), !is_capitalised, value);
  });
}

std::string meaningful_marks(std::string_view value) {
  const std::vector<Token> tokens = tokenize(value);
  std::string marks;
  for (const Token& token : tokens) {
    if (token.kind != Token::Kind::symbol) continue;
    const bool at_an_end = &token == &tokens.front() || &token == &tokens.back();
    const bool mere_punctuation = is_one_of(token.text, ". , : ; ! ? ' \" ( ) / _ &");
    if (token.text == "-" ? at_an_end : !mere_punctuation) marks += token.text;
  }
  return marks;
}

bool ends_in_minus(std::string_view value) {
  const std::vector<Token> tokens = tokenize(value);
  return !tokens.empty() && tokens.back().kind == Token::Kind::symbol && tokens.back().text == "-";
}

}  // namespace dst::text
