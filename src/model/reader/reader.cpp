#include "model/reader/reader.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/database.h"
#include "base/json.h"
#include "base/strings.h"
#include "guard/shape/shape.h"
#include "language/en/cues.h"
#include "model/fidelity/asked.h"
#include "model/fidelity/fidelity.h"
#include "model/json.h"
#include "model/reader/near_misses.h"
#include "model/reader/prompts.h"
#include "model/reader/reply.h"

namespace dst::model {
namespace {

// How one reply fared.
struct Verdict {
  enum class Kind {
    served,
    no_answer,
    fault,  // The model may try again.
    final,  // No other reply could do better.
  };

  Kind kind = Kind::served;
  std::string feedback;
  std::optional<NonAnswer> stop;  // What the caller is told if this is the last word.
};

Verdict fault(std::string feedback) { return {Verdict::Kind::fault, std::move(feedback)}; }

// The model is told what to change, but not what a refusal says of other lenses or of what this one
// leaves out, nor the text of a run's error, which can quote a row.
Verdict verdict_on(const NonAnswer& stop) {
  std::string feedback;
  if (stop.reason == "unknown_value") {
    std::vector<std::string> values;
    for (const Option& option : stop.options) values.push_back(option.label);
    feedback = "A value is not stored in " + stop.term + ".";
    if (!values.empty()) feedback += " Its values include " + print_ordered_json(values) + ".";
    feedback += " Use one only if it is just what the question means.";
  } else if (stop.reason == "out_of_scope") {
    feedback = "That reads or calls something that is not allowed.";
  } else if (stop.status == Status::refused) {
    feedback = "That computes a figure that this data does not serve.";
  } else if (stop.reason == "query_failed") {
    feedback = "The query failed when it ran.";
  } else if (stop.reason == "not_expressible") {
    feedback = stop.message;
  }
  return {feedback.empty() ? Verdict::Kind::final : Verdict::Kind::fault, feedback, stop};
}

// Only code carries a conversation on: no guard could tell what a model kept of the last question.
bool stands_alone(const read::Question& question) {
  return question.follows.empty() || en::is_self_contained(en::Sentence(question.text));
}

// A stored value that is spelled like grammar ("The Who") is meant only in quotes or in capitals
// ("US"), and a model must not be made to filter by it.
read::Resolution without_chance_values(read::Resolution resolution) {
  std::erase_if(resolution.mentions, [](const read::Mention& mention) {
    return mention.kind == read::Mention::Kind::value && en::is_spelled_like_grammar(mention.words);
  });
  return resolution;
}

struct Reader {
  std::optional<NonAnswer> run() {
    Verdict verdict =
        converse(query_prompt(*lens, menu, question, dated.mentions), &Reader::try_query);
    const bool unexpressed = verdict.kind != Verdict::Kind::served &&
                             verdict.kind != Verdict::Kind::final &&
                             (!verdict.stop || verdict.stop->reason == "not_expressible");
    if (unexpressed && lens->model.untyped_fallback) {
      verdict = converse(sql_prompt(*lens, menu, question, declined.mentions), &Reader::try_sql);
    }
    if (verdict.kind == Verdict::Kind::served) return std::nullopt;
    if (verdict.stop && verdict.stop->reason != "not_expressible") return verdict.stop;
    NonAnswer decline = std::get<NonAnswer>(declined.result);
    decline.message += verdict.kind == Verdict::Kind::no_answer
                           ? " A model found no reading of it either."
                           : " A model's reading of it did not pass the checks.";
    return decline;
  }

  // A model that gives up after a fault leaves that fault standing.
  Verdict converse(Prompt prompt, Verdict (Reader::*judge)(const std::string&)) {
    std::optional<NonAnswer> floor;
    while (true) {
      const Result<std::string> reply = model.complete(prompt);
      if (const auto* failure = std::get_if<Failure>(&reply)) return provider_down(*failure);
      Verdict verdict = (this->*judge)(std::get<std::string>(reply));
      if (verdict.stop) floor = verdict.stop;
      if (verdict.kind != Verdict::Kind::fault || repairs_left == 0) {
        verdict.stop = floor;
        return verdict;
      }
      --repairs_left;
      prompt.turns.push_back({.from_model = true, .text = std::get<std::string>(reply)});
      prompt.turns.push_back(
          {.text = verdict.feedback + " Correct your reply, or leave it empty."});
    }
  }

  [[nodiscard]] Verdict provider_down(const Failure& failure) const {
    const auto& decline = std::get<NonAnswer>(declined.result);
    return {Verdict::Kind::final, "",
            NonAnswer{.status = Status::error,
                      .reason = "provider_down",
                      .message = "This question needs a model, but " + failure.cause + ". " +
                                 decline.message,
                      .missing_words = decline.missing_words}};
  }

  Verdict try_query(const std::string& reply) {
    Findings findings = declined.findings;
    auto read = read_reply(*lens, reply, {question.today, dictionary}, findings);
    if (std::holds_alternative<NoAnswer>(read)) return {Verdict::Kind::no_answer};
    if (const auto* error = std::get_if<Fault>(&read)) return fault(error->message);
    if (const auto* stop = std::get_if<NonAnswer>(&read)) {
      // The model has taken a word for a contested term, and must not go on to pick its meaning.
      if (stop->reason == "ambiguous_term") return {Verdict::Kind::final};
      const bool is_slip =
          stop->status == Status::declined || stop->status == Status::clarification;
      return is_slip ? fault(stop->message) : verdict_on(*stop);
    }
    const auto& asked = std::get<query::Query>(read);
    return submit({.query = asked, .findings = std::move(findings)}, dated,
                  fidelity::effect_of(*lens, asked));
  }

  Verdict try_sql(const std::string& reply) {
    const Reply object = parse_object_in(reply);
    if (!field(object, "sql").is_string()) return fault("The reply is not {\"sql\": \"...\"}.");
    const Proposal proposal{
        .sql = text_field(object, "sql"), .reading = question.text, .findings = declined.findings};
    if (split(proposal.sql, ' ').empty()) return {Verdict::Kind::no_answer};

    const auto inspected = database.inspect(*lens, proposal.sql);
    if (const auto* stop = std::get_if<NonAnswer>(&inspected)) {
      if (stop->reason == "timeout") return verdict_on(*stop);
      Verdict verdict = stop_on_road(proposal);
      if (stop->reason != "query_failed") return verdict;
      // Analysis reads no row, so its error may go to the model.
      return fault("PostgreSQL rejects it: " + print_ordered_json(stop->message));
    }
    const guard::Inspection& inspection = *std::get<0>(inspected);
    // SQL that breaks a rule is refused for that, whatever else is wrong with it.
    Findings unused;
    if (guard::check_sql(lens, inspection, guard::Author::model, database, unused)) {
      return stop_on_road(proposal);
    }
    return submit(proposal, declined,
                  fidelity::effect_of(lens, inspection, declined.mentions, database));
  }

  // For SQL that the road is known to stop: it words the refusal, and keeps the SQL for reviewers.
  Verdict stop_on_road(const Proposal& proposal) { return verdict_on(road(proposal).value()); }

  Verdict submit(Proposal proposal, const read::Resolution& recognised,
                 const fidelity::Effect& effect) {
    if (auto error = check_fidelity(*lens, question.text, recognised, effect, proposal.findings)) {
      return fault(*error);
    }
    if (proposal.query) proposal.reading = resolver.reading(*proposal.query);
    const std::optional<NonAnswer> stop = road(proposal);
    return stop ? verdict_on(*stop) : Verdict{};
  }

  Model& model;
  Database& database;
  read::Dictionary& dictionary;
  const std::shared_ptr<const lens::Lens>& lens;
  const read::Resolver& resolver;
  const read::Question& question;
  const read::Resolution declined;
  const Road& road;
  const read::Resolution dated = fidelity::with_dating_verbs(*lens, question.text, declined);
  const Menu menu = make_menu(*lens, question.text, dated.mentions);
  int repairs_left = lens->model.max_repairs;
};

}  // namespace

std::optional<NonAnswer> read_with_model(Model& model, Database& database,
                                         read::Dictionary& dictionary,
                                         const std::shared_ptr<const lens::Lens>& lens,
                                         const read::Resolver& resolver,
                                         const read::Question& question,
                                         const read::Resolution& declined, const Road& road) {
  if (lens->entities.empty() || !stands_alone(question))
    return std::get<NonAnswer>(declined.result);
  if (auto stop = stop_at_near_miss(resolver, dictionary, question, declined)) return stop;
  return Reader{
      model, database, dictionary, lens, resolver, question, without_chance_values(declined), road}
      .run();
}

}  // namespace dst::model
