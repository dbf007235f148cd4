#include "read/choice.h"

#include <algorithm>

#include "base/lists.h"
#include "base/strings.h"
#include "language/en/printer.h"
#include "read/guess/meant.h"

namespace dst::read {
namespace {

// Past this, beyond one for each part, the best reading is only a guess, and is offered as one.
constexpr int guessed_strain = 9;
// Past this, one that also guesses at words is not even offered.
constexpr int hopeless_strain = 13;
constexpr long most_doubts = 2;

// How much dearer than the best a reading may be, and still be offered.
constexpr int option_margin = 36;

const query::Query& query_of(const Candidate& reading) {
  return reading.meaning.as<Reading>()->query;
}

void disclose(const lens::Lens& lens, const Candidates& readings, Findings& findings) {
  const Candidate& best = readings.front();
  for (const Remark& remark : best.remarks) {
    if (remark.guess != nullptr) {
      own_up(remark.guess->typed, meant_by(lens, *remark.guess, query_of(best)).words, findings);
    } else if (remark.assumed) {
      add_once(findings.assumptions, statement_of(*remark.assumed, remark.text));
    } else {
      add_once(findings.notes, remark.text);
    }
  }
  if (readings.size() > 1 && readings[1].cost.reach > best.cost.reach &&
      readings[1].cost.total() - readings[1].cost.reach <= best.cost.total() - best.cost.reach + 3)
    findings.assumptions.push_back(statement_of(Default::nearest_noun, ""));
}

// What its grammar and meaning cost, apart from its guesses.
int excess_strain(const Candidate& reading) {
  int strain = reading.cost.strain - reading.cost.parts - reading.cost.spared * Cost::of_sparing;
  for (const Span* guess : guesses_in(reading)) strain -= guess->cost;
  return strain;
}

std::vector<std::string> doubted_words(const lens::Lens& lens, const Candidate& reading) {
  std::vector<std::string> words;
  const std::vector<const Span*> guesses = guesses_in(reading);
  const auto is_verb = [](const Span* span) {
    return span->category == Category::verb || span->category == Category::event ||
           span->category == Category::link_word;
  };
  // Two verbs that are each a guess leave too much open of who did what.
  const bool has_two_verbs = std::ranges::count_if(guesses, is_verb) > 1;
  for (const Span* guess : guesses) {
    if ((has_two_verbs && is_verb(guess)) || !meant_by(lens, *guess, query_of(reading)).is_sure)
      add_once(words, guess->typed);
  }
  return words;
}

// Those that the readings take in different senses.
std::vector<std::string> disputed_words(const std::vector<Option>& options) {
  std::vector<std::string> words;
  for (const Guess& guess : options.front().guesses) {
    const auto differs = [&](const Option& other) {
      return std::ranges::count(other.guesses, guess) == 0;
    };
    if (std::ranges::any_of(options, differs)) add_once(words, guess.words);
  }
  return words;
}

void ask_back(const lens::Lens& lens, std::vector<std::string> words, std::vector<Option> options,
              Resolution& resolution) {
  NonAnswer answer{Status::clarification, "ambiguous_reading"};
  resolution.obstacle = options.size() > 1 ? "The question can be read in more than one way."
                                           : "It is not clear what the question asks.";
  if (!words.empty()) {
    answer.reason = "unknown_word";
    answer.term = words.front();
    answer.missing_words = words;
    std::ranges::transform(words, words.begin(), in_quotes);
    resolution.obstacle = "The lens " + in_quotes(lens.name) + " does not say what is meant by " +
                          join_list(words, "or") + ".";
  }
  answer.options = std::move(options);
  answer.message = with_offer(resolution.obstacle, answer);
  resolution.result = std::move(answer);
}

}  // namespace

std::vector<const Span*> guesses_in(const Candidate& reading) {
  std::vector<const Span*> guesses;
  for (const Remark& remark : reading.remarks) {
    if (remark.guess != nullptr) guesses.push_back(remark.guess);
  }
  std::ranges::sort(guesses, {}, &Span::begin);
  return guesses;
}

bool is_hopeless(const Candidate& reading) {
  const std::vector<const Span*> guesses = guesses_in(reading);
  return (!guesses.empty() || reading.cost.spared > 0) &&
         (excess_strain(reading) >= hopeless_strain ||
          std::ranges::count(guesses, Trust::unsure, &Span::trust) > most_doubts);
}

bool takes_unknown_word(const std::string& reading, const Lattice& lattice) {
  return std::ranges::any_of(lattice, [&](const Span& word) {
    const auto is_stored = [&](const Span& span) {
      return !span.values.empty() && span.covers(word);
    };
    return word.category == Category::unknown &&
           reading.find(in_quotes(word.typed)) != std::string::npos &&
           std::ranges::none_of(lattice, is_stored);
  });
}

void own_up(const std::string& typed, const std::string& meant, Findings& findings) {
  const std::string statement = in_quotes(typed) + " was taken to mean " + meant + ".";
  add_once(findings.assumptions, statement);
  add_once(findings.notes, statement);
  if (std::ranges::count(findings.checks, "known_words", &Check::name) == 0)
    findings.checks.push_back({"known_words", false, "the lens lacks " + in_quotes(typed)});
}

Option option_for(const lens::Lens& lens, const Vocabulary& vocabulary, const Candidate& reading) {
  const std::string words = Printer(lens, vocabulary).say(query_of(reading));
  Option option{words, words};
  for (const Span* span : guesses_in(reading)) {
    if (const auto guess = meant_by(lens, *span, query_of(reading)).guess)
      option.guesses.push_back(*guess);
  }
  return option;
}

std::string with_offer(const std::string& obstacle, const NonAnswer& answer) {
  if (answer.status == Status::declined)
    return obstacle + " It can answer this: " + answer.options.front().label + ".";
  std::vector<std::string> labels;
  labels.reserve(answer.options.size());
  for (const Option& option : answer.options) labels.push_back(option.label);
  return obstacle + " Do you mean " + join(labels, "; or ") + "?";
}

const Reading* choose(const lens::Lens& lens, const Vocabulary& vocabulary,
                      const Candidates& readings, const Lattice& lattice, Resolution& resolution) {
  const Candidate& best = readings.front();
  std::vector<Option> options;
  std::vector<const Candidate*> offered;
  const auto offer_within = [&](int margin) {
    for (const Candidate& one : readings) {
      if (one.cost.total() > best.cost.total() + margin || options.size() == most_options) break;
      Option option = option_for(lens, vocabulary, one);
      if (std::ranges::count(options, option.label, &Option::label) > 0) continue;
      options.push_back(std::move(option));
      offered.push_back(&one);
    }
  };
  offer_within(0);
  std::vector<std::string> doubted = doubted_words(lens, best);
  // A word that is taken for a value is costly, but the value guard will ask about it.
  const bool is_far_fetched =
      excess_strain(best) >=
          guessed_strain * (takes_unknown_word(options[0].label, lattice) ? 2 : 1) &&
      options[0].label != resolution.reading;
  const bool is_unsure = is_far_fetched || !doubted.empty();
  if (!is_unsure) disclose(lens, readings, resolution.findings);
  if (options.size() == 1 && !is_unsure) {
    resolution.reading = std::move(options[0].label);
    resolution.result = query_of(best);
    return best.meaning.as<Reading>();
  }
  const bool has_more_ties = options.size() == most_options && readings.size() > most_options &&
                             readings[most_options].cost.total() == best.cost.total();
  // That 03/04 and 04/03 had the same figure does not say which day it was.
  const auto has_two_readings = [](const Span& span) { return span.period.readings.size() > 1; };
  resolution.is_tie =
      !is_unsure && !has_more_ties && std::ranges::none_of(lattice, has_two_readings);
  if (is_unsure) offer_within(option_margin);
  for (const Candidate* one : offered) resolution.offered.push_back(query_of(*one));
  if (!is_unsure) doubted = disputed_words(options);
  ask_back(lens, std::move(doubted), std::move(options), resolution);
  return nullptr;
}

}  // namespace dst::read
