// Reading again, with guesses at the words that the lens lacks.
#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "read/choice.h"
#include "read/guess/guesser.h"
#include "read/guess/meant.h"
#include "read/guess/typos.h"
#include "read/lookup/term_guards.h"
#include "read/reader.h"

namespace dst::read {
namespace {

constexpr std::size_t most_words_to_guess_in = 60;
constexpr int rewording_strain = 4;

bool is_better(const Attempt& one, const Attempt& other) {
  return one.cost && (!other.cost || one.cost->total() < other.cost->total());
}

}  // namespace

Attempt Reader::guess(Attempt plain, const Shared& earlier) {
  if (!plain.invites_guess || plain.sentence->words.size() > most_words_to_guess_in) return plain;
  Attempt best = guess_at_spans(plain, earlier);
  const std::vector<Rewording> typos =
      typos_in(name_parts(lens_, vocabulary_), *plain.sentence, plain.unknown);
  if (!typos.empty() && !best.guarded) {
    Attempt mended = read_reworded(plain, typos, earlier);
    if (!best.cost || is_better(mended, best)) best = std::move(mended);
  }
  Resolution& resolution = best.resolution;
  const bool is_about = std::holds_alternative<AboutLens>(resolution.result);
  if (!best.guarded && !is_about && (!best.cost || best.cost == plain.cost)) {
    // The decline is of the words as they were typed.
    resolution = std::move(plain.resolution);
    return best;
  }
  resolution.is_guessed = true;
  resolution.unknown_words = plain.resolution.unknown_words;
  resolution.mentions = plain.resolution.mentions;
  const auto* before = std::get_if<NonAnswer>(&plain.resolution.result);
  if (before != nullptr && before->status == Status::declined && !resolution.offered.empty())
    resolution.decline = *before;
  return best;
}

Attempt Reader::guess_at_spans(Attempt plain, const Shared& earlier) {
  if (!plain.invites_guess) return plain;
  Guesser guesser(lens_, vocabulary_, *plain.sentence, *plain.lattice, plain.unknown);
  if (!guesser.guarded().empty() && !plain.cost) {
    plain.invites_guess = false;
    return read_reworded(plain, guesser.guarded(), earlier);
  }
  Lattice& lattice = lattices_.emplace_back(guesser.with_guesses(dictionary_));
  // Only a column that was overlooked may settle a choice between sound readings.
  if (plain.cost && plain.resolution.offered.size() > 1) {
    std::erase_if(lattice, [](const Span& span) {
      return span.trust != Trust::known && span.category != Category::member;
    });
  }
  add_typed_text(*plain.sentence, lattice);
  Attempt guessed{.resolution = {.reading = plain.sentence->source,
                                 .findings = plain.of_terms,
                                 .excluded_metric = plain.resolution.excluded_metric},
                  .sentence = plain.sentence,
                  .lattice = &lattice};
  interpret(Chart(english(), *plain.sentence, lattice), earlier, guessed);
  plain.lattice = &lattice;
  return is_better(guessed, plain) ? guessed : plain;
}

Attempt Reader::read_reworded(const Attempt& plain, const std::vector<Rewording>& rewordings,
                              const Shared& earlier) {
  const Sentence& sentence = *plain.sentence;
  Attempt again = read(reworded(sentence, rewordings), earlier);
  if (plain.invites_guess) again = guess_at_spans(std::move(again), earlier);
  for (const Rewording& one : rewordings) {
    own_up(sentence.typed(one.begin, one.end), in_quotes(one.words), again.resolution.findings);
    if (again.cost) again.cost->strain += rewording_strain;
  }
  if (std::holds_alternative<NonAnswer>(again.resolution.result))
    again.resolution.reading = sentence.source;
  return again;
}

// The question must also pass the guards with each guess spelt out.
bool Reader::is_unfit(const Sentence& sentence, const Candidate& reading) const {
  if (is_hopeless(reading)) return true;
  std::vector<Rewording> names;
  for (const Span* guess : guesses_in(reading)) {
    std::string name = meant_by(lens_, *guess, reading.meaning.as<Reading>()->query).name;
    if (!name.empty()) names.push_back({guess->begin, guess->end, std::move(name)});
  }
  if (names.empty() ||
      (lens_.not_for.empty() && lens_.not_computable.empty() && lens_.terms.empty()))
    return false;
  const Sentence spelt(reworded(sentence, names));
  Lattice lattice = look_up_names(spelt, vocabulary_, question_.today, calendar_);
  add_typed_text(spelt, lattice);
  TermRuling ruling = refuse_by_name(lens_, spelt, lattice);
  return ruling.stop || settle_terms(lens_, vocabulary_, spelt, false, lattice, ruling.findings);
}

}  // namespace dst::read
