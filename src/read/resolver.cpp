#include "read/resolver.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "plan/translate.h"
#include "query/forms/words.h"
#include "read/decline.h"
#include "read/reading.h"
#include "read/readings.h"
#include "read/lookup/term_guards.h"

namespace dst::read {
namespace {

constexpr std::size_t most_words = 250;
constexpr std::size_t most_options = 8;

// Past this, some word was probably a stored value that reads as an ordinary one.
constexpr int strained_cost = 150;

// Parts an earlier reading from a follow-up that has yet to be settled.
constexpr std::string_view then = "; then ";

struct Attempt {
  Resolution resolution;
  bool follows_on = false;
  bool guarded = false;
  std::optional<plan::Plan> plan;
};

void append(Findings& findings, const Findings& more) {
  findings.checks.insert(findings.checks.end(), more.checks.begin(), more.checks.end());
  findings.notes.insert(findings.notes.end(), more.notes.begin(), more.notes.end());
  for (const Citation& citation : more.citations) {
    if (std::ranges::count(findings.citations, citation) == 0)
      findings.citations.push_back(citation);
  }
}

std::optional<AboutLens> question_about_lens(const Sentence& sentence, const Lattice& lattice,
                                             const Chart& chart) {
  const auto is_small = [](const Word& word) { return is_filler(word.text); };
  const auto& words = sentence.words;
  const auto first =
      static_cast<std::size_t>(std::ranges::find_if_not(words, is_small) - words.begin());
  for (const Node* node : chart.starting_at(first)) {
    if (node->category != Category::about ||
        !std::all_of(words.begin() + static_cast<long>(node->end), words.end(), is_small)) {
      continue;
    }
    const auto name =
        std::ranges::find_if(node->parts, [](const Node* part) { return part->span != nullptr; });
    if (name == node->parts.end()) return AboutLens{};
    AboutLens about{sentence.typed((*name)->begin, (*name)->end)};
    for (const Span& span : lattice) {
      if (span.begin != (*name)->begin || span.end != (*name)->end) continue;
      for (const Sense& sense : span.senses) {
        using Kind = Sense::Kind;
        if (sense.kind == Kind::entity) about.references.push_back({sense.entity});
        if (sense.kind == Kind::member) about.references.push_back({sense.entity, sense.index});
        if (sense.kind == Kind::metric)
          about.references.push_back({.entity = sense.entity, .metric = sense.index});
        const bool is_term = sense.kind == Kind::term || sense.kind == Kind::explained_term ||
                             sense.kind == Kind::contested_term;
        if (is_term && std::ranges::count(about.terms, sense.index) == 0)
          about.terms.push_back(sense.index);
      }
    }
    if (!about.references.empty() || !about.terms.empty()) return about;
  }
  return std::nullopt;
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

  Attempt read(const std::string& text, const plan::Plan* base) {
    const Sentence sentence(text);
    if (sentence.words.size() > most_words) {
      throw Error(sqlstate::limit_exceeded, "question is too long",
                  "Ask in at most " + std::to_string(most_words) + " words.");
    }
    const Lattice names = look_up_names(sentence, vocabulary_, question_.today, calendar_);
    Lattice lattice = names;
    look_up_values(sentence, lens_, dictionary_, Reach::likely_values, lattice);
    const std::size_t likely = lattice.size();
    int cost = 0;
    Attempt attempt = read_lattice(sentence, std::move(lattice), base, cost);
    if (cost < strained_cost + 10 * static_cast<int>(sentence.words.size()) / 2) return attempt;

    lattice = names;
    look_up_values(sentence, lens_, dictionary_, Reach::all_values, lattice);
    return lattice.size() > likely ? read_lattice(sentence, std::move(lattice), base, cost)
                                   : attempt;
  }

 private:
  Attempt read_lattice(const Sentence& sentence, Lattice lattice, const plan::Plan* base,
                       int& cost) {
    Attempt attempt{{.reading = sentence.source}};
    Resolution& resolution = attempt.resolution;
    TermRuling ruling = refuse_by_name(lens_, sentence, lattice);
    resolution.excluded_metric = ruling.excluded_metric;
    resolution.findings = std::move(ruling.findings);
    if (!ruling.stop) {
      const Lattice as_typed = lattice;
      ruling.stop = settle_terms(lens_, vocabulary_, sentence, question_.with_model, lattice,
                                 resolution.findings);
      // To ask what a contested term means is not to use it.
      const bool contested = ruling.stop || !resolution.findings.citations.empty();
      if (auto about = contested
                           ? question_about_lens(sentence, as_typed, Chart(sentence, as_typed))
                           : std::nullopt) {
        return {{std::move(*about), sentence.source}};
      }
    }
    if (ruling.stop) {
      // The router still needs to know whether this lens has the rest of the words.
      const Chart chart(sentence, lattice);
      decline(lens_, vocabulary_, sentence, lattice, Covers(sentence, chart), "", resolution);
      if (std::get<NonAnswer>(resolution.result).missing_words.empty())
        resolution.unknown_words.clear();
      resolution.result = std::move(*ruling.stop);
      attempt.guarded = true;
      return attempt;
    }

    const Chart chart(sentence, lattice);
    if (chart.overflowed()) {
      resolution.result =
          NonAnswer{.reason = "not_expressible",
                    .message = "The question is too tangled to read. Ask it in parts."};
      return attempt;
    }
    if (auto about = question_about_lens(sentence, lattice, chart))
      return {{std::move(*about), sentence.source}};
    Covers covers(sentence, chart);
    Readings readings =
        best_readings(lens_, calendar_, vocabulary_, sentence, lattice, covers, base);
    cost = readings.cost;
    attempt.follows_on = readings.follows_on;
    if (readings.plans.size() == 1) {
      append(resolution.findings, readings.plans[0].findings);
      resolution.reading = reading_of(lens_, vocabulary_, readings.plans[0].plan);
      attempt.plan = readings.plans[0].plan;
      std::visit([&](const auto& r) { resolution.result = r; }, plan::to_query(lens_, *attempt.plan));
    } else if (!readings.plans.empty()) {
      resolution.result = clarification(readings);
    } else {
      decline(lens_, vocabulary_, sentence, lattice, covers, readings.misread, resolution);
      if (readings.stop && resolution.unknown_words.empty())
        resolution.result = std::move(*readings.stop);
    }
    return attempt;
  }

  [[nodiscard]] NonAnswer clarification(const Readings& readings) const {
    NonAnswer answer{.status = Status::clarification, .reason = "ambiguous_reading"};
    std::vector<std::string> labels;
    for (std::size_t index = 0; index < std::min(readings.plans.size(), most_options); ++index) {
      labels.push_back(reading_of(lens_, vocabulary_, readings.plans[index].plan));
      answer.options.push_back({labels.back(), labels.back()});
    }
    answer.message =
        "The question can be read in more than one way. Do you mean " + join(labels, "; or ") + "?";
    return answer;
  }

  const lens::Lens& lens_;
  const calendar::Calendar& calendar_;
  const Vocabulary& vocabulary_;
  const Question& question_;
  Dictionary& dictionary_;
};

// Reads `text` as a change to the earlier question.
Resolution follow(Reader& reader, const std::string& earlier, const std::string& text,
                  Attempt alone) {
  const Attempt first = reader.read(earlier, nullptr);
  const Resolution& before = first.resolution;
  const auto* base = first.plan ? &*first.plan : nullptr;
  if (base == nullptr) {
    // The earlier question is still open, and the fragment joins it.
    const auto* open = std::get_if<NonAnswer>(&before.result);
    const bool joins = open != nullptr && open->status == Status::clarification && !alone.guarded &&
                       alone.resolution.unknown_words.empty() &&
                       !std::holds_alternative<query::Query>(alone.resolution.result);
    if (joins) return reader.read(earlier + " " + text, nullptr).resolution;
    // The router must not take this lens for one that read the whole conversation.
    std::vector<std::string>& unknown = alone.resolution.unknown_words;
    if (unknown.empty() && !alone.guarded) unknown = before.unknown_words;
    if (std::holds_alternative<query::Query>(alone.resolution.result)) {
      alone.resolution.reading = text;
      alone.resolution.result = NonAnswer{
          .reason = "not_expressible",
          .message = "That follows a question which this lens cannot change. Ask it in full."};
    }
    return std::move(alone.resolution);
  }
  Attempt changed = reader.read(text, base);
  auto* stop = std::get_if<NonAnswer>(&changed.resolution.result);
  const auto* stop_alone = std::get_if<NonAnswer>(&alone.resolution.result);
  const bool asks_alone = stop_alone != nullptr && stop_alone->status == Status::clarification;
  if (stop == nullptr) return std::move(changed.resolution);
  if (asks_alone && !alone.guarded && !alone.follows_on) return std::move(alone.resolution);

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
  Attempt alone = reader.read(text, nullptr);
  const bool stands_alone =
      !std::holds_alternative<NonAnswer>(alone.resolution.result) && !alone.follows_on;
  if (stands_alone) return std::move(alone.resolution);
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
  return query::reading(*lens_, query);
}

}  // namespace dst::read
