#include "read/guess/typos.h"

#include <utility>

#include "base/lists.h"
#include "language/en/traits.h"
#include "text/word_list.h"

namespace dst::read {
namespace {

constexpr std::size_t shortest_typo = 4;
constexpr std::size_t longest_typo = 24;
constexpr std::size_t longest_name = 7;

// A short one is as likely somebody's name.
constexpr std::string_view long_words_of_time =
    "january february september october november december yesterday tomorrow";

Words slips_of(const std::string& word) {
  Words slips;
  for (std::size_t at = 0; at <= word.size(); ++at) {
    for (char letter = 'a'; letter <= 'z' && word.size() > shortest_typo; ++letter) {
      slips.push_back(std::string(word).insert(at, 1, letter));
      if (at > 0 && at < word.size()) slips.push_back(std::string(word).replace(at, 1, 1, letter));
    }
    if (at < word.size()) slips.push_back(std::string(word).erase(at, 1));
    if (at + 1 >= word.size()) continue;
    std::string& swapped = slips.emplace_back(word);
    std::swap(swapped[at], swapped[at + 1]);
  }
  return slips;
}

}  // namespace

std::vector<Rewording> typos_in(const NameParts& index, const Sentence& sentence,
                                const std::vector<bool>& unknown) {
  std::vector<Rewording> typos;
  for (std::size_t word = 0; word < sentence.words.size(); ++word) {
    const std::string& typed = sentence.words[word].text;
    if (!unknown[word] || typed.size() < shortest_typo || typed.size() > longest_typo ||
        sentence.glued(word) || index.has_word(typed) || !lexemes_of(typed).empty())
      continue;
    // A capital in the middle of a sentence marks a name, unless the word is too long for chance.
    const std::string as_typed = sentence.typed(word, word + 1);
    if (word > 0 && typed.size() < longest_name && as_typed[0] != typed[0] &&
        as_typed.substr(1) == typed.substr(1))
      continue;
    Words names;
    Words grammar;
    for (const std::string& slip : slips_of(typed)) {
      if (index.has_word(slip)) add_once(names, slip);
      if (is_function_word(slip) || text::is_one_of(slip, long_words_of_time))
        add_once(grammar, slip);
    }
    Words& meant = names.empty() ? grammar : names;
    prefer(meant, [&](const std::string& one) { return one.front() == typed.front(); });
    prefer(meant, [&](const std::string& one) { return one.back() == typed.back(); });
    if (meant.size() == 1) typos.push_back({word, word + 1, meant.front()});
  }
  return typos;
}

}  // namespace dst::read
