#include "read/resolver.h"

#include <algorithm>
#include <deque>

#include "base/error.h"
#include "base/lists.h"
#include "base/strings.h"
#include "language/en/printer.h"
#include "read/decline.h"
#include "read/interpreter.h"
#include "read/lookup/term_guards.h"
#include "read/verbatim_reading.h"

namespace dst::read {
namespace {

constexpr std::size_t most_words = 250;
constexpr std::size_t most_options = 4;

// Past this, some word was probably a stored value that reads as an ordinary one.
constexpr int strained_cost = 5;

// Past this, beyond one for each part, the best reading is only a guess, and is offered as one.
constexpr int guessed_strain = 9;

// Parts an earlier reading from a follow-up that has yet to be settled.
constexpr std::string_view then = "; then ";

struct Attempt {
  Resolution resolution;
  Shared ask;  // What a follow-up would change.
  bool guarded = false;
  bool is_strained = true;
};

void disclose(const Candidates& readings, Findings& findings) {
  const Candidate& best = readings.front();
  for (const Remark& remark : best.remarks) {
    remark.assumed ? add_once(findings.assumptions, statement_of(*remark.assumed, remark.text))
                   : add_once(findings.notes, remark.text);
  }
  if (readings.size() > 1 && readings[1].cost.reach > best.cost.reach &&
      readings[1].cost.total() - readings[1].cost.reach <= best.cost.total() - best.cost.reach + 3)
    findings.assumptions.push_back(statement_of(Default::nearest_noun, ""));
}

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

// One question, read in one lens.
class Reader {
 public:
  Reader(const lens::Lens& lens, const Vocabulary& vocabulary, const Question& question,
         Dictionary& dictionary, const calendar::Calendar& calendar)
      : lens_(lens),
        calendar_(calendar),
        vocabulary_(vocabulary),
        question_(question),
        dictionary_(dictionary) {}

  // With `earlier`, as a change to that.
  Attempt read(const std::string& text, const Shared& earlier = {}) {
    const Sentence sentence(text);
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

 private:
  [[nodiscard]] Context context_of(const Lattice& lattice, const Shared& earlier) const {
    return {lens_,  calendar_, vocabulary_, lattice, question_.today, question_.time_of_day,
            earlier};
  }

  std::optional<AboutLens> about(const Chart& chart, const Lattice& lattice) const {
    Context context = context_of(lattice, {});
    return about_lens(Interpreter(chart, context).whole("ABOUT"), lattice);
  }

  Attempt read_lattice(const Sentence& sentence, Lattice& lattice, const Shared& earlier) {
    Attempt attempt{{.reading = sentence.source}};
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
    const Findings of_terms = resolution.findings;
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

    Context context = context_of(lattice, earlier);
    Interpreter interpreter(chart, context);
    const Candidates readings = chart.overflowed()
                                    ? Candidates()
                                    : interpreter.whole(earlier.held ? "FOLLOW_UP" : "QUESTION");
    if (chart.overflowed() || interpreter.is_cut_short()) {
      resolution.result =
          NonAnswer{.reason = "not_expressible",
                    .message = "The question is too tangled to read. Ask it in parts."};
      attempt.is_strained = false;
    } else if (readings.empty()) {
      decline(lens_, vocabulary_, sentence, lattice, chart, resolution);
      if (context.obstacle && resolution.unknown_words.empty())
        resolution.result = std::move(*context.obstacle);
    } else {
      attempt.is_strained = readings[0].cost.strain > strained_cost;
      choose(readings, lattice, attempt);
    }
    if (earlier.held || chart.overflowed()) return attempt;
    std::optional<query::Query> verbatim =
        read_verbatim(sentence, chart, context_of(lattice, {}), resolution);
    if (!verbatim) return attempt;
    return {.resolution = {.result = std::move(*verbatim),
                           .reading = sentence.source,
                           .findings = of_terms,
                           .excluded_metric = ruling.excluded_metric},
            .is_strained = false};
  }

  // Readings that tie for best are the asker's to choose from.
  void choose(const Candidates& readings, const Lattice& lattice, Attempt& attempt) const {
    Printer printer(lens_, vocabulary_);
    std::vector<std::string> labels;
    for (const Candidate& one : readings) {
      if (one.cost.total() == readings[0].cost.total() && labels.size() < most_options)
        add_once(labels, printer.say(one.meaning.as<Reading>()->query));
    }
    Resolution& resolution = attempt.resolution;
    const Cost& cost = readings[0].cost;
    // A word that is taken for a value is costly, but the value guard will ask about it.
    const bool has_unknown = takes_unknown_word(labels[0], lattice);
    const bool is_guess = cost.strain - cost.parts >= guessed_strain * (has_unknown ? 2 : 1) &&
                          labels[0] != resolution.reading;
    if (labels.size() == 1 && !is_guess) {
      const Reading& best = *readings[0].meaning.as<Reading>();
      disclose(readings, resolution.findings);
      resolution.reading = std::move(labels[0]);
      resolution.result = best.query;
      attempt.ask = best.ask;
      return;
    }
    NonAnswer answer{
        Status::clarification, "ambiguous_reading",
        std::string(labels.size() > 1 ? "The question can be read in more than one way."
                                      : "It is not clear what the question asks.") +
            " Do you mean " + join(labels, "; or ") + "?"};
    for (const std::string& label : labels) answer.options.push_back({label, label});
    resolution.result = std::move(answer);
  }

  const lens::Lens& lens_;
  const calendar::Calendar& calendar_;
  const Vocabulary& vocabulary_;
  const Question& question_;
  Dictionary& dictionary_;
  std::deque<Lattice> lattices_;  // An earlier question's meaning points into its own.
};

// Reads `text` as a change to the earlier question.
Resolution follow(Reader& reader, const std::string& earlier, const std::string& text,
                  Attempt alone) {
  const Attempt before = reader.read(earlier);
  if (!before.ask.held) {
    // The earlier question is still open, and the fragment joins it.
    const auto* open = std::get_if<NonAnswer>(&before.resolution.result);
    std::vector<std::string>& unknown = alone.resolution.unknown_words;
    if (open != nullptr && open->status == Status::clarification && !alone.guarded &&
        unknown.empty())
      return reader.read(earlier + " " + text).resolution;
    // The router must not take this lens for one that read the whole conversation.
    if (unknown.empty() && !alone.guarded) unknown = before.resolution.unknown_words;
    return std::move(alone.resolution);
  }
  Attempt changed = reader.read(text, before.ask);
  auto* stop = std::get_if<NonAnswer>(&changed.resolution.result);
  if (stop == nullptr) return std::move(changed.resolution);
  const bool asks_alone =
      std::get<NonAnswer>(alone.resolution.result).status == Status::clarification;
  if (asks_alone && !alone.guarded && stop->status != Status::clarification)
    return std::move(alone.resolution);

  const std::string lead = earlier + std::string(then);
  changed.resolution.reading = lead + text;
  for (Option& option : stop->options) {
    if (changed.guarded) option.question = lead + option.question;
  }
  return std::move(changed.resolution);
}

// Where "; then " stands outside quotes.
std::optional<std::size_t> find_then(const std::string& text) {
  if (text.find(then) == std::string::npos) return std::nullopt;
  for (const text::Token& token : text::tokenize(text)) {
    if (token.kind == text::Token::Kind::symbol &&
        text.compare(token.begin, then.size(), then) == 0)
      return token.begin;
  }
  return std::nullopt;
}

}  // namespace

void check_length(std::string_view question) {
  if (question.size() <= max_question_bytes) return;
  throw Error(sqlstate::limit_exceeded, "question is too long",
              "Ask it in at most " + std::to_string(max_question_bytes) + " bytes.");
}

Resolver::Resolver(std::shared_ptr<const lens::Lens> lens)
    : lens_(std::move(lens)), vocabulary_(std::make_shared<Vocabulary>(*lens_)) {}

Resolution Resolver::resolve(const Question& question, Dictionary& dictionary) const {
  check_length(question.text);
  check_length(question.follows);
  std::string text = question.text;
  std::string earlier =
      question.follows.substr(0, find_then(question.follows).value_or(std::string::npos));
  if (const auto at = find_then(text)) {
    earlier = text.substr(0, *at);
    text.erase(0, *at + then.size());
  }
  const Outcome<calendar::Calendar> fetched = dictionary.calendar_for(*lens_, text, earlier);
  const auto* calendar = std::get_if<calendar::Calendar>(&fetched);
  Reader reader(*lens_, *vocabulary_, question, dictionary,
                calendar != nullptr ? *calendar : lens_->calendar);
  Attempt alone = reader.read(text);
  if (!std::holds_alternative<NonAnswer>(alone.resolution.result))
    return std::move(alone.resolution);
  Resolution resolution = earlier.empty() ? std::move(alone.resolution)
                                          : follow(reader, earlier, text, std::move(alone));
  // A refusal or an unknown word stands, whether or not the calendar table could be read.
  const auto* stop = std::get_if<NonAnswer>(&resolution.result);
  if (calendar == nullptr && resolution.unknown_words.empty() &&
      (stop == nullptr || stop->status != Status::refused)) {
    resolution.result = std::get<NonAnswer>(fetched);
  }
  return resolution;
}

std::string Resolver::reading(const query::Query& query) const {
  return Printer(*lens_, *vocabulary_).say(query);
}

}  // namespace dst::read
