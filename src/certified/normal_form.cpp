#include "certified/normal_form.h"

#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "language/en/set_phrases.h"
#include "text/tokens.h"
#include "text/unicode.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::certified {
namespace {

using text::is_one_of;
using text::Token;

constexpr std::string_view punctuation = ", . ... ? ! ; : ' \" ` _ - ( ) [ ] ¿ ¡ 。 、";

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

class Normalizer {
 public:
  explicit Normalizer(std::string_view typed)
      : typed_(typed), source_(without_quotes(typed)), tokens_(text::tokenize(source_)) {
    if (source_ != typed) quotes_ = text::tokenize(typed);
  }

  Words run() && {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i].kind != Token::Kind::symbol || has_meaning(i)) add(i);
    }
    return std::move(words_);
  }

 private:
  [[nodiscard]] bool has_word(std::string_view list) const {
    return std::ranges::any_of(tokens_, [&](const Token& t) { return is_one_of(t.text, list); });
  }

  // Most marks are punctuation in one place and arithmetic or logic in another.
  [[nodiscard]] bool has_meaning(std::size_t i) const {
    const std::string& mark = tokens_[i].text;
    if (!is_one_of(mark, punctuation)) return true;
    if (is_one_of(mark, "( ) [ ]")) return brackets_group_;
    const Token* before = i > 0 ? &tokens_[i - 1] : nullptr;
    const Token* after = i + 1 < tokens_.size() ? &tokens_[i + 1] : nullptr;
    const bool tied_before = before != nullptr && before->end == tokens_[i].begin;
    const bool tied_after = after != nullptr && after->begin == tokens_[i].end;
    if (tied_before && tied_after && text::is_digit(before->text.empty() ? 0 : before->text[0]) &&
        after->kind == Token::Kind::number) {
      return true;  // "1,5", "10:30", "2023-2024"
    }
    if (mark == "!") return !tied_before && tied_after && after->kind == Token::Kind::word;
    if (mark != "-") return false;
    const bool hyphen = tied_before && tied_after && before->kind != Token::Kind::symbol;
    return !hyphen && (tied_before || tied_after || (before != nullptr && after != nullptr));
  }

  // "the book Please" and "show ME revenue", but not a whole question in capitals or title case.
  [[nodiscard]] bool looks_like_name(std::size_t i) const {
    const Token& token = tokens_[i];
    const auto holds = [&](const Token& quote) {
      return quote.kind == Token::Kind::quoted && quote.begin < token.begin &&
             token.end < quote.end;
    };
    if (quotes_.size() > 1 && std::ranges::any_of(quotes_, holds)) return true;
    if (i == 0 || tokens_[i - 1].kind != Token::Kind::word || token.end - token.begin < 2 ||
        !is_upper(typed_[token.begin])) {
      return false;
    }
    const Token& before = tokens_[i - 1];
    return is_lower(typed_[before.begin]) ||
           (is_upper(typed_[token.end - 1]) && is_lower(typed_[before.end - 1]));
  }

  [[nodiscard]] std::string spelled_out(std::size_t i) const {
    std::string word = tokens_[i].text;
    if (tokens_[i].kind == Token::Kind::quoted) return text::fold(word);
    if (tokens_[i].kind == Token::Kind::number) std::erase(word, ',');
    if (word == en::phrases::possessive && i > 0 &&
        is_one_of(tokens_[i - 1].text, en::phrases::subjects_of_is))
      return std::string(en::phrases::is);
    for (const auto& [written, meant] : en::phrases::contractions) {
      if (word == written) return std::string(meant);
    }
    return word;
  }

  void add(std::size_t i) {
    const Token& token = tokens_[i];
    if (token.text == en::phrases::article) return;
    for (std::string& part : split(spelled_out(i), ' ')) {
      words_.push_back({std::move(part), token.begin, token.end, looks_like_name(i)});
    }
  }

  std::string_view typed_;
  std::string source_;
  std::vector<Token> tokens_;
  std::vector<Token> quotes_;  // The tokens as typed, if any is quoted.
  // "(a or b) and c" is not "a or (b and c)".
  bool brackets_group_ =
      (has_word(en::phrases::loose_connectives) && has_word(en::phrases::tight_connectives)) ||
      has_word("* /");
  Words words_;
};

bool spells(std::span<const Word> words, std::string_view phrase) {
  for (const Word& word : words) {
    if (word.name || phrase.substr(0, phrase.find(' ')) != word.text) return false;
    phrase.remove_prefix(std::min(phrase.size(), word.text.size() + 1));
  }
  return true;
}

std::size_t length_of(std::string_view phrase) {
  return static_cast<std::size_t>(std::ranges::count(phrase, ' ')) + 1;
}

// "Hello, revenue" greets; "Hello sales" may ask about something called Hello.
bool greets(std::span<const Word> words, std::string_view question) {
  if (words.size() < 2 || words[0].name || !is_one_of(words[0].text, en::phrases::greetings))
    return false;
  const std::string_view gap = question.substr(words[0].end, words[1].begin - words[0].end);
  return gap.find_first_of(",.!") != std::string_view::npos ||
         is_one_of(words[1].text, en::phrases::question_words) ||
         leading_phrase(words.subspan(1), en::phrases::openers) > 0;
}

// A dash that only set politeness apart from the question.
bool is_loose_dash(const Word& word, std::string_view question) {
  return word.text == "-" && word.begin > 0 && question[word.begin - 1] == ' ' &&
         word.end < question.size() && question[word.end] == ' ';
}

std::size_t opening_length(std::span<const Word> words, std::string_view question) {
  if (greets(words, question)) return 1;
  if (words.size() > 1 && is_loose_dash(words[0], question) && words[1].text[0] > '9') return 1;
  return leading_phrase(words, en::phrases::openers);
}

std::size_t closing_length(std::span<const Word> words, std::string_view question) {
  if (is_loose_dash(words.back(), question)) return 1;
  for (const std::string_view phrase : en::phrases::closers) {
    const std::size_t length = length_of(phrase);
    if (length <= words.size() && spells(words.last(length), phrase)) return length;
  }
  return 0;
}

}  // namespace

std::string without_quotes(std::string_view question) {
  std::string opened(question);
  for (const Token& token : text::tokenize(question)) {
    if (token.kind != Token::Kind::quoted) continue;
    std::size_t closer = token.end - 1;
    while (U8_IS_TRAIL(question[closer])) --closer;
    const std::size_t opener_end = text::character_at(question, token.begin).end;
    opened.replace(token.begin, opener_end - token.begin, opener_end - token.begin, ' ');
    opened.replace(closer, token.end - closer, token.end - closer, ' ');
  }
  return opened;
}

Words value_form(std::string_view value) { return Normalizer(value).run(); }

Words normal_form(std::string_view question) {
  Words all = value_form(question);
  std::erase_if(
      all, [](const Word& word) { return !word.name && is_one_of(word.text, en::phrases::pleas); });
  std::span<const Word> words = all;
  while (!words.empty()) {
    const std::size_t opening = opening_length(words, question);
    const std::size_t closing = opening > 0 ? 0 : closing_length(words, question);
    if (opening + closing == 0 || opening + closing >= words.size()) break;
    words = words.subspan(opening, words.size() - opening - closing);
  }
  // "Can you tell me what the total is?"
  if (words.size() > 2 && words.front().text == en::phrases::indirect_opener &&
      is_one_of(words.back().text, en::phrases::indirect_closers) && words.data() != all.data()) {
    words = words.subspan(1, words.size() - 2);
  }
  return {words.begin(), words.end()};
}

std::string joined(std::span<const Word> words) {
  std::string key;
  for (const Word& word : words) {
    if (!key.empty()) key += ' ';
    key += word.text;
  }
  return key;
}

std::size_t leading_phrase(std::span<const Word> words, std::span<const std::string_view> phrases) {
  if (words.empty()) return 0;
  for (const std::string_view phrase : phrases) {
    if (!phrase.starts_with(words.front().text)) continue;
    const std::size_t length = length_of(phrase);
    if (length <= words.size() && spells(words.first(length), phrase)) return length;
  }
  return 0;
}

}  // namespace dst::certified
