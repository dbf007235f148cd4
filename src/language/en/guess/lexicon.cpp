// The table's lines are sorted. Tabs part their fields, and spaces the items of a field:
//
//   lemma  part  uses  senses  kin
//   irregular form  =  part  lemma
//   #sense  topic  broader sense  words
#include "language/en/guess/lexicon.h"

#include <algorithm>
#include <utility>

#include "base/parse.h"

namespace dst::en {
namespace {

using Views = std::vector<std::string_view>;

constexpr std::string_view people_topic = "18";
constexpr std::string_view money_topic = "21";

std::string_view take(std::string_view& text, char mark) {
  const std::string_view first = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(text.size(), first.size() + 1));
  return first;
}

Views items_of(std::string_view field) {
  Views items;
  while (!field.empty()) items.push_back(take(field, ' '));
  return items;
}

Views lines_starting(std::string_view start) {
  const std::string_view table = wordnet_table;
  std::size_t low = 0;
  for (std::size_t high = table.size(); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    const std::size_t line = middle == 0 ? 0 : table.rfind('\n', middle - 1) + 1;
    if (table.substr(line, start.size()) < start) {
      low = table.find('\n', middle) + 1;
    } else {
      high = line;
    }
  }
  Views lines;
  for (std::string_view rest = table.substr(low); !rest.empty() && rest.starts_with(start);)
    lines.push_back(take(rest, '\n'));
  return lines;
}

void add_lexemes(std::string_view lemma, std::string_view part, std::vector<Lexeme>& found) {
  for (std::string_view line : lines_starting(std::string(lemma) + '\t' + std::string(part))) {
    Lexeme one{take(line, '\t')};
    const char mark = take(line, '\t').front();
    if (mark == '=') {
      const std::string_view its_part = take(line, '\t');
      add_lexemes(line, its_part, found);
      continue;
    }
    one.part = static_cast<Part>(mark);
    one.uses = parse_number<int>(take(line, '\t')).value_or(0);
    one.senses = items_of(take(line, '\t'));
    one.kin = items_of(line);
    const auto is_same = [&](const Lexeme& other) {
      return other.lemma == one.lemma && other.part == one.part;
    };
    if (std::ranges::none_of(found, is_same)) found.push_back(std::move(one));
  }
}

struct Ending {
  std::string_view part;
  std::string_view inflected;
  std::string_view plain;
};

constexpr Ending endings[] = {
    {"n", "s", ""},   {"n", "es", ""},   {"n", "ies", "y"}, {"n", "men", "man"}, {"v", "s", ""},
    {"v", "es", ""},  {"v", "ies", "y"}, {"v", "ed", "e"},  {"v", "ed", ""},     {"v", "ing", "e"},
    {"v", "ing", ""}, {"a", "est", ""},  {"a", "est", "e"}, {"a", "er", ""},     {"a", "er", "e"},
};

}  // namespace

std::vector<Lexeme> lexemes_of(std::string_view word) {
  std::vector<Lexeme> found;
  if (word.empty() ||
      word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string_view::npos)
    return found;
  add_lexemes(word, "", found);
  for (const auto& [part, inflected, plain] : endings) {
    if (word.size() < inflected.size() + 2 || !word.ends_with(inflected)) continue;
    const std::string_view root = word.substr(0, word.size() - inflected.size());
    // "rating" is a form of "rate", and not of "rat".
    const bool drops_an_e = part == "v" && plain.empty() && inflected.size() > 1 &&
                            !lines_starting(std::string(root) + "e\tv").empty();
    if (!drops_an_e) add_lexemes(std::string(root).append(plain), part, found);
  }
  return found;
}

Concept concept_of(SenseId sense) {
  for (std::string_view line : lines_starting("#" + std::string(sense) + '\t')) {
    take(line, '\t');
    const std::string_view topic = take(line, '\t');
    const SenseId broader = take(line, '\t');
    return {topic == people_topic, topic == money_topic, broader, items_of(line)};
  }
  return {};
}

std::vector<Lexeme> common_nouns(char initial) {
  std::vector<Lexeme> nouns;
  for (std::string_view line : lines_starting({&initial, 1})) {
    const std::string_view lemma = take(line, '\t');
    if (take(line, '\t') != "n") continue;
    const int uses = parse_number<int>(take(line, '\t')).value_or(0);
    if (uses > 0) nouns.push_back({lemma, Part::noun, uses});
  }
  return nouns;
}

}  // namespace dst::en
