#include "model/reader/reader.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/database.h"
#include "base/json.h"
#include "base/strings.h"
#include "guard/shape/shape.h"
#include "model/fidelity/fidelity.h"
#include "model/json.h"
#include "model/reader/form.h"
#include "model/reader/prompts.h"
#include "plan/translate.h"
#include "text/tokens.h"
#include "text/word_list.h"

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
  if (question.follows.empty()) return true;
  const std::vector<text::Token> tokens = text::tokenize(question.text);
  const auto points_back = [](const text::Token& token) {
    return text::is_one_of(token.text, "about those these them they their it same instead else");
  };
  return !tokens.empty() && text::is_one_of(tokens[0].text, "how what which who where when") &&
         std::ranges::none_of(tokens, points_back);
}

// A stored value that is spelled like grammar ("The Who") is meant only in quotes or in capitals
// ("US"), and a model must not be made to filter by it.
read::Resolution without_chance_values(read::Resolution resolution) {
  std::erase_if(resolution.mentions, [](const read::Mention& mention) {
    const auto is_grammar = [](const text::Token& token) {
      return token.kind == text::Token::Kind::word && en::is_function_word(token.text);
    };
    return mention.kind == read::Mention::Kind::value &&
           std::ranges::all_of(text::tokenize(mention.words), is_grammar) &&
           std::ranges::any_of(mention.words, [](char c) { return c >= 'a' && c <= 'z'; });
  });
  return resolution;
}

struct Reader {
  std::optional<NonAnswer> run() {
    Verdict verdict =
        converse(plan_prompt(*lens, menu, question, declined.mentions), &Reader::try_plan);
    const bool unexpressed = verdict.kind != Verdict::Kind::served &&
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

  Verdict try_plan(const std::string& reply) {
    auto form = read_form(*lens, menu, reply, question.today);
    if (std::holds_alternative<NoAnswer>(form)) return {Verdict::Kind::no_answer};
    if (const auto* error = std::get_if<Fault>(&form)) return fault(error->message);
    auto& plan = std::get<plan::Plan>(form);
    add_terms_of_metrics(plan);
    return submit({.query = std::get<query::Query>(plan::to_query(*lens, plan))}, fidelity::effect_of(*lens, plan));
  }

  // A term that is about a metric holds whenever that metric is measured.
  void add_terms_of_metrics(plan::Plan& plan) const {
    const auto measures = fidelity::effect_of(*lens, plan).measures;
    for (const std::size_t term : fidelity::terms_in_force(*lens, {}, measures)) {
      const plan::Filter filter{.kind = plan::Filter::Kind::term, .term = term};
      if (std::ranges::count(plan.filters, filter) == 0) plan.filters.push_back(filter);
    }
  }

  Verdict try_sql(const std::string& reply) {
    const Reply object = parse_object_in(reply);
    if (!field(object, "sql").is_string()) return fault("The reply is not {\"sql\": \"...\"}.");
    const Proposal proposal{.sql = text_field(object, "sql"), .reading = question.text};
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
    return submit(proposal, fidelity::effect_of(lens, inspection, declined.mentions, database));
  }

  // For SQL that the road is known to stop: it words the refusal, and keeps the SQL for reviewers.
  Verdict stop_on_road(const Proposal& proposal) { return verdict_on(road(proposal).value()); }

  Verdict submit(Proposal proposal, const fidelity::Effect& effect) {
    proposal.findings = declined.findings;
    if (auto error = check_fidelity(*lens, question.text, declined, effect, proposal.findings)) {
      return fault(*error);
    }
    if (proposal.query) proposal.reading = resolver.reading(*proposal.query);
    const std::optional<NonAnswer> stop = road(proposal);
    return stop ? verdict_on(*stop) : Verdict{};
  }

  Model& model;
  Database& database;
  const std::shared_ptr<const lens::Lens>& lens;
  const read::Resolver& resolver;
  const read::Question& question;
  const read::Resolution declined;
  const Road& road;
  const Menu menu = make_menu(*lens, question.text, declined.mentions);
  int repairs_left = lens->model.max_repairs;
};

}  // namespace

std::optional<NonAnswer> read_with_model(Model& model, Database& database,
                                         const std::shared_ptr<const lens::Lens>& lens,
                                         const read::Resolver& resolver,
                                         const read::Question& question,
                                         const read::Resolution& declined, const Road& road) {
  if (lens->entities.empty() || !stands_alone(question))
    return std::get<NonAnswer>(declined.result);
  return Reader{model, database, lens, resolver, question, without_chance_values(declined), road}
      .run();
}

}  // namespace dst::model
