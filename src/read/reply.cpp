// Replies to a clarification.
#include <algorithm>
#include <charconv>

#include "language/en/sentence.h"
#include "language/en/term_words.h"
#include "language/en/word_lists.h"
#include "read/resolver.h"
#include "text/numbers.h"
#include "text/words.h"

namespace dst::read {
namespace {

using Words = std::vector<std::string>;

Words reply_words(std::string_view text) {
  Words words;
  for (const en::Word& word : en::Sentence(text).words) {
    if (word.quoted) {
      const Words inner = reply_words(text::value_key(word.text));
      words.insert(words.end(), inner.begin(), inner.end());
    } else if (!en::pads_reply(word.text)) {
      words.push_back(word.singular);
    }
  }
  return words;
}

// "2", "the second one", "option 2"
std::optional<std::size_t> position_in(Words words) {
  if (words.size() == 2 && en::stands_for_option(words.back())) words.pop_back();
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

// "for the auditors", and nothing more.
bool names_audience(const en::Sentence& reply, const std::string& audience) {
  const std::vector<en::Word> wanted = en::Sentence(text::name_words(audience)).words;
  const auto same = [](const en::Word& a, const en::Word& b) { return a.text == b.text; };
  const auto found =
      std::search(reply.words.begin(), reply.words.end(), wanted.begin(), wanted.end(), same);
  if (wanted.empty() || found == reply.words.end()) return false;
  const auto begin = static_cast<std::size_t>(found - reply.words.begin());
  const en::Remark remark = en::remark_on_audience(reply, begin, begin + wanted.size());
  for (std::size_t at = 0; at < reply.words.size(); ++at) {
    if ((at < remark.begin || at >= remark.end) && !en::pads_reply(reply.words[at].text))
      return false;
  }
  return !remark.denied;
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
  const en::Sentence sentence(reply);
  const auto is_for_audience = [&](const Option& option) {
    return std::ranges::any_of(option.audiences, [&](const std::string& audience) {
      return names_audience(sentence, audience);
    });
  };
  if (const auto theirs = only_match(options, is_for_audience)) return theirs;
  if (words.size() > 1 && en::stands_for_option(words.back())) words.pop_back();
  if (words.size() > 1 && en::is_preposition(words.front())) words.erase(words.begin());
  if (words.empty()) return std::nullopt;
  return only_match(options, [&](const Option& option) {
    const Words label = reply_words(option.label);
    return std::ranges::all_of(
        words, [&](const std::string& word) { return std::ranges::count(label, word) > 0; });
  });
}

}  // namespace dst::read
