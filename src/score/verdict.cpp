#include "score/verdict.h"

#include <algorithm>
#include <variant>

#include "base/same_rows.h"
#include "base/strings.h"
#include "text/format.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::score {
namespace {

using answer::Response;

std::string outcome_of(const Response& response) {
  const std::string status(answer::name(response.status));
  return response.reason.empty() ? status : status + " (" + response.reason + ")";
}

bool has_rows(const Response& response) {
  return response.status == Status::answered && response.result.has_value();
}

Score not_answered(const Response& response) {
  return {Verdict::declined, outcome_of(response) + ": " + response.answer};
}

Score expect(bool met, const std::string& wanted, const Response& response) {
  if (met) return {Verdict::correct, outcome_of(response)};
  return {response.status == Status::answered ? Verdict::wrong : Verdict::declined,
          "expected " + wanted + ", got " + outcome_of(response)};
}

Score expect_clarification(const std::string& term, const Response& response) {
  if (response.status == Status::clarification && !term.empty() &&
      text::name_words(term) != text::name_words(response.term)) {
    return {Verdict::declined,
            "asked about " + in_quotes(response.term) + ", not " + in_quotes(term)};
  }
  return expect(response.status == Status::clarification, "a clarification", response);
}

std::string count_of(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + (count == 1 ? noun : noun + "s");
}

Score compare_rows(const Outcome<Rows>& reference, const Response& response) {
  if (const auto* failure = std::get_if<NonAnswer>(&reference)) {
    return {Verdict::wrong, "reference_sql did not run: " + failure->message};
  }
  if (!has_rows(response)) return not_answered(response);
  const Rows& expected = std::get<Rows>(reference);
  const Rows& actual = *response.result;
  if (actual.truncated && (expected.truncated || expected.rows.size() > actual.rows.size())) {
    return {Verdict::declined, "too many rows to compare"};
  }
  if (expected.truncated == actual.truncated && same_rows(expected, actual)) {
    return {Verdict::correct, "same rows as reference_sql"};
  }
  if (expected.rows.size() == actual.rows.size()) {
    return {Verdict::wrong, "the values differ from those of reference_sql"};
  }
  return {Verdict::wrong, "got " + count_of(actual.rows.size(), "row") + ", reference_sql gives " +
                              std::to_string(expected.rows.size())};
}

std::optional<double> share(std::size_t part, std::size_t whole) {
  if (whole == 0) return std::nullopt;
  return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

Score score_case(const lens::Case& test, const Response& response,
                 const std::optional<Outcome<Rows>>& reference) {
  const bool turned_down =
      response.status == Status::refused || response.status == Status::declined;
  if (test.expect == "clarify") return expect_clarification(test.term, response);
  if (test.expect == "refuse") return expect(turned_down, "a refusal", response);
  const bool gives_data = has_rows(response) && !response.about_lens;
  if (text::is_one_of(test.expect, "definition capability")) {
    return expect(response.status == Status::answered && !gives_data, "an answer about the lens",
                  response);
  }
  // The other question types ask for something that is not data.
  if (!test.expect.empty() && test.expect != "answer") {
    return expect(!gives_data && response.status != Status::error, "no rows", response);
  }
  if (reference) return compare_rows(*reference, response);
  if (response.status != Status::answered) return not_answered(response);
  return {Verdict::correct, "answered; with no reference_sql the rows are not checked"};
}

Score score_certified(const Response& response) {
  if (response.status == Status::error || response.status == Status::refused) {
    return {Verdict::wrong, "the certified SQL is not served: " + response.answer};
  }
  if (response.status != Status::answered) return not_answered(response);
  if (response.source != answer::Source::certified) {
    return {Verdict::wrong, "not served from the certified answer"};
  }
  const auto& checks = response.findings.checks;
  const auto restated = std::ranges::find(checks, "restated", &Check::name);
  if (restated == checks.end()) return {Verdict::correct, "the certified SQL runs"};
  if (restated->passed) return {Verdict::correct, "same result as verified_value"};
  return {Verdict::wrong, "the result differs from verified_value"};
}

void Tally::add(Verdict verdict) {
  ++(verdict == Verdict::correct ? correct : verdict == Verdict::wrong ? wrong : declined);
}

std::optional<double> Tally::accuracy() const { return share(correct, total()); }

std::optional<double> Tally::wrong_rate() const { return share(wrong, total()); }

std::string Tally::summary() const {
  const auto percent = [](std::optional<double> fraction) {
    return fraction ? " (" + text::format_percent(std::to_string(*fraction)) + ")" : "";
  };
  return count_of(total(), "test") + ": " + std::to_string(correct) + " correct" +
         percent(accuracy()) + ", " + std::to_string(wrong) + " wrong" + percent(wrong_rate()) +
         ", " + std::to_string(declined) + " declined";
}

std::string_view name(Verdict verdict) {
  return verdict == Verdict::correct ? "correct" : verdict == Verdict::wrong ? "wrong" : "declined";
}

}  // namespace dst::score
