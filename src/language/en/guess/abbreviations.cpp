#include "language/en/guess/abbreviations.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/strings.h"
#include "language/en/guess/lexicon.h"
#include "text/word_list.h"

namespace dst::en {
namespace {

using Parts = std::vector<std::string>;

constexpr std::size_t longest_compound = 40;
constexpr std::size_t longest_scrap = 4;
constexpr std::size_t most_parts = 4;

// Those that no rule of letters gives.
constexpr std::pair<std::string_view, std::string_view> by_convention[] = {
    {"no nbr nr", "number"}, {"txn trx", "transaction"}, {"xfer", "transfer"},
    {"id", "identifier"},    {"pct", "percentage"},      {"rx", "prescription"},
    {"dx", "diagnosis"},     {"wh", "warehouse"},        {"st", "state"}};

bool is_vowel(char letter) { return std::string_view("aeiou").find(letter) != std::string::npos; }

// Its first letter, and then each consonant once.
std::string skeleton_of(std::string_view word) {
  std::string skeleton(word.substr(0, 1));
  for (std::size_t at = 1; at < word.size(); ++at) {
    if (!is_vowel(word[at]) && word[at] != word[at - 1]) skeleton += word[at];
  }
  return skeleton;
}

int uses_of(std::string_view word) {
  int uses = -1;
  for (const Lexeme& lexeme : lexemes_of(word)) {
    if (!lexeme.senses.empty()) uses = std::max(uses, lexeme.uses);
  }
  return uses;
}

// What it costs to take these letters for one part; none is 0.
int cost_as_part(std::string_view letters) {
  if (text::is_one_of(letters, "id no of at on by to num qty amt")) return 3;
  const int uses = letters.size() < 3 ? -1 : uses_of(letters);
  if (uses > 0) return letters.size() > 3 ? 2 : 3;
  if (uses == 0 && letters.size() > 4) return 4;
  return letters.size() <= longest_scrap ? 6 : 0;
}

}  // namespace

bool is_short_for(std::string_view letters, std::string_view word) {
  if (letters.size() < 2 || word.size() <= letters.size()) return false;
  for (const auto& [forms, whole] : by_convention) {
    if (word == whole && text::is_one_of(letters, forms)) return true;
  }
  if (letters.front() != word.front() || !has_in_order(word, letters)) return false;
  if (word.starts_with(letters)) return letters.size() > 2 && word.size() > letters.size() + 1;
  const std::string skeleton = skeleton_of(word);
  if (letters.size() == 2)
    return letters == skeleton || (word.size() < 7 && word.ends_with(letters[1]));
  // After the start that it keeps whole, it has no vowel but a last one.
  const auto cut = std::ranges::mismatch(letters, word).in1;
  if (std::any_of(cut, letters.end() - 1, is_vowel)) return false;
  return skeleton.starts_with(skeleton_of(letters)) || letters.back() == skeleton.back() ||
         letters.back() == word.back() || (letters.size() > 3 && !is_vowel(letters.back()));
}

bool is_likely_short_for(std::string_view letters, std::string_view word) {
  constexpr int most_rivals = 4;
  const int own = uses_of(word);
  const auto kept_of = [&](std::string_view whole) {
    return std::ranges::mismatch(letters, whole).in1;
  };
  const auto is_rival = [&](const Lexeme& noun) {
    return noun.uses > 2 * own + 1 && is_short_for(letters, noun.lemma) &&
           kept_of(noun.lemma) >= kept_of(word) &&
           (skeleton_of(noun.lemma) == letters || skeleton_of(word) != letters);
  };
  static std::map<char, std::vector<Lexeme>> by_initial;
  auto nouns = by_initial.find(letters.front());
  if (nouns == by_initial.end())
    nouns = by_initial.emplace(letters.front(), common_nouns(letters.front())).first;
  const auto rivals = std::ranges::count_if(nouns->second, is_rival);
  return rivals <= (word.starts_with(letters) ? most_rivals : 0);
}

std::vector<std::string> parts_of(const std::string& word) {
  const auto is_letter = [](char one) { return one >= 'a' && one <= 'z'; };
  if (word.size() < 3 || word.size() > longest_compound || !std::ranges::all_of(word, is_letter))
    return {};
  // The cheapest way to reach each place.
  std::vector<std::pair<int, Parts>> best(word.size() + 1);
  for (std::size_t end = 1; end <= word.size(); ++end) {
    for (std::size_t begin = end == word.size() ? 1 : 0; begin < end; ++begin) {
      if (begin > 0 && best[begin].first == 0) continue;
      const std::string part = word.substr(begin, end - begin);
      const int cost = cost_as_part(part);
      if (cost == 0 || (best[end].first > 0 && best[end].first <= best[begin].first + cost))
        continue;
      best[end] = {best[begin].first + cost, best[begin].second};
      best[end].second.push_back(part);
    }
  }
  const Parts& parts = best.back().second;
  const auto is_scrap = [](const std::string& part) { return cost_as_part(part) > 4; };
  // A word of the language is parted only into two others: "birthday".
  const bool is_word = uses_of(word) >= 0;
  const auto scraps = std::ranges::count_if(parts, is_scrap);
  const bool is_sound =
      is_word ? parts.size() == 2 && scraps == 0 && parts[1].size() > 2 && parts[0].size() > 2
              : parts.size() <= most_parts && scraps <= 1;
  return is_sound ? parts : Parts();
}

}  // namespace dst::en
