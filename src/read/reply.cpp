// Replies to a clarification.
#include <algorithm>
#include <charconv>

#include "read/grammar.h"
#include "read/resolver.h"
#include "language/en/sentence.h"
#include "text/numbers.h"

namespace dst::read {
namespace {

using Words = std::vector<std::string>;

bool is_padding(const std::string& word) {
  constexpr std::string_view padding[] = {"option", "number", "#",  "i",  "mean", "meant", "use",
                                          "yes",    "that",   "it", "'s", "is",   "as",    "lens"};
  return is_filler(word) || std::ranges::find(padding, word) != std::end(padding);
}

Words reply_words(std::string_view text) {
  Words words;
  for (const Word& word : Sentence(text).words) {
    if (word.quoted) {
      const Words inner = reply_words(text::value_key(word.text));
      words.insert(words.end(), inner.begin(), inner.end());
    } else if (!is_padding(word.text)) {
      words.push_back(word.singular);
    }
  }
  return words;
}

// "2", "the second one", "option 2"
std::optional<std::size_t> position_in(Words words) {
  if (words.size() == 2 && words.back() == "one") words.pop_back();
  if (words.size() != 1) return std::nullopt;
  const std::vector<text::Token> tokens = text::tokenize(words.front());
  for (const text::NumberSpan& number : text::find_numbers(tokens)) {
    std::size_t position = 0;
    const char* end = number.value.data() + number.value.size();
    if (std::from_chars(number.value.data(), end, position).ptr == end && position > 0)
      return position - 1;
  }
  return std::nullopt;
}

template <class Matches>
std::optional<std::size_t> only_match(const std::vector<Option>& options, Matches matches) {
  if (std::ranges::count_if(options, matches) != 1) return std::nullopt;
  return static_cast<std::size_t>(std::ranges::find_if(options, matches) - options.begin());
}

}  // namespace

std::optional<std::size_t> pick_option(std::string_view reply, const std::vector<Option>& options) {
  if (reply.size() > max_question_bytes || reply.starts_with('-')) return std::nullopt;
  Words words = reply_words(reply);
  if (const auto position = position_in(words); position && *position < options.size())
    return position;
  const auto is_label = [&](const Option& option) {
    return reply_words(option.label) == words ||
           reply_words(option.label.substr(0, option.label.rfind(" - "))) == words;
  };
  if (const auto exact = words.empty() ? std::nullopt : only_match(options, is_label)) return exact;
  if (words.size() > 1 && words.back() == "one") words.pop_back();
  if (words.size() > 1 && is_preposition(words.front())) words.erase(words.begin());
  if (words.empty()) return std::nullopt;
  return only_match(options, [&](const Option& option) {
    const Words label = reply_words(option.label);
    return std::ranges::all_of(
        words, [&](const std::string& word) { return std::ranges::count(label, word) > 0; });
  });
}

}  // namespace dst::read
