#include "model/fidelity/question.h"

#include <algorithm>
#include <array>
#include <set>

#include "text/word_list.h"
#include "text/words.h"

namespace dst::model::fidelity {
namespace {

using text::is_one_of;
using Kind = read::Mention::Kind;

constexpr std::string_view articles = "the a an our my their its all any";
constexpr std::string_view prepositions =
    "in from for by per with without among during across at on each every since before after via "
    "only not no non except excluding to";
constexpr std::string_view linking_words =
    "who that which are is were was has have had been got get still currently already never not";
constexpr std::string_view amounts =
    "most least fewest highest lowest largest biggest smallest more less fewer over under";

// The resolver knows these, but nothing here can tell whether a reading kept them. Like an unknown
// qualifier, each must then show in something that the reading adds.
constexpr std::string_view unchecked_grammar =
    "first last latest earliest newest oldest youngest recent recently previous prior new old net "
    "gross cheapest dearest priciest costliest heaviest lightest longest shortest rarest "
    "commonest weekend weekends monday mondays tuesday tuesdays wednesday wednesdays thursday "
    "thursdays friday fridays saturday saturdays sunday sundays cumulative running yoy mom qoq wow "
    "both same why if";

bool is_checked_grammar(const std::string& word) {
  return std::ranges::any_of(std::array{high_words, low_words, average_words, share_words,
                                        change_words, bucket_words, breakdown_words},
                             [&](std::string_view list) { return is_one_of(word, list); }) ||
         is_one_of(word, "how many much what");
}

std::string stems_of(const std::string& words) {
  std::string stems = " ";
  for (const text::Token& token : text::tokenize(words)) stems += text::stem(token.text) + " ";
  return stems;
}

bool is_prose_term(const lens::Term& term, const std::string& words) {
  const std::string stems = stems_of(words);
  const auto is_said = [&](const std::string& name) {
    return stems.find(stems_of(name)) != std::string::npos;
  };
  return !term.predicate && (is_said(term.name) || std::ranges::any_of(term.aliases, is_said));
}

}  // namespace

Asked::Asked(const lens::Lens& lens, const std::string& question,
             const read::Resolution& recognised)
    : tokens_(text::tokenize(question)) {
  place_mentions(recognised);
  find_phrases(question, recognised.unknown_words);
  for (Phrase& phrase : phrases) {
    const auto defines = [&](const lens::Term& term) { return is_prose_term(term, phrase.words); };
    phrase.defined = std::ranges::any_of(lens.terms, defines);
    phrase.qualifies = phrase.defined || qualifies(phrase);
  }
}

void Asked::place_mentions(const read::Resolution& recognised) {
  for (const read::Mention& mention : recognised.mentions) {
    const std::vector<text::Token> words = text::tokenize(mention.words);
    // One that cannot be found must still be kept, so it goes past the end.
    Placed placed{&mention, tokens_.size() + 1, tokens_.size() + 1};
    for (std::size_t at = 0; at + words.size() <= tokens_.size(); ++at) {
      const auto first = tokens_.begin() + static_cast<std::ptrdiff_t>(at);
      const auto same = [](const auto& left, const auto& right) { return left.text == right.text; };
      if (mention_at(at) == nullptr && std::equal(words.begin(), words.end(), first, same)) {
        placed = {&mention, at, at + words.size()};
        break;
      }
    }
    mentions.push_back(placed);
  }
  std::ranges::stable_sort(mentions, {}, &Placed::begin);
}

void Asked::find_phrases(const std::string& question,
                         const std::vector<std::string>& unknown_words) {
  std::set<std::string> unknown;
  for (const std::string& words : unknown_words) {
    for (const text::Token& token : text::tokenize(words)) unknown.insert(token.text);
  }
  for (std::size_t at = 0; at < tokens_.size(); ++at) {
    const bool is_unread = unknown.contains(word(at)) || is_one_of(word(at), unchecked_grammar);
    if (!is_unread || mention_at(at) != nullptr || is_checked_grammar(word(at))) continue;
    if (phrases.empty() || phrases.back().end != at) phrases.push_back({.begin = at});
    phrases.back().end = at + 1;
  }
  for (Phrase& phrase : phrases) {
    const std::size_t first = tokens_[phrase.begin].begin;
    phrase.words = question.substr(first, tokens_[phrase.end - 1].end - first);
  }
}

bool Asked::qualifies(const Phrase& phrase) const {
  const bool joined = is_one_of(lead(phrase.begin), "and or plus vs versus") ||
                      is_one_of(word(phrase.end), "and or plus vs versus");
  if (joined || is_one_of(lead(phrase.begin), prepositions)) return true;
  for (std::size_t at = phrase.begin; at < phrase.end; ++at) {
    if (is_one_of(word(at), unchecked_grammar)) return true;
  }

  // Before a name it is an adjective, unless it is the verb of "did we make last year".
  const bool after_pronoun = is_one_of(word(phrase.begin - 1), "we you they i");
  if (mention_at(phrase.end) != nullptr && !is_at(phrase.end, Kind::period) &&
      !is_at(phrase.end, Kind::number) && !after_pronoun) {
    return true;
  }

  // After an entity it says which of its rows, unless it is a verb that leads on to an amount.
  std::size_t before = phrase.begin - 1;
  while (is_one_of(word(before), linking_words)) --before;
  if (!is_at(before, Kind::entity)) return false;
  std::size_t after = phrase.end;
  while (is_one_of(word(after), articles) || is_one_of(word(after), "in up us out at")) ++after;
  return !is_one_of(word(after), amounts);
}

const std::string& Asked::word(std::size_t token) const {
  static const std::string none;
  return token < tokens_.size() ? tokens_[token].text : none;
}

const std::string& Asked::lead(std::size_t token) const {
  while (is_one_of(word(token - 1), articles)) --token;
  return word(token - 1);
}

std::optional<std::size_t> Asked::find(std::string_view words) const {
  for (std::size_t at = 0; at < tokens_.size(); ++at) {
    // "At least" and "at most" are bounds, not rankings.
    const bool bound = word(at - 1) == "at" && is_one_of(word(at), "least most");
    if (is_one_of(word(at), words) && mention_at(at) == nullptr && !bound) return at;
  }
  return std::nullopt;
}

bool Asked::names(Kind kind) const {
  return std::ranges::any_of(mentions, [&](const Placed& at) { return at.mention->kind == kind; });
}

const Placed* Asked::mention_at(std::size_t token) const {
  const auto found = std::ranges::find_if(
      mentions, [&](const Placed& at) { return at.begin <= token && token < at.end; });
  return found != mentions.end() ? &*found : nullptr;
}

bool Asked::is_at(std::size_t token, Kind kind) const {
  const Placed* placed = mention_at(token);
  return placed != nullptr && placed->mention->kind == kind;
}

std::optional<bool> Asked::is_negated(const Placed& placed) const {
  // Back over the rest of its list and its column's name: "not in country A or B".
  std::size_t at = placed.begin - 1;
  while (is_one_of(word(at), articles) || is_one_of(word(at), ", or and nor in from for of on") ||
         is_at(at, Kind::member) ||
         (is_at(at, placed.mention->kind) && is_one_of(word(placed.begin - 1), ", or and nor"))) {
    --at;
  }
  if (is_at(at, Kind::negation)) return true;
  const auto ends_here = [&](const Phrase& phrase) { return phrase.end == at + 1; };
  const auto negates_earlier = [&](const Placed& other) {
    return other.mention->kind == Kind::negation && other.begin < placed.begin;
  };
  if (std::ranges::any_of(phrases, ends_here) || std::ranges::any_of(mentions, negates_earlier)) {
    return std::nullopt;
  }
  return false;
}

}  // namespace dst::model::fidelity
