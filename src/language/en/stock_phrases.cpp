#include "language/en/stock_phrases.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "language/en/word_lists.h"
#include "text/word_list.h"

namespace dst::en {
namespace {

// The choices for each word. Articles may stand between them, and "?" lets one be absent.
using Phrase = std::array<std::string_view, 6>;

constexpr std::string_view papers =
    "slide slides deck report presentation pack meeting review summary update newsletter";
constexpr std::string_view readers =
    "? board management team ops weekly monthly quarterly quick short";

constexpr Phrase phrases[] = {
    {"in on from within", "? this",
     "record records database dataset data system books list catalog catalogue"},
    {"according", "to", "record records database data system"},
    {"for", "? this", readers, papers},
    {"for", "board boss manager"},
    {"i", "'m am was", "putting pulling", readers, papers, "together"},
    {"i", "'m am was", "putting pulling", "together", readers, papers},
    {"i", "'m am was", "preparing writing making doing building", readers, papers},
    {"i", "'m am was", "working", "on", readers, papers},
    {"i", "'m am", "new", "here"},
    {"my", "boss manager director colleague", "wants needs", "to", "know see"},
    {"my", "boss manager director colleague", "asked asks"},
    {"sorry", "if", "this", "is", "silly stupid dumb basic", "question"},
    {"sorry", "to", "bother", "you"},
    {"just", "wondering curious checking"},
    {"? just", "out", "of", "curiosity interest"},
    {"quick", "one q question"},
    {"by", "way"},
    {"as", "soon", "as", "possible"},
    {"thanks", "lot bunch"},
    {"thanks", "in", "advance"},
    {"thanks", "so very", "much"},
    {"appreciate appreciated", "it"},
    {"? my", "boss", "is was", "asking", "for"},
    {"asap hiya howdy cheers ta folks guys specifically"},
};

void add_ends(const Sentence& sentence, const Phrase& phrase, std::size_t item, std::size_t word,
              std::vector<std::size_t>& ends) {
  if (item == phrase.size() || phrase[item].empty()) return ends.push_back(word);
  if (phrase[item].starts_with('?')) add_ends(sentence, phrase, item + 1, word, ends);
  for (; word < sentence.words.size() && !sentence.words[word].quoted; ++word) {
    const std::string& text = sentence.words[word].text;
    if (text::is_one_of(text, phrase[item])) add_ends(sentence, phrase, item + 1, word + 1, ends);
    if (item == 0 || !is_filler(text)) break;
  }
}

}  // namespace

std::vector<std::pair<std::size_t, std::size_t>> stock_phrases(const Sentence& sentence) {
  std::vector<std::pair<std::size_t, std::size_t>> found;
  const std::vector<Word>& words = sentence.words;
  std::vector<std::size_t> ends;
  for (std::size_t begin = 0; begin < words.size(); ++begin) {
    ends.clear();
    for (const Phrase& phrase : phrases) add_ends(sentence, phrase, 0, begin, ends);
    // A small word that is typed twice: "for each each".
    if (begin > 0 && words[begin].text == words[begin - 1].text && !words[begin].after_comma &&
        text::is_one_of(words[begin].text, "each from of in for to with is are different all"))
      ends.push_back(begin + 1);
    // "Roughly 100" is not 100.
    if (text::is_one_of(words[begin].text, "roughly approximately") &&
        (begin + 1 == words.size() || words[begin + 1].after_comma ||
         text::is_one_of(words[begin + 1].text, "how what when who which")))
      ends.push_back(begin + 1);
    for (const std::size_t end : ends) found.emplace_back(begin, end);
  }
  return found;
}

}  // namespace dst::en
