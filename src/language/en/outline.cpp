#include "language/en/outline.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "base/error.h"
#include "language/en/word_lists.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::en {
namespace {

bool is_article_or_the_like(std::string_view word) {
  return text::is_one_of(word, "the a an our my their its all any");
}

bool leads_a_qualifier(std::string_view word) {
  return (is_preposition(word) && word != "of") ||
         text::is_one_of(word,
                         "per without among during across each every since before after via only "
                         "not no non except excluding");
}

// Its effect is checked as a cue's, or it has none.
bool is_checked_grammar(std::string_view word) {
  using enum Cue;
  constexpr std::array cues{high, low, average, share, change, bucket, breakdown, amount, how};
  return word == "what" || std::ranges::any_of(cues, [&](Cue cue) { return is_cue(word, cue); });
}

}  // namespace

Outline::Outline(const std::string& question, std::vector<Known> names,
                 const std::vector<std::string>& unknown_words)
    : sentence(question) {
  for (Known& name : names) {
    place(name);
    known.push_back(std::move(name));
  }
  find_unknown(unknown_words);
}

void Outline::place(Known& name) const {
  check_interrupts();
  const std::size_t size = sentence.words.size();
  for (name.begin = 0; name.begin < size; ++name.begin) {
    for (name.end = name.begin + 1; name.end <= size && !known_at(name.end - 1); ++name.end) {
      const std::string typed = sentence.typed(name.begin, name.end);
      if (typed == name.words) return;
      if (typed.size() > name.words.size()) break;
    }
  }
  name.begin = name.end = size + 1;
}

void Outline::find_unknown(const std::vector<std::string>& unknown_words) {
  std::set<std::string> listed;
  for (const std::string& words : unknown_words) {
    for (const text::Token& token : text::tokenize(words)) listed.insert(token.text);
  }
  for (std::size_t at = 0; at < sentence.words.size(); ++at) {
    const bool goes_on = !unknown.empty() && unknown.back().end == at;
    const bool has_content = !is_function_word(word(at));
    // A decline names only the first words of a long run.
    const bool is_unread = listed.contains(sentence.tokens[sentence.words[at].token].text) ||
                           is_uncued_grammar(word(at)) || (goes_on && has_content);
    if (!is_unread || known_at(at) != nullptr || is_checked_grammar(word(at))) continue;
    Unknown& run = goes_on ? unknown.back() : unknown.emplace_back(Unknown{.begin = at});
    run.end = at + 1;
    run.content_words += has_content || is_uncued_grammar(word(at)) ? 1 : 0;
    run.superlative = run.superlative || word(at).ends_with("est");
  }
  for (Unknown& run : unknown) {
    run.words = sentence.typed(run.begin, run.end);
    run.qualifies = qualifies(run);
  }
}

bool Outline::qualifies(const Unknown& run) const {
  const auto joins = [](const std::string& word) {
    return text::is_one_of(word, "and or plus vs versus");
  };
  if (joins(lead(run.begin)) || joins(word(run.end)) || leads_a_qualifier(lead(run.begin))) {
    return true;
  }
  for (std::size_t at = run.begin; at < run.end; ++at) {
    if (is_uncued_grammar(word(at))) return true;
  }

  // Before a name it is an adjective, unless it is the verb of "did we make last year".
  const bool after_pronoun = text::is_one_of(word(run.begin - 1), "we you they i");
  if (known_at(run.end) != nullptr && !is_at(run.end, Known::Kind::period) &&
      !is_at(run.end, Known::Kind::number) && !after_pronoun) {
    return true;
  }

  // After an entity it says which of its rows, unless it is a verb that leads on to an amount.
  std::size_t before = run.begin - 1;
  while (text::is_one_of(word(before),
                         "who that which are is were was has have had been got get still "
                         "currently already never not")) {
    --before;
  }
  if (!is_at(before, Known::Kind::entity)) return false;
  std::size_t after = run.end;
  while (is_article_or_the_like(word(after)) || text::is_one_of(word(after), "in up us out at")) {
    ++after;
  }
  return !is_cue(word(after), Cue::high) && !is_cue(word(after), Cue::low) &&
         !text::is_one_of(word(after), "more less fewer over under");
}

const std::string& Outline::word(std::size_t at) const {
  static const std::string none;
  return at < sentence.words.size() ? sentence.words[at].text : none;
}

const std::string& Outline::lead(std::size_t at) const {
  while (is_article_or_the_like(word(at - 1))) --at;
  return word(at - 1);
}

std::optional<std::size_t> Outline::find(Cue cue) const {
  for (std::size_t at = 0; at < sentence.words.size(); ++at) {
    // "At least" and "at most" are bounds, not rankings.
    const bool bound = word(at - 1) == "at" && text::is_one_of(word(at), "least most");
    if (is_cue(word(at), cue) && known_at(at) == nullptr && !bound) return at;
  }
  return std::nullopt;
}

std::optional<std::size_t> Outline::find(calendar::Grain grain) const {
  for (std::size_t at = 0; at < sentence.words.size(); ++at) {
    // The "day" of "day of the week" is no bucket.
    const bool is_part = word(at + 1) == "of" && (word(at + 2) == "week" || word(at + 3) == "week");
    if (names_grain(word(at), grain) && known_at(at) == nullptr && !is_part) return at;
  }
  return std::nullopt;
}

const Outline::Known* Outline::known_at(std::size_t at) const {
  const auto found = std::ranges::find_if(
      known, [&](const Known& name) { return name.begin <= at && at < name.end; });
  return found != known.end() ? &*found : nullptr;
}

bool Outline::is_at(std::size_t at, Known::Kind kind) const {
  const Known* name = known_at(at);
  return name != nullptr && name->kind == kind;
}

bool Outline::is_counted(const Known& name) const {
  // "customer emails" counts no customers.
  if (is_at(name.end, Known::Kind::entity) || is_at(name.end, Known::Kind::member)) return false;
  return is_cue(word(name.begin - (word(name.begin - 1) == "of" ? 2 : 1)), Cue::counting);
}

std::optional<bool> Outline::is_negated(const Known& name) const {
  const bool is_listed =
      text::is_one_of(word(name.begin - 1), "or and nor") ||
      (name.begin < sentence.words.size() && sentence.words[name.begin].after_comma);
  // Back over the rest of its list and its column's name: "not in country A or B".
  std::size_t at = name.begin - 1;
  while (is_article_or_the_like(word(at)) ||
         text::is_one_of(word(at), "or and nor in from for of on") ||
         is_at(at, Known::Kind::member) || (is_listed && is_at(at, name.kind))) {
    --at;
  }
  if (is_at(at, Known::Kind::negation)) return true;
  const auto ends_here = [&](const Unknown& run) { return run.end == at + 1; };
  const auto negates_earlier = [&](const Known& other) {
    return other.kind == Known::Kind::negation && other.begin < name.begin;
  };
  if (std::ranges::any_of(unknown, ends_here) || std::ranges::any_of(known, negates_earlier)) {
    return std::nullopt;
  }
  return false;
}

bool Outline::denies_a_bound(const Known& negation) const {
  return word(negation.end + 1) == "than";
}

std::optional<Outline::Bound> Outline::bound_at(const Known& number) const {
  const std::size_t at = number.begin - (word(number.begin - 1) == "than" ? 2 : 1);
  const bool denied = is_at(at - 1, Known::Kind::negation);
  const std::string tail = word(number.end) == "or" ? word(number.end + 1) : "";
  if (text::is_one_of(word(at), "least >=") || tail == "more") return Bound{true, true, denied};
  if (text::is_one_of(word(at), "most <=") || text::is_one_of(tail, "less fewer")) {
    return Bound{false, true, denied};
  }
  if (text::is_one_of(word(at), "over above more greater higher exceeding >")) {
    return Bound{true, false, denied};
  }
  if (text::is_one_of(word(at), "under below less fewer lower <")) {
    return Bound{false, false, denied};
  }
  return std::nullopt;
}

bool Outline::is_percent(const Known& number) const {
  return is_percentage(number.words) || text::is_one_of(word(number.end), "% percent");
}

bool Outline::may_count_rows(const Known& number) const {
  return !bound_at(number) && !is_percent(number) &&
         !text::is_one_of(text::singular(word(number.end)), "minute hour");
}

}  // namespace dst::en
