#include "read/grammar.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace dst::read {
namespace {

// In the order of the enumeration.
constexpr std::array<std::string_view, category_count> category_names{
    "ENTITY",      "MEMBER",      "METRIC",    "RANKING_METRIC", "TERM",
    "TERM_THING",  "FLAG",        "EVENT",     "VERB",           "VALUE",
    "PLAIN_VALUE", "QUOTED",      "UNKNOWN",   "ANY_WORD",       "NUMBER",
    "ORDINAL",     "PERIOD",      "ASIDE",     "GUARD_NAME",     "PREP",
    "BE",          "IS",          "NOT",       "HAVE",           "BOTH",
    "DISTINCT",    "COUNT",       "AGGREGATE", "AGGREGATES",     "SUPERLATIVE",
    "COMPARATOR",  "COMPARATIVE", "DIRECTION", "UNIT",           "BUCKET",
    "EVERY",       "WEEKDAY",     "MATCH",     "EACH",           "VERSUS",
    "MOVEMENT",    "AMOUNT",      "VALUES",    "LITERALS",       "PERIODS",
    "WEEKDAYS",    "TEXT",        "MODIFIER",  "TEST",           "TESTS",
    "GROUP",       "GROUPS",      "NAME",      "FIGURE",         "THING",
    "ATTR",        "BREAKDOWN",   "KEY",       "CONDITION",      "THRESHOLD",
    "EXTREME",     "SORT",        "LINK",      "MARKER",         "ABOUT"};

template <class Visit>
void for_each_part(std::string_view text, char separator, Visit visit) {
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(separator));
    if (!part.empty()) visit(part);
    text.remove_prefix(std::min(text.size(), part.size() + 1));
  }
}

Category category_named(std::string_view name) {
  const auto* const found = std::ranges::find(category_names, name);
  if (found == category_names.end()) {
    throw std::logic_error("the grammar has no category " + std::string(name));
  }
  return static_cast<Category>(found - category_names.begin());
}

Item compile_item(std::string_view text) {
  Item item;
  item.optional = text.ends_with('?');
  if (item.optional) text.remove_suffix(1);
  if (text == "," || text == "(" || text == ")" || text == "~" || text == "^" || text == "\"") {
    item.mark = text[0];
    return item;
  }
  for_each_part(text, '|', [&](std::string_view choice) {
    if (choice[0] >= 'A' && choice[0] <= 'Z') {
      item.categories.push_back(category_named(choice));
    } else {
      item.words.push_back(choice);
    }
  });
  return item;
}

void index_openings(const Wording& wording, Grammar& compiled) {
  for (std::size_t index = 0; index < wording.items.size(); ++index) {
    const Item& item = wording.items[index];
    const Opening opening{&wording, index};
    if (item.mark == '(') compiled.opened_by_bracket.push_back(opening);
    for (const std::string_view word : item.words) compiled.opened_by_word[word].push_back(opening);
    for (const Category category : item.categories) {
      compiled.opened_by_category[static_cast<std::size_t>(category)].push_back(opening);
    }
    if (!item.optional) return;
  }
}

Grammar compile() {
  Grammar compiled;
  for (const std::span<const Rule> rules : {word_rules(), phrase_rules(), marker_rules()}) {
    for (const Rule& rule : rules) {
      for_each_part(rule.wordings, ';', [&](std::string_view text) {
        Wording& wording = compiled.wordings.emplace_back(Wording{&rule});
        for_each_part(text, ' ',
                      [&](std::string_view item) { wording.items.push_back(compile_item(item)); });
      });
    }
  }
  for (const Wording& wording : compiled.wordings) index_openings(wording, compiled);
  return compiled;
}

}  // namespace

const Grammar& grammar() {
  static const Grammar compiled = compile();
  return compiled;
}

}  // namespace dst::read
