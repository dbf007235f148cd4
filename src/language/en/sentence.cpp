#include "language/en/sentence.h"

#include <algorithm>

#include "language/en/word_lists.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::en {
namespace {

bool is_punctuation(const text::Token& token) {
  constexpr std::string_view marks = ",.?!:;-_/'\"()[]";
  return token.kind == text::Token::Kind::symbol && token.text.size() == 1 &&
         marks.find(token.text[0]) != std::string_view::npos;
}

// The minus of "B-" is a word, as the plus of "B+" is. A dash is none.
bool is_trailing_minus(std::string_view source, const std::vector<text::Token>& tokens,
                       std::size_t index) {
  if (index == 0 || index >= tokens.size()) return false;
  const text::Token& mark = tokens[index];
  const std::string_view typed = source.substr(mark.begin, mark.end - mark.begin);
  if ((typed != "-" && typed != "−") || tokens[index - 1].kind != text::Token::Kind::word ||
      tokens[index - 1].end != mark.begin)
    return false;
  return index + 1 == tokens.size() || tokens[index + 1].begin != mark.end ||
         text::is_one_of(tokens[index + 1].text, ", . ? ! : ; ) ]");
}

// A short word before a full stop is an abbreviation.
bool ends_sentence(const std::vector<text::Token>& tokens, std::size_t index) {
  if (index == 0 || index + 1 == tokens.size() || tokens[index + 1].begin == tokens[index].end)
    return false;
  const text::Token& before = tokens[index - 1];
  return tokens[index].text == "?" ||
         (tokens[index].text == "." &&
          (before.kind != text::Token::Kind::word || before.text.size() > 3));
}

// The one place where letter case tells: "show US sales" is not "show us sales".
bool is_country_us(std::string_view source, const text::Token& token) {
  const auto lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  return source.substr(token.begin, token.end - token.begin) == "US" &&
         std::ranges::any_of(source, lower);
}

// "w/" and "w/o"; else null.
const char* abbreviated_with(const std::vector<text::Token>& tokens, std::size_t index) {
  const auto follows = [&](std::size_t at, const char* text) {
    return at < tokens.size() && tokens[at].text == text && tokens[at].begin == tokens[at - 1].end;
  };
  if (tokens[index].kind != text::Token::Kind::word || tokens[index].text != "w" ||
      !follows(index + 1, "/"))
    return nullptr;
  return follows(index + 2, "o") ? "without" : "with";
}

Word word_of(const text::Token& token) {
  Word word{
      .text = token.text == "&" && token.kind == text::Token::Kind::symbol ? "and" : token.text,
      .quoted = token.kind == text::Token::Kind::quoted};
  const bool inflects = token.kind == text::Token::Kind::word;
  word.singular = inflects ? text::singular(word.text) : word.text;
  word.base = inflects ? base_form(word.singular) : word.text;
  return word;
}

}  // namespace

Sentence::Sentence(std::string_view question) : source(question), tokens(text::tokenize(question)) {
  bool after_comma = false;
  int opens = 0;
  int depth = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const text::Token& token = tokens[index];
    if (!is_punctuation(token) || is_trailing_minus(source, tokens, index)) {
      Word& word = words.emplace_back(word_of(token));
      word.token = index;
      if (is_country_us(source, token)) word.text = word.singular = "u.s.";
      if (const char* whole = abbreviated_with(tokens, index))
        word.text = word.singular = word.base = whole;
      if (word.text == "without" && token.text == "w") index += 2;
      // The second word of "an A" is no article.
      if (word.text == "a" && words.size() > 1 && words[words.size() - 2].text == "an" &&
          !is_trailing_minus(source, tokens, index + 1))
        word.quoted = true;
      word.after_comma = after_comma;
      word.opens = opens;
      word.depth = depth;
      after_comma = after_comma && is_filler(word.text);
      opens = 0;
    } else if (token.text == "," || token.text == ";" || token.text == ":" ||
               ends_sentence(tokens, index)) {
      after_comma = true;
    } else if (token.text == "(") {
      ++opens;
      ++depth;
    } else if (token.text == ")" && depth > 0) {
      --depth;
      if (opens > 0) {
        --opens;
      } else {
        ++words.back().closes;
      }
    }
  }
}

std::string Sentence::typed(std::size_t begin, std::size_t end) const {
  if (end == begin + 1 && words[begin].quoted) return words[begin].text;
  const std::size_t from = tokens[words[begin].token].begin;
  return source.substr(from, tokens[words[end - 1].token].end - from);
}

std::size_t Sentence::word_at(std::size_t token) const {
  const auto before = [&](const Word& word) { return word.token < token; };
  return static_cast<std::size_t>(std::ranges::partition_point(words, before) - words.begin());
}

bool Sentence::glued(std::size_t word) const {
  if (word == 0 || words[word].after_comma) return false;
  for (std::size_t token = words[word - 1].token; token < words[word].token; ++token) {
    if (tokens[token].end < tokens[token + 1].begin) return false;
  }
  return true;
}

std::string word_before(const Sentence& sentence, std::size_t noun) {
  while (noun-- > 0) {
    const std::string& word = sentence.words[noun].text;
    if (!is_filler(word) && word != "both" && word != "either") return word;
  }
  return {};
}

std::string base_form(const std::string& word) {
  std::string stem = text::stem(word);
  if (stem.empty()) return word;
  const bool irregular = !word.starts_with(std::string_view(stem).substr(0, stem.size() - 1));
  const std::size_t ending = word.ends_with("ing") ? 3
                             : word.ends_with("ed") || word.ends_with("en") || word.ends_with("wn")
                                 ? 2
                                 : 0;
  // One letter of slack covers a doubled consonant and a silent e.
  return irregular || word.size() - ending <= stem.size() + 1 ? stem : word;
}

bool is_participle(const Word& word) {
  if (word.quoted || word.base == word.singular) return false;
  const bool irregular = !word.singular.starts_with(word.base) && !word.singular.ends_with('y');
  return irregular || word.text.ends_with("ed") || word.text.ends_with("ing") ||
         word.text.ends_with("en");
}

bool may_start_description(const Word& word) {
  if (text::is_one_of(word.text, "has have had does did")) return false;
  return is_participle(word) || word.text.ends_with("ed") || word.text.ends_with("drawn") ||
         word.text.ends_with("ing") ||
         text::is_one_of(word.text,
                         "not never only most least last first yet part due born made set put held "
                         "found run cut");
}

}  // namespace dst::en
