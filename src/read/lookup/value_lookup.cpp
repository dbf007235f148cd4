#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>

#include "base/error.h"
#include "language/en/traits.h"
#include "language/en/word_lists.h"
#include "read/lookup/lattice.h"
#include "read/lookup/suspected_names.h"
#include "read/lookup/term_guards.h"
#include "text/spelling.h"
#include "text/unicode.h"
#include "text/words.h"

namespace dst::read {
namespace {

constexpr std::size_t longest_value = 16;  // In words.
constexpr std::size_t longest_literal = 8;
constexpr int inflected_value_cost = 2;
constexpr int verb_as_state_cost = 8;
constexpr int kind_as_thing_cost = 6;
constexpr int unknown_word_cost =
    11;  // Of each after the first, so that a run swallows no grammar.
// "in Berlin" is a place before it is the title of something.
constexpr int leading_preposition_cost = 12;

// Where a key was typed.
struct Place {
  std::size_t begin;
  std::size_t end;
  int cost;
  bool plain = false;
  bool of_sex = false;                  // The key is how a column of sexes abbreviates the word.
  std::optional<lens::EntityId> owner;  // The only entity whose values are wanted.
};

using Places = std::map<std::string, std::vector<Place>>;

// A verb or a far inflection does not stop a word from being a stored value, such as a status.
bool explains_words(const Span& span) {
  switch (span.category) {
    case Category::entity:
    case Category::member:
    case Category::metric:
    case Category::term:
    case Category::flag:
      return span.cost < 4;
    case Category::guard_name:  // A stored value is a rival to a term's label or audience.
      return span.cost < 4 && span.senses[0].kind != Sense::Kind::label &&
             span.senses[0].kind != Sense::Kind::audience;
    case Category::number:
    case Category::ordinal:
    case Category::period:
    case Category::clock:
      return true;
    default:
      return false;
  }
}

template <class Explains>
std::vector<bool> explained_words(const Sentence& sentence, const Lattice& lattice,
                                  Explains explains) {
  std::vector<bool> explained;
  for (const Word& word : sentence.words) {
    explained.push_back(!word.quoted && is_function_word(word.text));
  }
  for (const Span& span : lattice) {
    if (!explains(span)) continue;
    for (std::size_t word = span.begin; word < span.end; ++word) explained[word] = true;
  }
  return explained;
}

bool touches_column(const Sentence& sentence, const Lattice& lattice, std::size_t begin,
                    std::size_t end) {
  const bool after_is = begin > 0 && is_auxiliary(sentence.words[begin - 1].text);
  return std::ranges::any_of(lattice, [&](const Span& span) {
    const bool names_column =
        span.category == Category::member || (span.category == Category::entity && !span.plural);
    if (names_column && (span.end == begin || (after_is && span.end + 1 == begin))) return true;
    const bool is_noun = span.category == Category::member || span.category == Category::entity ||
                         span.category == Category::metric;
    return is_noun && span.begin == end && end == begin + 1 &&
           !is_filler(sentence.words[begin].text) && !is_preposition(sentence.words[begin].text);
  });
}

// "all" is no airport, unless it is typed as a code or follows the word for one.
bool is_mere_grammar(const Sentence& sentence, const Lattice& lattice, std::size_t word) {
  const std::string& text = sentence.words[word].text;
  if (!is_connective(text) &&
      !(text.size() <= 2 && is_function_word(text) && !text::is_digit(text[0])))
    return false;
  const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const bool is_code = std::ranges::none_of(sentence.typed(word, word + 1), is_lower) &&
                       std::ranges::any_of(sentence.source, is_lower);
  const bool is_last =
      word + 1 == sentence.words.size() && touches_column(sentence, lattice, word, word + 1);
  return !is_code && !is_last;
}

std::string key_of(const Sentence& sentence, std::size_t begin, std::size_t end) {
  const std::size_t first = sentence.words[begin].token;
  return text::value_key(
      std::span(sentence.tokens).subspan(first, sentence.words[end - 1].token + 1 - first));
}

// The key with its last word in the other number: "laptops" for 'Laptop'.
std::string other_number(const std::string& key, const Word& last) {
  if (!key.ends_with(last.text)) return key;
  const std::string head = key.substr(0, key.size() - last.text.size());
  return head + (last.singular != last.text ? last.singular : text::plural(last.text));
}

std::vector<std::string> keys_of_sex(const std::string& word) {
  if (word == "female" || word == "woman") return {"f", "female"};
  if (word == "male" || word == "man") return {"m", "male"};
  return {};
}

Places places_to_look(const Sentence& sentence, const Lattice& lattice, Reach reach) {
  const std::vector<bool> ordinary = explained_words(sentence, lattice, explains_words);
  const std::vector<Word>& words = sentence.words;
  Places places;
  for (std::size_t begin = 0; begin < words.size(); ++begin) {
    check_interrupts();
    if (words[begin].quoted) {
      places[text::value_key(words[begin].text)].push_back({begin, begin + 1, 0, false});
      continue;
    }
    for (const std::string& key : keys_of_sex(words[begin].singular)) {
      places[key].push_back({begin, begin + 1, inflected_value_cost + 1, false, true});
    }
    bool plain = true;
    for (std::size_t end = begin + 1; end <= std::min(words.size(), begin + longest_value); ++end) {
      if (words[end - 1].quoted) break;
      // Letters and digits that run together are a code: "TO-17".
      const bool is_code = end > begin + 1 && sentence.glued(end - 1) &&
                           text::is_digit(words[end - 1].text[0]) &&
                           !text::is_digit(words[begin].text[0]);
      plain = plain && ordinary[end - 1] && !is_code;
      const bool likely =
          !plain || (end - begin <= 4 && touches_column(sentence, lattice, begin, end));
      if (!likely && reach == Reach::likely_values) continue;
      if (end == begin + 1 && is_mere_grammar(sentence, lattice, begin)) continue;
      const std::string key = key_of(sentence, begin, end);
      const bool led = end > begin + 1 && is_preposition(words[begin].text);
      const int cost = led ? leading_preposition_cost : 0;
      places[key].push_back({begin, end, cost, plain});
      if ((ordinary[end - 1] && end == begin + 1) || end - begin > 3) continue;
      const std::string other = other_number(key, words[end - 1]);
      if (other != key) places[other].push_back({begin, end, cost + inflected_value_cost, plain});
    }
  }
  // A verb of the lens may also be a state, in the form that its author wrote.
  for (const Span& span : lattice) {
    if (span.category != Category::event) continue;
    const std::string typed = key_of(sentence, span.begin, span.end);
    for (const Sense& sense : span.senses) {
      const bool is_as_typed = sense.exact == typed && !ordinary[span.begin];
      if (sense.origin == Sense::Origin::alias && !is_as_typed)
        places[sense.exact].push_back({.begin = span.begin,
                                       .end = span.end,
                                       .cost = verb_as_state_cost,
                                       .owner = sense.entity});
    }
  }
  places.erase("");
  return places;
}

void add_value_span(const lens::Lens& lens, const Sentence& sentence, const Place& place,
                    const StoredValue& value, Lattice& lattice) {
  // A key has no minus, but "B-" is not "B".
  if (text::ends_in_minus(value.value) !=
      text::ends_in_minus(sentence.typed(place.begin, place.end)))
    return;
  const Category category = sentence.words[place.begin].quoted ? Category::quoted
                            : place.plain                      ? Category::plain_value
                                                               : Category::value;
  auto span = std::ranges::find_if(lattice, [&](const Span& other) {
    return other.category == category && other.begin == place.begin && other.end == place.end;
  });
  if (span == lattice.end()) {
    span = lattice.insert(span, {category, place.begin, place.end, place.cost});
  }
  // The other number of a word is no second value of one column, nor a rival as the name of a row.
  const auto is_displaced = [&](const StoredValue& inflected, const StoredValue& exact) {
    return lens.entities[inflected.entity].display == inflected.member ||
           std::tie(inflected.entity, inflected.member) == std::tie(exact.entity, exact.member);
  };
  if (place.cost > span->cost && std::ranges::any_of(span->values, [&](const StoredValue& exact) {
        return is_displaced(value, exact);
      }))
    return;
  if (place.cost < span->cost)
    std::erase_if(span->values,
                  [&](const StoredValue& inflected) { return is_displaced(inflected, value); });
  span->cost = std::min(span->cost, place.cost);
  span->values.push_back(value);
}

// Several keys or places can lead to one value. The first stays.
void drop_repeats(std::vector<StoredValue>& values) {
  if (values.size() < 2) return;
  const auto identity = [](const StoredValue& one) {
    return std::tie(one.entity, one.member, one.value);
  };
  const auto is_unordered = [&](const auto& a, const auto& b) {
    return identity(a) >= identity(b);
  };
  if (std::ranges::adjacent_find(values, is_unordered) == values.end()) return;
  std::set<std::tuple<lens::EntityId, lens::MemberId, std::string>> seen;
  std::vector<StoredValue> kept;
  for (StoredValue& one : values) {
    if (seen.emplace(identity(one)).second) kept.push_back(std::move(one));
  }
  values = std::move(kept);
}

// The one entity that a table of kinds sorts, directly or through a table of pairs.
std::optional<lens::EntityId> entity_sorted_by(const lens::Lens& lens, lens::EntityId kinds) {
  const Words name = words_of(lens.entities[kinds].name);
  if (name.empty() || !is_any(text::singular(name.back()), {"category", "genre", "type", "kind"}))
    return std::nullopt;
  std::vector<lens::EntityId> sorted;
  for (const lens::Join& join : lens.joins) {
    if (join.right != kinds || join.left == kinds) continue;
    if (lens.entities[join.left].key.size() < 2) {
      sorted.push_back(join.left);
      continue;
    }
    for (const lens::Join& onward : lens.joins) {
      if (onward.left == join.left && onward.right != kinds) sorted.push_back(onward.right);
    }
  }
  return sorted.size() == 1 ? std::optional(sorted.front()) : std::nullopt;
}

// Elsewhere, the name of a kind is a value to filter by: "from sedans", "vans or sedans".
bool may_name_rows(const Sentence& sentence, const Span& span) {
  if (span.begin == 0 || sentence.words[span.begin].after_comma) return false;
  const std::string before = word_before(sentence, span.begin);
  return before == "of" || !(before.empty() || is_preposition(before) ||
                             is_any(before, {"and", "or", "nor", "vs", "versus", "only", "just",
                                             "about", "not", "but"}));
}

// "how many sedans": the plural of a kind names the rows of that kind.
void add_kinds_as_things(const Sentence& sentence, const lens::Lens& lens, Lattice& lattice) {
  Lattice things;
  for (const Span& span : lattice) {
    const Word& last = sentence.words[span.end - 1];
    if (span.category != Category::value || span.values.size() != 1 || last.text == last.singular)
      continue;
    const StoredValue& kind = span.values.front();
    std::optional<lens::EntityId> rows;
    if (lens.entities[kind.entity].display != kind.member) {
      if (span.cost == inflected_value_cost) rows = kind.entity;
    } else if (may_name_rows(sentence, span)) {
      rows = entity_sorted_by(lens, kind.entity);
    }
    if (!rows) continue;
    things.push_back({Category::term_thing,
                      span.begin,
                      span.end,
                      kind_as_thing_cost,
                      true,
                      {{Sense::Kind::value_alias, *rows, 0, Sense::Origin::generic}},
                      {kind}});
  }
  lattice.insert(lattice.end(), things.begin(), things.end());
}

// Unknown words, with whatever is typed hard against them, may be a literal for a named column.
void add_unknown_runs(const Sentence& sentence, Lattice& lattice) {
  const std::vector<bool> known = explained_words(sentence, lattice, [](const Span& span) {
    return span.category != Category::any_word && span.category != Category::value &&
           span.category != Category::plain_value && span.category != Category::event;
  });
  const std::size_t size = sentence.words.size();
  for (std::size_t begin = 0; begin < size; ++begin) {
    if (sentence.glued(begin)) continue;
    int spaces = 0;
    for (std::size_t end = begin; end < std::min(size, begin + longest_literal); ++spaces) {
      if (end > begin && sentence.words[end].after_comma) break;
      bool unknown = !known[end];
      const std::size_t chunk = end;
      for (++end; end < size && sentence.glued(end); ++end) unknown = unknown || !known[end];
      const bool is_code = chunk == begin && end > begin + 1;  // "12-345"
      if ((!unknown && !is_code) || sentence.words[chunk].quoted) break;
      lattice.push_back({Category::unknown, begin, end, spaces * unknown_word_cost});
    }
  }
}

void add_unsaved_names(const Sentence& sentence, const lens::Lens& lens, Dictionary& dictionary,
                       Reach reach, Lattice& lattice) {
  const std::vector<Suspect> suspects = suspected_names(sentence, lens, lattice, reach);
  if (suspects.empty()) return;
  if (refuse_by_name(lens, sentence, lattice).stop) return;
  for (const Suspect& suspect : suspects) {
    for (const StoredValue& value : dictionary.search(lens, suspect.search)) {
      for (std::size_t i = 0; i < suspect.places.size(); ++i) {
        if (text::value_key(suspect.search.names[i]) != value.key) continue;
        const auto [begin, end] = suspect.places[i];
        add_value_span(lens, sentence, {begin, end, 0, false}, value, lattice);
      }
    }
  }
}

}  // namespace

void look_up_values(const Sentence& sentence, const lens::Lens& lens, Dictionary& dictionary,
                    Reach reach, Lattice& lattice) {
  const Places places = places_to_look(sentence, lattice, reach);
  std::vector<std::string> keys;
  keys.reserve(places.size());
  for (const auto& [key, where] : places) keys.push_back(key);
  if (!keys.empty()) {
    for (const StoredValue& value : dictionary.find(lens, keys)) {
      const auto found = places.find(value.key);
      const lens::Member& member = lens.entities[value.entity].members[value.member];
      if (found == places.end() || member.internal) continue;
      for (Place place : found->second) {
        if (place.owner.value_or(value.entity) != value.entity) continue;
        if (place.cost >= leading_preposition_cost &&
            lens.entities[value.entity].display != value.member && member.dimension)
          place.cost -= leading_preposition_cost;
        if (place.of_sex ? holds_sex(member)
                         : !value.other_name || place.cost != inflected_value_cost)
          add_value_span(lens, sentence, place, value, lattice);
      }
    }
  }
  add_unsaved_names(sentence, lens, dictionary, reach, lattice);
  for (Span& span : lattice) drop_repeats(span.values);
  add_kinds_as_things(sentence, lens, lattice);
  add_unknown_runs(sentence, lattice);
}

}  // namespace dst::read
