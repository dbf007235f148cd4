// The language as data: a table of phrase rules, compiled for the chart parser.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "read/symbols.h"

namespace dst::read {

// `wordings` are parted by ";". In a wording, a word in capitals is a category, "a|b" is either,
// and a trailing "?" makes an item optional. "," "(" and ")" ask for that mark, "~" for a word
// that is not plural just before, and "^" for a short phrase of another meaning just before, which
// keeps a chain of "or" from being split in every way. A ditto mark asks that the
// last word repeats the one two before it. Fillers may stand between any two items.
struct Rule {
  Category category;
  Meaning meaning;
  std::string_view wordings;
  int cost = 0;  // Of two readings, the cheaper wins. A phrase costs 10.
  std::string_view detail = {};
};

// The table, by topic.
std::span<const Rule> word_rules();
std::span<const Rule> phrase_rules();
std::span<const Rule> marker_rules();

struct Item {
  std::vector<std::string_view> words;
  std::vector<Category> categories;
  char mark = 0;
  bool optional = false;
};

struct Wording {
  const Rule* rule;
  std::vector<Item> items;
};

// A wording, entered at one of the items that it can begin with.
struct Opening {
  const Wording* wording;
  std::size_t item;
};

struct Grammar {
  std::vector<Wording> wordings;
  std::unordered_map<std::string_view, std::vector<Opening>> opened_by_word;
  std::array<std::vector<Opening>, category_count> opened_by_category;
  std::vector<Opening> opened_by_bracket;
};

const Grammar& grammar();

}  // namespace dst::read
