#include "answer/output/chart.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "responses.h"

namespace dst::answer {
namespace {

using nlohmann::json;

json chart(const Response& response) {
  const auto drawn = chart_of(response);
  return drawn ? json::parse(drawn->line()) : json();
}

TEST(Chart, ABreakdownIsBarsInTheRowsOrder) {
  const json bars =
      chart(answered({label("country"), dollars("revenue")}, {{"PE", "9.5"}, {{}, {}}}));
  EXPECT_EQ(bars["mark"]["type"], "bar");
  EXPECT_EQ(bars["encoding"]["y"],
            json::parse(R"({"field":"country","type":"nominal","sort":null,"title":null})"));
  EXPECT_EQ(bars["encoding"]["x"]["title"], "revenue (USD)");
  EXPECT_EQ(bars["data"]["values"][0], json({{"country", "PE"}, {"revenue", 9.5}}));
  EXPECT_EQ(bars["data"]["values"][1], json({{"country", "(none)"}, {"revenue", nullptr}}));
}

TEST(Chart, NamesakesKeepABarEach) {
  const json bars = chart(answered({label("name"), number("n")}, {{"Ann", "2"}, {"Ann", "1"}}));
  EXPECT_EQ(bars["data"]["values"][1]["name"], "Ann (2)");
}

TEST(Chart, ATrendIsALineOnDatesThatNoTimeZoneMoves) {
  const json line = chart(answered({label("city"), month(), number("n")},
                                   {{"Oulu", "2024-01-01", "1"}, {"Oulu", "2024-02-01", "NaN"}}));
  EXPECT_EQ(line["mark"]["type"], "line");
  EXPECT_EQ(line["encoding"]["x"]["timeUnit"], "utcyearmonth");
  EXPECT_EQ(line["encoding"]["color"]["field"], "city");
  EXPECT_EQ(line["data"]["values"][1]["n"], nullptr);
}

TEST(Chart, TwoBreakdownsAreAHeatMapAndNeverStacked) {
  const json map =
      chart(answered({label("a"), label("b"), number("n")}, {{"x", "p", "1"}, {"x", "q", "2"}}));
  EXPECT_EQ(map["mark"]["type"], "rect");
  EXPECT_EQ(map["encoding"]["color"]["field"], "n");
}

TEST(Chart, AComparisonDrawsBothPeriods) {
  const json bars =
      chart(answered({label("a"), number("now"), number("then", query::Output::Role::baseline)},
                     {{"x", "1", "2"}, {"y", "3", "4"}}));
  EXPECT_EQ(bars["transform"][0]["fold"], json::parse(R"(["now", "then"])"));
  EXPECT_EQ(bars["data"]["values"][1]["then"], 4);
}

TEST(Chart, AFieldsNameIsNoPath) {
  const json bars = chart(answered({label("a.b[0]"), number("n")}, {{"x", "1"}, {"y", "2"}}));
  const std::string field = bars["encoding"]["y"]["field"];
  EXPECT_EQ(field, "a_b_0_");
  EXPECT_EQ(bars["data"]["values"][0][field], "x");
}

TEST(Chart, NoneWhereThereIsNoHonestPicture) {
  EXPECT_FALSE(chart_of(clarification()));
  EXPECT_FALSE(chart_of(answered({number("n")}, {{"1"}})));
  EXPECT_FALSE(chart_of(answered({label("a")}, {{"x"}, {"y"}})));
  EXPECT_FALSE(chart_of(answered({label("n"), number("n")}, {{"x", "1"}, {"y", "2"}})));
  EXPECT_FALSE(
      chart_of(answered({month(), number("n")}, {{"2024-01-01", "1"}, {"2024-01-01", "2"}})));

  Response many = answered({label("a"), number("n")}, {{"x", "1"}, {"y", "2"}});
  many.result->truncated = true;
  EXPECT_FALSE(chart_of(many));
  many.result->truncated = false;
  many.result->rows.resize(61, {"z", "3"});
  EXPECT_FALSE(chart_of(many));
}

}  // namespace
}  // namespace dst::answer
