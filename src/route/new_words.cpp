#include "route/new_words.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/json.h"
#include "base/quote.h"
#include "base/strings.h"
#include "language/en/vocabulary.h"
#include "lens/names.h"
#include "route/index.h"
#include "text/tokens.h"
#include "text/words.h"

namespace dst::route {
namespace {

using GuessKind = Guess::Kind;
using SenseKind = en::Sense::Kind;

constexpr std::size_t longest_new_name = 63;
constexpr auto kind_names =
    std::to_array<std::string_view>({"entity", "member", "metric", "term", "value", "link"});

std::string kind_name(GuessKind kind) {
  return std::string(kind_names.at(static_cast<std::size_t>(kind)));
}

std::optional<GuessKind> kind_named(std::string_view name) {
  const auto* found = std::ranges::find(kind_names, name);
  if (found == kind_names.end()) return std::nullopt;
  return static_cast<GuessKind>(found - kind_names.begin());
}

std::string means_of(const Guess& guess) {
  if (guess.kind == GuessKind::entity) return guess.entity;
  return guess.kind == GuessKind::term ? guess.name : guess.entity + '.' + guess.name;
}

// All that a word could mean, but for stored values.
std::vector<Guess> things_of(const lens::Lens& lens) {
  std::vector<Guess> things;
  for (const lens::Entity& entity : lens.entities) {
    things.push_back({"", GuessKind::entity, entity.name});
    for (const lens::Member& member : entity.members)
      things.push_back({"", GuessKind::member, entity.name, member.name});
    for (const lens::Metric& metric : entity.metrics)
      things.push_back({"", GuessKind::metric, entity.name, metric.name});
  }
  for (const lens::Term& term : lens.terms) things.push_back({"", GuessKind::term, "", term.name});
  for (const lens::Join& join : lens.joins) {
    const std::string& left = lens.entities[join.left].name;
    const std::string& right = lens.entities[join.right].name;
    things.push_back({"", GuessKind::link, left, right});
    things.push_back({"", GuessKind::link, right, left});
  }
  return things;
}

Error refusal(const lens::Lens& lens, const std::string& words, const std::string& why,
              const std::string& hint = "") {
  return {sqlstate::invalid_parameter,
          "lens " + in_quotes(lens.name) + " cannot accept " + in_quotes(words) + ": " + why, hint};
}

const char* guard_of(SenseKind kind) {
  if (kind == SenseKind::contested_term) return " is a contested term";
  if (kind == SenseKind::excluded_metric) return " is a metric that the lens leaves out";
  if (kind == SenseKind::not_computable) return " is not computable";
  return kind == SenseKind::hidden_column ? " is a hidden column" : nullptr;
}

// The longest name wins, so one that held a guarded name would hide it.
std::optional<Error> guard_in(const lens::Lens& lens, const en::Vocabulary& vocabulary,
                              const std::string& words) {
  const std::string hint = "If it is meant all the same, add it to the files and apply them.";
  const std::vector<text::Token> tokens = text::tokenize(text::name_words(words));
  for (std::size_t first = 0; first < tokens.size(); ++first) {
    std::string run;
    for (std::size_t last = first; last < tokens.size(); ++last) {
      run += (run.empty() ? "" : " ") + tokens[last].text;
      for (const en::Sense& sense : vocabulary.senses(run)) {
        if (const char* guard = guard_of(sense.kind))
          return refusal(lens, words, in_quotes(run) + guard, hint);
      }
    }
  }
  const Stems stems = all_stems(words);
  for (const lens::NotFor& entry : lens.not_for) {
    const Stems refused = content_stems(entry.ask);
    if (!refused.empty() && std::ranges::includes(stems, refused))
      return refusal(lens, words, "the lens is not for " + in_quotes(entry.ask), hint);
  }
  return std::nullopt;
}

std::optional<Error> no_name(const lens::Lens& lens, const std::string& words) {
  if (words.size() > longest_new_name) {
    return Error(sqlstate::invalid_parameter,
                 "a name is at most " + std::to_string(longest_new_name) + " bytes long");
  }
  if (!subject_stems(words, calendar::Date{}).empty()) return std::nullopt;
  return refusal(lens, words, "a name needs a word that is not grammar, a period or a number");
}

bool is_taken(const lens::Lens& lens, const en::Vocabulary& vocabulary, const Guess& guess) {
  const std::string singular = text::singular(text::name_words(guess.words));
  return std::ranges::any_of(vocabulary.senses(guess.words), [&](const en::Sense& sense) {
    if (sense.origin > en::Sense::Origin::alias) return false;
    if (guess.kind == GuessKind::link) {
      if (sense.kind != SenseKind::verb) return false;
      const lens::Join& join = lens.joins[sense.index];
      const std::array ends{lens.entities[join.left].name, lens.entities[join.right].name};
      return lens::contains(ends, guess.entity) && lens::contains(ends, guess.name) &&
             lens::contains(join.verbs, guess.words);
    }
    const bool is_noun = sense.kind == SenseKind::entity || sense.kind == SenseKind::member ||
                         sense.kind == SenseKind::metric || sense.kind == SenseKind::term ||
                         sense.kind == SenseKind::value_alias;
    return is_noun && sense.singular == singular;
  });
}

}  // namespace

Guess meaning_of(const lens::Lens& lens, const Proposal& proposal) {
  std::optional<GuessKind> kind = kind_named(proposal.kind);
  if (!kind && !proposal.kind.empty()) {
    throw Error(sqlstate::invalid_parameter, "unrecognized kind " + in_quotes(proposal.kind),
                "It is entity, member, metric, term, value or link.");
  }
  if (kind && (kind == GuessKind::value) != proposal.value.has_value())
    throw Error(sqlstate::invalid_parameter,
                "a value goes with the kind \"value\", which needs one");
  if (proposal.value) kind = GuessKind::member;

  std::vector<Guess> things = things_of(lens);
  std::erase_if(things, [&](const Guess& thing) { return kind && thing.kind != kind; });
  std::vector<std::string> names(things.size());
  std::ranges::transform(things, names.begin(), means_of);
  std::erase_if(things, [&](const Guess& thing) {
    return !lens::same_name(means_of(thing), proposal.means) &&
           !(thing.kind == GuessKind::metric && lens::same_name(thing.name, proposal.means));
  });
  if (things.empty()) {
    const std::vector<std::string> near = text::nearest(proposal.means, names, 1);
    throw Error(sqlstate::undefined_object,
                in_quotes(proposal.means) + " does not exist in lens " + in_quotes(lens.name),
                near.empty() ? "Name an entity, entity.member, a metric, a term, or a link as "
                               "entity.entity."
                             : "The closest is " + in_quotes(near[0]) + '.');
  }
  if (things.size() > 1) {
    throw Error(sqlstate::invalid_parameter,
                in_quotes(proposal.means) + " is ambiguous in lens " + in_quotes(lens.name),
                "Add kind => '" + kind_name(things[0].kind) + "' or kind => '" +
                    kind_name(things[1].kind) + "'.");
  }
  Guess guess = std::move(things[0]);
  std::string words = proposal.words;
  std::ranges::replace_if(
      words, [](char c) { return c >= 0 && c < ' '; }, ' ');
  guess.words = join(split(words, ' '), " ");
  if (proposal.value) guess.kind = GuessKind::value;
  guess.value = proposal.value.value_or("");
  return guess;
}

std::optional<Error> objection_to_words(const lens::Lens& lens, const std::string& words) {
  if (std::optional<Error> fault = no_name(lens, words)) return fault;
  return guard_in(lens, en::Vocabulary(lens), words);
}

std::optional<Error> objection(const lens::Lens& lens, const Guess& guess) {
  if (std::optional<Error> fault = no_name(lens, guess.words)) return fault;
  const en::Vocabulary vocabulary(lens);
  if (std::optional<Error> fault = guard_in(lens, vocabulary, guess.words)) return fault;
  const GuessKind kind = guess.kind == GuessKind::value ? GuessKind::member : guess.kind;
  const std::string name = kind == GuessKind::entity ? "" : guess.name;
  const std::string owner = kind == GuessKind::term ? "" : guess.entity;
  const std::string means = in_quotes(means_of(guess));
  if (!lens::contains(things_of(lens), Guess{"", kind, owner, name}))
    return refusal(lens, guess.words, means + " does not exist");
  if (kind == GuessKind::metric || kind == GuessKind::member) {
    const lens::Entity& entity = lens.entities[*lens::find_named(lens.entities, guess.entity)];
    if (kind == GuessKind::metric &&
        !entity.metrics[*lens::find_named(entity.metrics, name)].selected)
      return refusal(lens, guess.words, means + guard_of(SenseKind::excluded_metric));
    if (kind == GuessKind::member &&
        entity.members[*lens::find_named(entity.members, name)].internal)
      return refusal(lens, guess.words, means + " is internal");
  }
  if (guess.kind == GuessKind::value && lens::trim(guess.value).empty())
    return refusal(lens, guess.words, "the value is blank");
  if (is_taken(lens, vocabulary, guess))
    return refusal(lens, guess.words, "it has that name already");
  return std::nullopt;
}

std::string picks_json(const std::vector<Guess>& guesses) {
  nlohmann::ordered_json picks = nlohmann::ordered_json::array();
  for (const Guess& guess : guesses) {
    picks.push_back({{"words", guess.words},
                     {"kind", kind_name(guess.kind)},
                     {"entity", guess.entity},
                     {"name", guess.name},
                     {"value", guess.value}});
  }
  return print_ordered_json(picks);
}

std::vector<Guess> read_picks(std::string_view json) {
  constexpr std::size_t most_brackets = 1000;  // The parser's values nest as deep as their text.
  if (std::cmp_greater(std::ranges::count(json, '[') + std::ranges::count(json, '{'),
                       most_brackets))
    return {};
  const nlohmann::json picks = parse_json(json);
  std::vector<Guess> guesses;
  for (std::size_t i = 0; picks.is_array() && i < picks.size(); ++i) {
    const auto field = [&](const char* key) {
      const auto found = picks[i].find(key);
      return found != picks[i].end() && found->is_string() ? found->get<std::string>() : "";
    };
    if (const std::optional<GuessKind> kind = kind_named(field("kind")))
      guesses.push_back({field("words"), *kind, field("entity"), field("name"), field("value")});
  }
  return guesses;
}

std::optional<Suggestion> suggestion_of(const lens::Lens& lens, Guess guess) {
  // "film" and "films" are one pick. A word as short as "nps" is no plural.
  const bool is_noun = guess.kind == GuessKind::entity || guess.kind == GuessKind::member;
  if (is_noun && guess.words.size() > 3) guess.words = text::singular(guess.words);
  // A guess may take in the grammar around its word, which would make a poor name.
  const std::vector<text::Token> tokens = text::tokenize(guess.words);
  const auto is_grammar = [](const text::Token& token) {
    return content_stems(token.text).empty();
  };
  if (tokens.empty() || is_grammar(tokens.front()) ||
      (guess.kind != GuessKind::link && is_grammar(tokens.back())) || objection(lens, guess))
    return std::nullopt;
  const std::string words = in_quotes(guess.words);
  const std::string means = means_of(guess);
  Suggestion suggestion{"alias " + words + " for " + kind_name(guess.kind) + ' ' + means,
                        quote_literal(guess.words) + ", " + quote_literal(lens.name) + ", " +
                            quote_literal(means) + ", "};
  if (guess.kind == GuessKind::link)
    suggestion.change = "verb " + words + " between " + guess.entity + " and " + guess.name;
  if (guess.kind == GuessKind::value)
    suggestion.change = "value alias " + words + " for " + in_quotes(guess.value) + " of " + means;
  suggestion.arguments += guess.kind == GuessKind::value
                              ? "value => " + quote_literal(guess.value)
                              : "kind => " + quote_literal(kind_name(guess.kind));
  return suggestion;
}

}  // namespace dst::route
