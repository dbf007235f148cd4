#include <gmock/gmock.h>

#include "base/same_rows.h"
#include "score/verdict.h"

namespace dst::score {
namespace {

Rows table(std::vector<std::vector<Cell>> rows) {
  std::vector<Column> columns(rows.empty() ? 1 : rows[0].size());
  return {std::move(columns), std::move(rows)};
}

answer::Response answered(std::vector<std::vector<Cell>> rows) {
  return {.result = table(std::move(rows))};
}

answer::Response stopped(Status status, const std::string& term = "") {
  return {.status = status, .term = term};
}

Verdict verdict(const lens::Case& test, const answer::Response& response,
                const std::optional<Outcome<Rows>>& reference = {}) {
  return score_case(test, response, reference).verdict;
}

TEST(SameCell, AllowsOnlyForHowAValueIsWritten) {
  EXPECT_TRUE(same_cell("10", "10.000"));
  EXPECT_TRUE(same_cell("0.3333333333333333", "0.33333333333333333333"));
  EXPECT_TRUE(same_cell("0.33", "0.3333"));
  EXPECT_TRUE(same_cell("2024-01-01T00:00:00", "2024-01-01"));
  EXPECT_TRUE(same_cell(std::nullopt, std::nullopt));
  EXPECT_FALSE(same_cell("0.3", "0.3333"));
  EXPECT_FALSE(same_cell("9007199254740993", "9007199254740992"));
  EXPECT_FALSE(same_cell("007", "7"));
  EXPECT_FALSE(same_cell("2024-01-01T00:00:01", "2024-01-01"));
  EXPECT_FALSE(same_cell("0", std::nullopt));
}

TEST(SameRows, FreesOrderAndExtraColumns) {
  EXPECT_TRUE(
      same_rows(table({{"a", "10"}, {"b", "9"}}), table({{"9.0", "x", "b"}, {"10.0", "y", "a"}})));
}

TEST(SameRows, SeesSwappedFiguresMissingRowsAndRepeats) {
  const Rows expected = table({{"a", "1"}, {"b", "2"}});
  EXPECT_FALSE(same_rows(expected, table({{"a", "2"}, {"b", "1"}})));
  EXPECT_FALSE(same_rows(expected, table({{"a", "1"}})));
  EXPECT_FALSE(same_rows(expected, table({{"a"}, {"b"}})));
  EXPECT_FALSE(same_rows(table({{"a"}, {"a"}, {"b"}}), table({{"a"}, {"b"}, {"b"}})));
}

TEST(SameRows, GivesUpOnManyEqualColumns) {
  std::vector<Cell> expected(30, "0");
  const std::vector<Cell> actual = expected;
  expected.back() = "1";
  EXPECT_FALSE(same_rows(table({expected}), table({actual})));
}

TEST(ScoreCase, ComparesRowsWithTheReference) {
  EXPECT_EQ(verdict({}, answered({{"1"}}), table({{"1"}})), Verdict::correct);
  EXPECT_EQ(verdict({}, answered({{"2"}}), table({{"1"}})), Verdict::wrong);
  EXPECT_EQ(verdict({}, stopped(Status::declined), table({{"1"}})), Verdict::declined);
  EXPECT_EQ(verdict({}, answered({{"1"}}), NonAnswer{Status::error}), Verdict::wrong);
}

TEST(ScoreCase, ACutOffAnswerIsNeitherRightNorWrong) {
  answer::Response cut = answered({{"1"}});
  cut.result->truncated = true;
  EXPECT_EQ(verdict({}, cut, table({{"1"}, {"2"}})), Verdict::declined);
  EXPECT_EQ(verdict({}, cut, table({{"1"}})), Verdict::wrong);
}

TEST(ScoreCase, AnsweringWhatMustNotBeAnsweredIsWrong) {
  for (const char* expect : {"clarify", "refuse", "definition", "not_a_data_question"}) {
    EXPECT_EQ(verdict({.expect = expect}, answered({{"1"}})), Verdict::wrong) << expect;
  }
}

TEST(ScoreCase, GradesTheKindOfNonAnswer) {
  const lens::Case clarify{.expect = "clarify", .term = "Net_Value"};
  EXPECT_EQ(verdict(clarify, stopped(Status::clarification, "net value")), Verdict::correct);
  EXPECT_EQ(verdict(clarify, stopped(Status::clarification, "volume")), Verdict::declined);
  EXPECT_EQ(verdict(clarify, stopped(Status::refused)), Verdict::declined);
  EXPECT_EQ(verdict({.expect = "refuse"}, stopped(Status::refused)), Verdict::correct);
  EXPECT_EQ(verdict({.expect = "refuse"}, stopped(Status::error)), Verdict::declined);
  EXPECT_EQ(verdict({.expect = "answer"}, stopped(Status::refused)), Verdict::declined);
  EXPECT_EQ(verdict({.expect = "definition"}, {}), Verdict::correct);
}

TEST(ScoreCertified, IsWrongWhenBrokenOrRestated) {
  answer::Response response = answered({{"1"}});
  EXPECT_EQ(score_certified(response).verdict, Verdict::wrong);
  response.source = answer::Source::certified;
  EXPECT_EQ(score_certified(response).verdict, Verdict::correct);
  response.findings.checks.push_back({"restated", false});
  EXPECT_EQ(score_certified(response).verdict, Verdict::wrong);
  EXPECT_EQ(score_certified(stopped(Status::error)).verdict, Verdict::wrong);
  EXPECT_EQ(score_certified(stopped(Status::data_blind)).verdict, Verdict::declined);
}

TEST(Tally, PutsTheWrongRateBesideAccuracy) {
  EXPECT_EQ((Tally{9, 1, 2}).summary(), "12 tests: 9 correct (75%), 1 wrong (8.3%), 2 declined");
  EXPECT_EQ((Tally{0, 0, 4}).accuracy(), 0);
  EXPECT_EQ(Tally().wrong_rate(), std::nullopt);
}

}  // namespace
}  // namespace dst::score
