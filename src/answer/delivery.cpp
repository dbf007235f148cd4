#include "answer/delivery.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "answer/wording.h"
#include "base/json.h"
#include "base/lists.h"
#include "base/strings.h"
#include "model/grounding/composer.h"
#include "query/forms/json.h"
#include "query/walk.h"

namespace dst::answer {
namespace {

bool is_read_by_code(Source source) {
  return source != Source::model_plan && source != Source::model_sql;
}

// The check comes first, and follows from the source whatever any stage has claimed.
void check_reader(Source source, std::vector<Check>& checks) {
  Check check{"read_by_code", is_read_by_code(source),
              source == Source::certified  ? "the question is a certified one"
              : source == Source::query    ? "the request needed no reading"
              : source == Source::resolver ? "every word was read by the resolver"
                                           : "a model read the question"};
  const auto earlier = std::ranges::find(checks, check.name, &Check::name);
  if (earlier != checks.end()) {
    if (earlier->passed == check.passed) check.reason = earlier->reason;
    checks.erase(earlier);
  }
  checks.insert(checks.begin(), check);
}

Check check_whole(const Rows& result) {
  return {"not_truncated", !result.truncated,
          result.truncated ? "the result was cut off at the row or size limit"
                           : "every row is returned"};
}

bool model_may_word(const Services& services, Source source) {
  return services.model != nullptr && source != Source::query &&
         (services.compose == Compose::all ||
          (services.compose == Compose::what_it_read && !is_read_by_code(source)));
}

model::Evidence evidence_of(const lens::Lens& lens, const Served& served) {
  model::Evidence evidence{.rows = served.result};
  evidence.calendar = lens.calendar;
  evidence.scope = served.candidate.query ? served.candidate.reading : served.candidate.sql;
  if (!served.candidate.query) return evidence;
  for (const Style& style : served.styles) {
    evidence.columns.push_back({.label = style.role != Style::Role::figure,
                                .percent = style.format == lens::Metric::Format::percent,
                                .currency = style.currency,
                                .period = style.period});
  }
  return evidence;
}

// A model's sentence where it may write one and does; else code's.
void word(Served& served, const lens::Lens& lens, const Request& request, const Services& services,
          Response& response) {
  if (model_may_word(services, served.candidate.source) && !served.result.rows.empty()) {
    // Given the asker's words, a model would report the nearest metric under the name asked.
    const bool as_typed = request.follows.empty() && served.candidate.source != Source::model_plan;
    const std::string& question = as_typed ? request.question : served.candidate.reading;
    const auto composed =
        model::compose(*services.model, lens, question, evidence_of(lens, served));
    if (const auto* wording = std::get_if<model::Wording>(&composed)) {
      response.composition = wording->grounding.passed ? Composition::model : Composition::fallback;
      response.answer = wording->text;
      if (served.candidate.query) response.answer += " Read as: " + served.headline + '.';
      served.candidate.findings.checks.push_back(wording->grounding);
      return;
    }
  }
  response.answer = sentence(lens, served);
}

void cite_metrics(const lens::Lens& lens, const query::Query& query, std::vector<Citation>& cited) {
  walk_values(query, [&](const query::Value& value) {
    const auto* metric = value.as<query::Metric>();
    if (metric != nullptr) add_once(cited, {"metric", lens.metric(*metric).name});
    return true;
  });
}

bool is_due_for_review(const lens::Lens& lens, Source source, guard::Confidence confidence) {
  if (source == Source::certified || lens.auto_review == "off") return false;
  return confidence == guard::Confidence::unverified ||
         (confidence == guard::Confidence::partial && lens.auto_review == "partial");
}

}  // namespace

Response deliver(Served served, const lens::Lens& lens, const Request& request,
                 const Services& services, calendar::Date today) {
  Candidate& candidate = served.candidate;
  std::vector<Check>& checks = candidate.findings.checks;
  Response response{.explained = request.explain,
                    .source = candidate.source,
                    .composition = Composition::code,
                    .data_as_of = served.data_as_of};
  // A tool gets rows alone, and caveats only beside a grade below `verified`.
  const bool is_worded = request.tool == nullptr;
  if (is_worded) put_in_words(served, lens, services.unicode);
  check_reader(candidate.source, checks);
  if (candidate.query) cite_metrics(lens, *candidate.query, candidate.findings.citations);
  if (candidate.source != Source::certified) {
    const std::string& question =
        is_worded && request.follows.empty() ? request.question : candidate.reading;
    auto check = services.check_not_rejected(lens.name, question, candidate.sql);
    if (!check && candidate.query && candidate.plain_sql != candidate.sql) {
      check = services.check_not_rejected(lens.name, question, candidate.plain_sql);
    }
    if (check) checks.push_back(std::move(*check));
  }
  if (!request.explain) checks.push_back(check_whole(served.result));
  if (is_worded && request.explain) {
    response.answer = "Read as: " + as_sentence(served.headline) + " Nothing was run.";
    if (candidate.query)
      response.plan_json = print_ordered_json(query::to_json(lens, *candidate.query));
  } else if (is_worded) {
    word(served, lens, request, services, response);
  }
  for (const std::string& caveat : caveats(lens, served, today)) {
    response.answer += (response.answer.empty() ? "" : " ") + caveat;
  }

  response.confidence = guard::grade(checks);
  response.trace.due_for_review = is_due_for_review(lens, candidate.source, *response.confidence);
  response.headline = std::move(served.headline);
  response.reading = std::move(candidate.reading);
  response.sql = std::move(candidate.sql);
  response.findings = std::move(candidate.findings);
  response.result = std::move(served.result);
  response.styles = std::move(served.styles);
  return response;
}

Response deliver(Description description, const std::string& reading, bool explain) {
  Response response{.answer = std::move(description.text),
                    .reading = reading,
                    .result = std::move(description.entries),
                    .explained = explain,
                    .about_lens = true,
                    .source = Source::resolver,
                    .composition = Composition::code};
  response.styles = styles_of(response.result->columns);
  response.findings.citations = std::move(description.citations);
  check_reader(Source::resolver, response.findings.checks);
  response.confidence = guard::grade(response.findings.checks);
  return response;
}

Response non_answer(const NonAnswer& stop, const std::string& reading) {
  return {.status = stop.status,
          .answer = stop.message,
          .reading = reading,
          .reason = stop.reason,
          .term = stop.term,
          .options = stop.options,
          .trace = {.missing_words = stop.missing_words}};
}

Response non_answer(const NonAnswer& stop, const Served& stopped) {
  Response response = non_answer(stop, stopped.candidate.reading);
  if (stop.status == Status::data_blind) response.data_as_of = stopped.data_as_of;
  const bool broken = stop.status == Status::error || stop.status == Status::refused;
  if (stopped.candidate.source == Source::certified && broken) {
    response.source = Source::certified;
    response.findings.citations = stopped.candidate.findings.citations;
    // A timeout is the caller's to set, and says nothing against the SQL.
    if (stop.reason == "timeout") return response;
    response.status = Status::error;
    response.reason = "query_failed";
    response.answer =
        "The certified answer to this question could not be served, and is queued "
        "for review. " +
        stop.message;
    response.trace.due_for_review = true;
  }
  return response;
}

}  // namespace dst::answer
