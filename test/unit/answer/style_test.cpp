#include "answer/style.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace dst::answer {
namespace {

using calendar::Grain;

std::string bucket(const std::string& cell, Grain bucket) {
  return display(cell, {.grain = bucket});
}

TEST(Style, BucketsAreNamed) {
  EXPECT_EQ(bucket("2024-12-01", Grain::month), "December 2024");
  EXPECT_EQ(bucket("2024-10-01", Grain::quarter), "Q4 2024");
  EXPECT_EQ(bucket("2024-01-01", Grain::year), "2024");
  EXPECT_EQ(bucket("7", Grain::day_of_week), "Sunday");
  EXPECT_EQ(bucket("12", Grain::month_of_year), "December");
  EXPECT_EQ(bucket("3", Grain::quarter_of_year), "Q3");
  EXPECT_EQ(bucket("9", Grain::hour_of_day), "09:00");
}

TEST(Style, ABucketOffTheCalendarIsShownAsItIs) {
  for (const char* cell : {"infinity", "0044-03-01 BC", "12024-01-01", "2024-13-01"}) {
    EXPECT_EQ(bucket(cell, Grain::month), cell);
  }
  EXPECT_EQ(bucket("0", Grain::day_of_week), "0");
}

TEST(Style, AStoredValueIsNotFormatted) {
  EXPECT_EQ(display("12345", {.type = Type::integer}), "12345");
  EXPECT_EQ(display("60.169857", {.type = Type::number}), "60.169857");
  EXPECT_EQ(display("88.1158833333333333", {.type = Type::number}), "88.12");
  EXPECT_EQ(display("2024-03-01T09:30:00", {.type = Type::timestamp}), "2024-03-01 09:30:00");
}

TEST(Style, MoneyCanDoWithoutItsSign) {
  Style euros{
      .role = Style::Role::figure, .format = lens::Metric::Format::currency, .currency = "EUR"};
  EXPECT_EQ(display("1200", euros), "€1,200.00");
  euros.currency_sign = false;
  EXPECT_EQ(display("1200", euros), "EUR 1,200.00");
}

TEST(Style, WithNoPlanKeysAndYearsAreNotFigures) {
  const std::vector<Style> styles = styles_of({{"buyer_id", "", Type::integer},
                                               {"year", "", Type::number},
                                               {"paid", "", Type::integer},
                                               {"revenue_last_year", "", Type::number},
                                               {"zip", "", Type::text}});
  EXPECT_THAT(columns_with(styles, Style::Role::figure), testing::ElementsAre(2, 3));
}

TEST(Style, FiguresTieByValueAndToTheLastDigit) {
  EXPECT_TRUE(same_figure("1.50", "1.5"));
  EXPECT_TRUE(same_figure("10.0", "10"));
  EXPECT_FALSE(same_figure("100", "10"));
  EXPECT_FALSE(same_figure("1.5e+10", "1.5e+1"));
  EXPECT_FALSE(same_figure("9007199254740993", "9007199254740992"));
  EXPECT_FALSE(same_figure({}, {}));
}

}  // namespace
}  // namespace dst::answer
