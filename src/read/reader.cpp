#include "read/reader.h"

#include <algorithm>

#include "base/error.h"
#include "base/lists.h"
#include "read/choice.h"
#include "read/decline.h"
#include "read/lookup/term_guards.h"
#include "read/verbatim_reading.h"

namespace dst::read {
namespace {

constexpr std::size_t most_words = 250;

// Past this, some word was probably a stored value that reads as an ordinary one.
constexpr int strained_cost = 5;

std::optional<AboutLens> about_lens(const Candidates& topics, const Lattice& lattice) {
  for (const Candidate& topic : topics) {
    const Span* name = topic.meaning.as<Topic>()->span;
    if (name == nullptr) return AboutLens{};
    AboutLens about{name->typed};
    for (const Span& span : lattice) {
      if (span.begin != name->begin || span.end != name->end) continue;
      for (const Sense& sense : span.senses) {
        using Kind = Sense::Kind;
        if (sense.kind == Kind::entity) about.references.push_back({sense.entity});
        if (sense.kind == Kind::member) about.references.push_back({sense.entity, sense.index});
        if (sense.kind == Kind::metric)
          about.references.push_back({.entity = sense.entity, .metric = sense.index});
        if (sense.kind == Kind::term || sense.kind == Kind::explained_term ||
            sense.kind == Kind::contested_term)
          add_once(about.terms, sense.index);
      }
    }
    if (!about.references.empty() || !about.terms.empty()) return about;
  }
  return std::nullopt;
}

}  // namespace

Attempt Reader::read(const std::string& text, const Shared& earlier) {
  const Sentence& sentence = sentences_.emplace_back(text);
  if (sentence.words.size() > most_words) {
    throw Error(sqlstate::limit_exceeded, "question is too long",
                "Ask in at most " + std::to_string(most_words) + " words.");
  }
  const Lattice names = look_up_names(sentence, vocabulary_, question_.today, calendar_);
  Lattice* lattice = &lattices_.emplace_back(names);
  look_up_values(sentence, lens_, dictionary_, Reach::likely_values, *lattice);
  const std::size_t likely = lattice->size();
  Attempt attempt = read_lattice(sentence, *lattice, earlier);
  if (!attempt.is_strained) return attempt;

  lattice = &lattices_.emplace_back(names);
  look_up_values(sentence, lens_, dictionary_, Reach::all_values, *lattice);
  return lattice->size() > likely ? read_lattice(sentence, *lattice, earlier) : attempt;
}

bool Reader::heeds_clock() const {
  const auto ends_now = [](const Span& span) { return span.period.until_now.count() > 0; };
  return std::ranges::any_of(
      lattices_, [&](const Lattice& lattice) { return std::ranges::any_of(lattice, ends_now); });
}

Context Reader::context_of(const Lattice& lattice, const Shared& earlier) const {
  return {lens_, calendar_, vocabulary_, lattice, question_.today, question_.time_of_day, earlier};
}

std::optional<AboutLens> Reader::about(const Chart& chart, const Lattice& lattice) const {
  Context context = context_of(lattice, {});
  return about_lens(Interpreter(chart, context).whole("ABOUT"), lattice);
}

Attempt Reader::read_lattice(const Sentence& sentence, Lattice& lattice, const Shared& earlier) {
  Attempt attempt{
      .resolution = {.reading = sentence.source}, .sentence = &sentence, .lattice = &lattice};
  Resolution& resolution = attempt.resolution;
  add_typed_text(sentence, lattice);
  TermRuling ruling = refuse_by_name(lens_, sentence, lattice);
  resolution.excluded_metric = ruling.excluded_metric;
  resolution.findings = std::move(ruling.findings);
  if (!ruling.stop && std::ranges::count(lattice, Category::guard_name, &Span::category) > 0) {
    // To ask what a contested term means is not to use it.
    if (auto asked = about(Chart(english(), sentence, lattice), lattice))
      return {.resolution = {std::move(*asked), sentence.source}, .is_strained = false};
    ruling.stop = settle_terms(lens_, vocabulary_, sentence, question_.with_model, lattice,
                               resolution.findings);
  }
  attempt.of_terms = resolution.findings;
  const Chart chart(english(), sentence, lattice);
  if (ruling.stop) {
    // The router still needs to know whether this lens has the rest of the words.
    decline(lens_, vocabulary_, sentence, lattice, chart, resolution);
    resolution.result = std::move(*ruling.stop);
    attempt.guarded = true;
    attempt.is_strained = false;
    return attempt;
  }
  if (auto asked = chart.overflowed() ? std::nullopt : about(chart, lattice))
    return {.resolution = {std::move(*asked), sentence.source}, .is_strained = false};

  interpret(chart, earlier, attempt);
  if (earlier.held || chart.overflowed()) return attempt;
  std::optional<query::Query> verbatim =
      read_verbatim(sentence, chart, context_of(lattice, {}), resolution);
  if (!verbatim) return attempt;
  return {.resolution = {.result = std::move(*verbatim),
                         .reading = sentence.source,
                         .findings = attempt.of_terms,
                         .excluded_metric = ruling.excluded_metric},
          .is_strained = false};
}

void Reader::interpret(const Chart& chart, const Shared& earlier, Attempt& attempt) const {
  const Sentence& sentence = *attempt.sentence;
  const Lattice& lattice = *attempt.lattice;
  Resolution& resolution = attempt.resolution;
  Context context = context_of(lattice, earlier);
  Interpreter interpreter(chart, context);
  Candidates readings =
      chart.overflowed()
          ? Candidates()
          : interpreter.whole(earlier.held ? "FOLLOW_UP" : "QUESTION",
                              [&](const Candidate& one) { return is_unfit(sentence, one); });
  if (chart.overflowed() || interpreter.is_cut_short()) {
    resolution.result =
        NonAnswer{.reason = "not_expressible",
                  .message = "The question is too tangled to read. Ask it in parts."};
    attempt.is_strained = false;
    return;
  }
  if (readings.empty()) {
    decline(lens_, vocabulary_, sentence, lattice, chart, resolution);
    attempt.has_obstacle = context.obstacle && resolution.unknown_words.empty();
    if (attempt.has_obstacle) resolution.result = std::move(*context.obstacle);
    attempt.invites_guess = std::get<NonAnswer>(resolution.result).status == Status::declined;
  } else {
    attempt.cost = readings[0].cost;
    attempt.is_strained = readings[0].cost.strain > strained_cost;
    const Reading* chosen = choose(lens_, vocabulary_, readings, lattice, resolution);
    if (chosen != nullptr) attempt.ask = chosen->ask;
    attempt.invites_guess = chosen == nullptr || (attempt.is_strained &&
                                                  takes_unknown_word(resolution.reading, lattice));
  }
  if (attempt.invites_guess) attempt.unknown = unknown_places(sentence, lattice, chart);
}

}  // namespace dst::read
