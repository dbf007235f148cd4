#include "answer/output/terminal.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/strings.h"
#include "responses.h"
#include "text/format.h"

namespace dst::answer {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;
using testing::HasSubstr;

constexpr std::chrono::sys_seconds now(1'000'000s);

std::string show(const Response& response, Glyphs glyphs = Glyphs::unicode) {
  return to_terminal(response, glyphs, now);
}

TEST(Terminal, ABreakdownHasBarsAndWideCharactersAlign) {
  EXPECT_EQ(show(answered({label("city"), dollars("revenue")},
                          {{"東京都", "1200"}, {"Oulu", "325.5"}, {{}, {}}})),
            R"(The sentence.

city      revenue
──────  ─────────
東京都  $1,200.00  ████████████████████████
Oulu      $325.50  ██████▌
(none)       none

verified · shop)");
}

TEST(Terminal, ATrendHasASparklineWithAGapForNull) {
  EXPECT_EQ(
      show(answered(
          {month(), number("n")},
          {{"2024-01-01", "1"}, {"2024-02-01", "4.5"}, {"2024-03-01", {}}, {"2024-04-01", "8"}})),
      R"(The sentence.

month             n
─────────────  ────
January 2024   1.00
February 2024  4.50
March 2024     none
April 2024     8.00

n  ▁▅ █

verified · shop)");
}

TEST(Terminal, MonthsInOrderOfSizeAreNoTrend) {
  EXPECT_THAT(show(answered({month(), number("n")}, {{"2024-04-01", "8"}, {"2024-01-01", "1"}})),
              HasSubstr("January 2024  1  ███\n"));
}

TEST(Terminal, ANegativeBarGrowsToTheLeft) {
  EXPECT_THAT(show(answered({label("a"), number("n")}, {{"x", "9"}, {"y", "-3"}}), Glyphs::ascii),
              HasSubstr("x   9        ##################\ny  -3  ######\n\nverified | shop"));
}

TEST(Terminal, FiguresThatCannotBeDrawnAreStillShown) {
  const std::vector<Cell> odd{"0", "NaN", "Infinity", "1e+308", "-1e+308", {}};
  for (const Cell& first : odd) {
    for (const Cell& second : odd) {
      for (const Shown& group : {label("a"), month()}) {
        const Response response =
            answered({group, number("n")}, {{"2024-01-01", first}, {"2024-02-01", second}});
        EXPECT_THAT(show(response), HasSubstr(display(first, response.styles[1])));
      }
    }
  }
}

TEST(Terminal, ASmallFigureIsNotRoundedToZero) {
  EXPECT_THAT(show(answered({label("a"), number("n")}, {{"x", "2.5"}, {"y", "0.0012"}})),
              HasSubstr("0.0012"));
}

TEST(Terminal, ControlCharactersStayInert) {
  const std::string hostile = "a\x1b[2J\r\n\xC2\x9B\xE2\x80\xAE";
  Response response = answered({label(hostile), number("n")}, {{hostile, "1"}});
  response.answer = response.lens = hostile;
  response.options = {{hostile}};
  const std::string shown = show(response);
  EXPECT_THAT(shown, HasSubstr(R"(a\u001b[2J\u000d\n\u009b\u202e  1)"));
  for (const char* control : {"\x1b", "\r", "\xC2\x9B", "\xE2\x80\xAE"}) {
    EXPECT_EQ(shown.find(control), std::string::npos);
  }
}

TEST(Terminal, AClarificationIsANumberedList) {
  EXPECT_EQ(show(clarification()), R"(Which sales?

  1. money
  2. items

Reply by number or in words: SELECT dst_then('1');

clarification (ambiguous_term) · shop)");
}

TEST(Terminal, OneFigureNeedsNoTableAndTheLastLineHasGradeAgeAndTrace) {
  Response response = answered({number("n")}, {{"1"}});
  response.confidence = guard::Confidence::partial;
  response.findings.checks = {{"read_by_code", true}, {"freshness", false}};
  response.data_as_of = now - 30h;
  response.trace_id = "abc";
  EXPECT_EQ(show(response),
            "The sentence.\n\npartial (failed freshness) · shop · data 30h old · trace abc");
}

TEST(Terminal, TheSentenceIsWrapped) {
  Response response = clarification();
  for (int i = 0; i < 40; ++i) response.answer += " 東京";
  for (const std::string& line : split(show(response), '\n')) {
    EXPECT_LE(text::display_width(line), 78U);
  }
  EXPECT_THAT(show(response), EndsWith("shop"));
}

TEST(Terminal, AssumptionsAreShownOnce) {
  Response response = answered({number("n")}, {{"1"}});
  response.findings.assumptions = {"The sentence.", "A week\nis 7 days."};
  EXPECT_EQ(show(response), "The sentence.\n\nAssumed: A week\\nis 7 days.\n\nverified · shop");
}

}  // namespace
}  // namespace dst::answer
