#include "text/words.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <stdexcept>

#include "text/unicode.h"

namespace dst::text {
namespace {

// What Unicode's own decompositions leave alone, or would get wrong ("≠" loses its stroke).
const char* plain_form(char32_t c) {
  static constexpr std::pair<std::u32string_view, const char*> forms[] = {
      {U"‘’‚‛′´ʼ", "'"}, {U"“”„‟″«»", "\""}, {U"‐‑‒–—―−", "-"}, {U"≥", ">="},   {U"≤", "<="},
      {U"≠", "!="},      {U"øØ", "o"},       {U"łŁ", "l"},      {U"đĐðÐ", "d"}, {U"ħĦ", "h"},
      {U"ı", "i"},       {U"æÆ", "ae"},      {U"œŒ", "oe"},     {U"þÞ", "th"},  {U"™®©", " "},
  };
  for (const auto& [characters, form] : forms) {
    if (characters.find(c) != std::u32string_view::npos) return form;
  }
  return nullptr;
}

// Marks of other blocks are vowels or voicing in their scripts, and tell words apart.
bool is_accent(char16_t c) { return c >= 0x300 && c <= 0x36F; }

std::string fold_unicode(std::string_view text) {
  icu::UnicodeString plain;
  for (std::size_t at = 0; at < text.size();) {
    const Character c = character_at(text, at);
    const char* form = u_isUWhiteSpace(static_cast<UChar32>(c.code)) ? " " : plain_form(c.code);
    if (form != nullptr) {
      plain.append(icu::UnicodeString::fromUTF8(form));
    } else {
      plain.append(static_cast<UChar32>(c.code));
    }
    at = c.end;
  }

  UErrorCode status = U_ZERO_ERROR;
  const auto* decompose =
      icu::Normalizer2::getInstance(nullptr, "nfkc_cf", UNORM2_DECOMPOSE, status);
  const auto* compose = icu::Normalizer2::getNFCInstance(status);
  if (U_FAILURE(status)) throw std::runtime_error("could not load ICU's normalisation data");

  const icu::UnicodeString decomposed = decompose->normalize(plain, status);
  icu::UnicodeString bare;
  for (int i = 0; i < decomposed.length(); ++i) {
    if (!is_accent(decomposed[i])) bare.append(decomposed[i]);
  }
  std::string folded;
  return compose->normalize(bare, status).toUTF8String(folded);
}

// Bytes outside ASCII pass through.
std::string fold_ascii(std::string_view text) {
  std::string folded;
  folded.reserve(text.size());
  for (const char c : text) {
    if (static_cast<unsigned char>(c) > ' ' && c != '\x7f') {
      folded += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    } else if (!folded.empty() && folded.back() != ' ') {
      folded += ' ';
    }
  }
  if (folded.ends_with(' ')) folded.pop_back();
  return folded;
}

bool is_upper(char32_t c) {
  return c < 0x80 ? c >= 'A' && c <= 'Z' : u_isupper(static_cast<UChar32>(c)) != 0;
}
bool is_lower(char32_t c) { return u_islower(static_cast<UChar32>(c)) != 0; }

// "unitPrice" and "HTTPStatus" break before a capital; "SKUs" does not.
bool starts_camel_word(char32_t previous, char32_t current, std::string_view rest) {
  if (!is_upper(current)) return false;
  if (is_lower(previous)) return true;
  const Character next = character_at(rest, 0);
  const bool plural_ending = next.code == 's' && !is_lower(character_at(rest, next.end).code);
  return (is_upper(previous) || is_digit(previous)) && is_lower(next.code) && !plural_ending;
}

}  // namespace

std::string fold(std::string_view text) {
  return is_ascii(text) ? fold_ascii(text) : fold_ascii(fold_unicode(text));
}

std::string name_words(std::string_view name) {
  // Most names are only small letters and underscores.
  const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || c == '_' || c == ' '; };
  if (std::ranges::all_of(name, is_plain)) {
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    return fold_ascii(words);
  }
  std::string spaced;
  char32_t previous = 0;
  for (std::size_t at = 0; at < name.size();) {
    const Character c = character_at(name, at);
    if (starts_camel_word(previous, c.code, name.substr(c.end))) spaced += ' ';
    spaced += name.substr(at, c.end - at);
    previous = c.code;
    at = c.end;
  }
  std::string words = fold(spaced);
  std::ranges::replace_if(
      words, [](char c) { return c == '_' || c == '-' || c == '.' || c == '/'; }, ' ');
  return fold_ascii(words);
}

}  // namespace dst::text
