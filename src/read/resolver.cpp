#include "read/resolver.h"

#include <algorithm>

#include "base/error.h"
#include "language/en/printer.h"
#include "lens/derived.h"
#include "read/reader.h"
#include "read/recent_readings.h"

namespace dst::read {
namespace {

// Parts an earlier reading from a follow-up that has yet to be settled.
constexpr std::string_view then = "; then ";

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
    if (unknown.empty() && !alone.guarded) {
      unknown = before.resolution.unknown_words;
      return std::move(alone.resolution);
    }
    return reader.guess(std::move(alone)).resolution;
  }
  Attempt changed = reader.read(text, before.ask);
  const bool has_unknown = !alone.resolution.unknown_words.empty();
  if (changed.invites_guess && !changed.cost && has_unknown) {
    Attempt whole = reader.guess(alone);
    if (!std::holds_alternative<NonAnswer>(whole.resolution.result))
      return std::move(whole.resolution);
    alone = std::move(whole);
  }
  changed = reader.guess(std::move(changed), before.ask);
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

FreshReading read_afresh(const lens::Lens& lens, const Vocabulary& vocabulary,
                         const Question& question, Dictionary& dictionary) {
  std::string text = question.text;
  std::string earlier =
      question.follows.substr(0, find_then(question.follows).value_or(std::string::npos));
  if (const auto at = find_then(text)) {
    earlier = text.substr(0, *at);
    text.erase(0, *at + then.size());
  }
  const Outcome<calendar::Calendar> fetched = dictionary.calendar_for(lens, text, earlier);
  const auto* calendar = std::get_if<calendar::Calendar>(&fetched);
  Reader reader(lens, vocabulary, question, dictionary,
                calendar != nullptr ? *calendar : lens.calendar);
  Attempt alone = reader.read(text);
  if (question.puts_off_guesses && earlier.empty() && calendar != nullptr && alone.invites_guess &&
      !alone.cost) {
    alone.resolution.has_put_off_guesses = true;
    return {std::move(alone.resolution), reader.heeds_clock()};
  }
  if (earlier.empty() || alone.ask.held) alone = reader.guess(std::move(alone));
  if (!std::holds_alternative<NonAnswer>(alone.resolution.result))
    return {std::move(alone.resolution), reader.heeds_clock()};
  Resolution resolution = earlier.empty() ? std::move(alone.resolution)
                                          : follow(reader, earlier, text, std::move(alone));
  // A refusal or an unknown word stands, whether or not the calendar table could be read.
  const auto* stop = std::get_if<NonAnswer>(&resolution.result);
  if (calendar == nullptr && resolution.unknown_words.empty() &&
      (stop == nullptr || stop->status != Status::refused)) {
    resolution.result = std::get<NonAnswer>(fetched);
  }
  return {std::move(resolution), reader.heeds_clock()};
}

}  // namespace

void check_length(std::string_view question) {
  if (question.size() <= max_question_bytes) return;
  throw Error(sqlstate::limit_exceeded, "question is too long",
              "Ask it in at most " + std::to_string(max_question_bytes) + " bytes.");
}

Resolver::Resolver(std::shared_ptr<const lens::Lens> lens)
    : lens_(lens::keeping_derived(std::move(lens))),
      vocabulary_(std::make_shared<Vocabulary>(*lens_)) {}

Resolution Resolver::resolve(const Question& question, Dictionary& dictionary) const {
  check_length(question.text);
  check_length(question.follows);
  return recent_reading(*lens_, question, dictionary, [&](Dictionary& values) {
    return read_afresh(*lens_, *vocabulary_, question, values);
  });
}

void Resolver::offer_nearby(const Question& question, Dictionary& dictionary,
                            Resolution& resolution) const {
  const auto* stop = std::get_if<NonAnswer>(&resolution.result);
  if (stop == nullptr || stop->status != Status::declined || resolution.reading != question.text)
    return;
  const Outcome<calendar::Calendar> fetched = dictionary.calendar_for(*lens_, question.text, "");
  const auto* calendar = std::get_if<calendar::Calendar>(&fetched);
  if (calendar == nullptr) return;
  Reader reader(*lens_, *vocabulary_, question, dictionary, *calendar);
  reader.offer_nearby(reader.guess(reader.read(question.text)), resolution);
}

std::string Resolver::reading(const query::Query& query) const {
  return Printer(*lens_, *vocabulary_).say(query);
}

}  // namespace dst::read
