#include "answer/wording.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "responses.h"

namespace dst::answer {
namespace {

using namespace std::chrono;
using Figure = query::Output::Role;
using Table = std::vector<std::vector<Cell>>;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr calendar::Date today = 2024y / April / 10;

Shown percent(const std::string& name, Figure role) {
  Shown shown = number(name, role);
  shown.style.format = lens::Metric::Format::percent;
  return shown;
}

Shown dollars_as(Figure role) {
  Shown shown = dollars("revenue");
  shown.style.figure = role;
  return shown;
}

class Wording : public testing::Test {
 protected:
  Wording() {
    lens.entities.push_back({.name = "sale", .schema = "public", .table = "sales"});
    lens.entities[0].members = {{.name = "country"}, {.name = "paid_on"}, {.name = "sale_date"}};
    served.candidate = {.query = query::Query{.figures = {figure(0)}}, .reading = "revenue"};
    served.headline = "revenue";
    served.statement.emplace().entities = {0};
  }

  static query::Value figure(std::size_t index) { return {query::Metric{0, index}}; }
  query::Query& asked() { return served.candidate.query.value(); }

  void rank(std::size_t count, bool descending = true) {
    asked().top = query::Top{{figure(0), descending}, count};
  }

  void compare(const calendar::Period& period, const calendar::Period& baseline) {
    served.styles = {{.period = period}, {.period = baseline}};
  }

  std::string say(const std::vector<Shown>& columns, Table rows, bool truncated = false) {
    const Response response = answered(columns, std::move(rows));
    served.result = response.result.value();
    served.result.truncated = truncated;
    served.styles = response.styles;
    if (!served.statement) return sentence(lens, served);
    asked().keys.clear();
    served.statement->columns.clear();
    for (const Style& style : served.styles) {
      const bool group = style.role != Style::Role::figure;
      served.statement->columns.push_back({.role = group ? Figure::group : style.figure});
      if (group) asked().keys.push_back({{query::Field{0, 0, style.grain}}});
    }
    return sentence(lens, served);
  }

  std::string by_country(Table rows, bool truncated = false) {
    return say({label("country"), dollars("revenue")}, std::move(rows), truncated);
  }

  std::vector<std::string> notes() { return caveats(lens, served, today); }

  lens::Lens lens;
  Served served;
};

TEST_F(Wording, FiguresAreFormatted) {
  EXPECT_EQ(say({dollars("revenue")}, {{"1234.5"}}), "Revenue: $1,234.50.");
  EXPECT_EQ(say({dollars("revenue"), percent("return_rate", Figure::measure)}, {{"3", "0.125"}}),
            "Revenue: $3.00 and 12.5%.");
}

TEST_F(Wording, NoneIsNeverZero) {
  EXPECT_EQ(say({dollars("revenue")}, {{Cell()}}), "Revenue: none.");
  EXPECT_EQ(by_country({}), "Revenue: none.");
  EXPECT_EQ(say({number("n")}, {{"0"}}), "Revenue: 0.");
}

TEST_F(Wording, ARankingNamesItsLeader) {
  rank(2);
  EXPECT_EQ(by_country({{"Peru", "9"}, {"Chad", "4"}}),
            "Revenue: Peru leads with $9.00, ahead of Chad ($4.00).");
  EXPECT_THAT(notes(), IsEmpty());
  rank(2, false);
  EXPECT_EQ(by_country({{"Chad", "4"}, {"Peru", "9"}}),
            "Revenue: Chad is lowest with $4.00, then Peru ($9.00).");
  EXPECT_EQ(by_country({{"Chad", "4"}}), "Revenue: Chad, with $4.00.");
}

TEST_F(Wording, TiesAreSaid) {
  rank(1);
  EXPECT_EQ(by_country({{"Peru", "9.0"}, {"Chad", "9"}}),
            "Revenue: Peru and Chad tie for first with $9.00.");
  rank(2);
  EXPECT_EQ(by_country({{"Peru", "90"}, {"Chad", "9"}, {"Fiji", "9"}}),
            "Revenue: Peru leads with $90.00, ahead of Chad and Fiji ($9.00 each).");
  EXPECT_THAT(notes(), ElementsAre("A tie at the cut makes it 3 rows."));
}

TEST_F(Wording, ABreakdownIsCountedOrToldWhole) {
  EXPECT_EQ(by_country({{"Chad", "4"}, {"Peru", "9"}}),
            "Revenue: $4.00 for Chad and $9.00 for Peru.");
  EXPECT_EQ(by_country({{"Chad", "4"}, {"Peru", "10"}, {"Fiji", {}}, {"Mali", "9"}}),
            "Revenue: 4 countries; the highest is Peru, with $10.00.");
  asked().order = {{figure(0)}};
  EXPECT_EQ(by_country({{"Chad", "4"}, {"Mali", "9"}, {"Peru", "10"}, {"Fiji", {}}}),
            "Revenue: 4 countries; the lowest is Chad, with $4.00.");
}

TEST_F(Wording, TheNullGroupNeitherWinsNorIsHidden) {
  EXPECT_EQ(
      by_country({{{}, "99"}, {"Peru", "10"}, {"Fiji", "1"}, {"Mali", "9"}}),
      "Revenue: 4 countries; apart from those with no country, the highest is Peru, with $10.00.");
}

TEST_F(Wording, ACutOffResultClaimsNoCountAndNoHighest) {
  EXPECT_EQ(by_country({{"Chad", "4"}, {"Peru", "9"}}, true), "Revenue: more than 2 countries.");
  EXPECT_THAT(notes(), ElementsAre(testing::HasSubstr("cut off after 2 rows")));
}

TEST_F(Wording, ATrendGivesItsEndAndFlagsAnUnfinishedBucket) {
  Table months{{"2024-01-01", "1"}, {"2024-02-01", "7"}, {"2024-03-01", "3"}, {"2024-04-01", "2"}};
  EXPECT_EQ(
      say({month(), number("n")}, months),
      "Revenue: 4 months, ending in April 2024 with 2; the highest is February 2024, with 7.");
  EXPECT_THAT(notes(), ElementsAre("April 2024 is not over yet."));
  months.back()[1] = "9";
  EXPECT_EQ(say({month(), number("n")}, months),
            "Revenue: 4 months, ending in April 2024 with 9, the highest.");
  months.pop_back();
  say({month(), number("n")}, months);
  EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(Wording, AComparisonGivesTheDirection) {
  const std::vector<Shown> columns{dollars("revenue"), dollars_as(Figure::baseline),
                                   dollars_as(Figure::difference), percent("g", Figure::growth)};
  EXPECT_EQ(say(columns, {{"12", "10", "2", "0.2"}}),
            "Revenue: $12.00 against $10.00, up $2.00 (20%).");
  EXPECT_EQ(say(columns, {{"5", "10", "-5", "-0.5"}}),
            "Revenue: $5.00 against $10.00, down $5.00 (50%).");
  EXPECT_EQ(say(columns, {{"5", "5", "0", "0"}}), "Revenue: $5.00 against $5.00, unchanged.");
  EXPECT_EQ(say(columns, {{"5", {}, {}, {}}}), "Revenue: $5.00 against none.");
}

TEST_F(Wording, AnUnfinishedPeriodIsFlaggedUnlessComparedToDate) {
  const calendar::Period march{2024y / March / 1, 2024y / April / 1};
  compare({2024y / April / 1, 2024y / May / 1}, march);
  EXPECT_THAT(notes(), ElementsAre(testing::HasSubstr("2024-04-30 is not over yet")));
  compare({2024y / April / 1, today + days(1)}, march);
  EXPECT_THAT(notes(), IsEmpty());
  compare({today, today + days(1)}, {today - days(1), today});
  EXPECT_THAT(notes(), ElementsAre(testing::HasSubstr("2024-04-10 is not over yet")));
}

TEST_F(Wording, AShareComesWithItsPart) {
  EXPECT_EQ(say({dollars("revenue"), percent("share", Figure::share)}, {{"5", "0.25"}}),
            "Revenue: 25% ($5.00).");
}

TEST_F(Wording, AnAverageSaysWhatItIsOver) {
  asked().figures = {{query::Summary{.of = query::Query{.keys = {{{query::Field{0}}}}}}}};
  EXPECT_THAT(notes(), ElementsAre("The average is over the sales that have rows."));
}

TEST_F(Wording, AListIsToldIfShort) {
  EXPECT_EQ(say({label("country")}, {{"Peru"}, {"Chad"}}), "Revenue: Peru and Chad.");
  EXPECT_EQ(say({label("first_name"), label("city")}, {{"Ann", {}}}),
            "Revenue: first name Ann and no city.");
  served.headline = "sales";
  asked().rows = 0;
  EXPECT_EQ(say({label("a"), label("b")}, Table(1200, {"x", "y"})), "Sales: 1,200 sales.");
  EXPECT_EQ(say({label("a")}, Table(6, {"x"})), "Sales: 6 sales, among them x, x and x.");
}

TEST_F(Wording, SqlWithNoQueryGetsNoClaimAboutItsRows) {
  served = {.headline = "who buys most?"};
  EXPECT_EQ(say({label("name"), number("n")}, {{"Ann", "1"}, {"Bo", "2"}}),
            "Who buys most? 2 rows, starting with name Ann and n 1.");
}

TEST_F(Wording, ThePopulationAndEveryNoteAreKeptOnce) {
  lens.entities[0].population = "Online sales\nonly";
  served.candidate.findings.notes = {"A note.", "A note."};
  EXPECT_THAT(notes(), ElementsAre("Scope of sales: Online sales only.", "A note."));

  served = {.inspection = std::make_shared<guard::Inspection>(
                guard::Inspection{.tables = {{"public", "sales"}}})};
  EXPECT_THAT(notes(), ElementsAre("Scope of sales: Online sales only."));
  served.inspection = std::make_shared<guard::Inspection>();
  EXPECT_THAT(notes(), IsEmpty());
}

}  // namespace
}  // namespace dst::answer
