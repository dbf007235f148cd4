#include "calendar/phrases/periods.h"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/strings.h"

namespace dst::calendar {
namespace {

using namespace std::chrono_literals;
using Cases = std::vector<std::pair<std::string, std::string>>;

constexpr Date today = 2025y / 11 / 14;  // A Friday.

std::optional<PeriodSpan> span_of(const std::string& text, std::size_t begin, std::size_t end,
                                  Date on = today) {
  std::optional<PeriodSpan> found;
  for (const PeriodSpan& span : find_periods(text::tokenize(text), on, {})) {
    if (span.begin != begin || span.end != end) continue;
    EXPECT_FALSE(found) << "two spans cover the same tokens of " << text;
    found = span;
  }
  return found;
}

// "first..last", with an open end left blank.
std::string shown(const std::optional<PeriodSpan>& span) {
  if (!span) return "no period";
  std::vector<std::string> readings;
  for (const Period& period : span->readings) {
    const std::string first = period.from ? iso_date(*period.from) : "";
    const std::string last = period.until ? iso_date(*period.until - std::chrono::days(1)) : "";
    readings.push_back(first == last ? first : first + ".." + last);
  }
  return readings.empty() ? "impossible" : join(readings, " or ");
}

std::string read(const std::string& text, Date on = today) {
  return shown(span_of(text, 0, text::tokenize(text).size(), on));
}

void expect_all(const Cases& cases) {
  for (const auto& [text, dates] : cases) EXPECT_EQ(read(text), dates) << text;
}

TEST(Periods, RelativeToToday) {
  expect_all({
      {"today", "2025-11-14"},
      {"yesterday", "2025-11-13"},
      {"the day before yesterday", "2025-11-12"},
      {"this week", "2025-11-10..2025-11-16"},
      {"last week", "2025-11-03..2025-11-09"},
      {"the current month", "2025-11-01..2025-11-30"},
      {"the last month", "2025-10-01..2025-10-31"},
      {"previous quarter", "2025-07-01..2025-09-30"},
      {"Last Year", "2024-01-01..2024-12-31"},
      {"next month", "2025-12-01..2025-12-31"},
      {"the year before last", "2023-01-01..2023-12-31"},
      {"this month last year", "2024-11-01..2024-11-30"},
      {"last March", "2025-03-01..2025-03-31"},
      {"last November", "2024-11-01..2024-11-30"},
      {"this December", "2025-12-01..2025-12-31"},
      {"last year in March", "2024-03-01..2024-03-31"},
      {"the 15th of last month", "2025-10-15"},
      {"last Monday", "2025-11-10"},
      {"last Friday", "2025-11-07"},
      {"next Friday", "2025-11-21"},
      {"Monday last week", "2025-11-03"},
      {"3 months ago", "2025-08-01..2025-08-31"},
      {"a week ago", "2025-11-03..2025-11-09"},
      {"more than 30 days ago", "..2025-10-14"},
      {"less than a week ago", "2025-11-08..2025-11-14"},
  });
}

TEST(Periods, LastUnitsAreWholeOnesBeforeTheCurrent) {
  expect_all({
      {"the last 30 days", "2025-10-15..2025-11-13"},
      {"past six months", "2025-05-01..2025-10-31"},
      {"trailing twelve months", "2024-11-01..2025-10-31"},
      {"previous 2 quarters", "2025-04-01..2025-09-30"},
      {"last two full years", "2023-01-01..2024-12-31"},
      {"the past month", "2025-10-01..2025-10-31"},
      {"next 7 days", "2025-11-15..2025-11-21"},
  });
}

TEST(Periods, AMonthBackFromThe31stIsStillTheMonthBefore) {
  EXPECT_EQ(read("last month", 2025y / 3 / 31), "2025-02-01..2025-02-28");
  EXPECT_EQ(read("last month to date", 2025y / 3 / 31), "2025-02-01..2025-02-28");
  EXPECT_EQ(read("last year", 2024y / 2 / 29), "2023-01-01..2023-12-31");
}

TEST(Periods, ToDateRunsThroughToday) {
  const Cases cases = {
      {"YTD", "2025-01-01..2025-11-14"},
      {"year-to-date", "2025-01-01..2025-11-14"},
      {"so far this year", "2025-01-01..2025-11-14"},
      {"so far in 2025", "2025-01-01..2025-11-14"},
      {"this month so far", "2025-11-01..2025-11-14"},
      {"2024 so far", "2024-01-01..2024-12-31"},
      {"QTD", "2025-10-01..2025-11-14"},
      {"2023 YTD", "2023-01-01..2023-11-14"},
      {"last year to date", "2024-01-01..2024-11-14"},
      {"from 2023 to date", "2023-01-01..2025-11-14"},
      {"to date", "..2025-11-14"},
  };
  expect_all(cases);
  for (const auto& [text, dates] : cases) {
    EXPECT_TRUE(span_of(text, 0, text::tokenize(text).size()).value_or(PeriodSpan{}).to_date)
        << text;
  }
}

TEST(Periods, NamedUnits) {
  for (const char* text : {"Q3 2023", "2023 Q3", "2023-Q3", "2023Q3", "Q3 '23", "q3 of 2023",
                           "the third quarter of 2023", "3rd quarter 2023", "quarter 3 of 2023"}) {
    EXPECT_EQ(read(text), "2023-07-01..2023-09-30") << text;
  }
  for (const char* text : {"March 2024", "Mar. 2024", "March of 2024", "March, 2024", "2024-03",
                           "03/2024", "March last year", "the month of March 2024"}) {
    EXPECT_EQ(read(text), "2024-03-01..2024-03-31") << text;
  }
  expect_all({
      {"2024", "2024-01-01..2024-12-31"},
      {"the year 2024", "2024-01-01..2024-12-31"},
      {"calendar year 2024", "2024-01-01..2024-12-31"},
      {"the 1990s", "1990-01-01..1999-12-31"},
      {"H2 2024", "2024-07-01..2024-12-31"},
      {"the first half of last year", "2024-01-01..2024-06-30"},
      {"Q1 last year", "2024-01-01..2024-03-31"},
      {"week 1 of 2025", "2024-12-30..2025-01-05"},
  });
}

TEST(Periods, WithNoYearTheLatestThatHasBegun) {
  expect_all({
      {"November", "2025-11-01..2025-11-30"},
      {"December", "2024-12-01..2024-12-31"},
      {"Q4", "2025-10-01..2025-12-31"},
      {"the 4th of December", "2024-12-04"},
      {"29 February", "2024-02-29"},
  });
  EXPECT_TRUE(span_of("May", 0, 1).value_or(PeriodSpan{}).yearless);
}

TEST(Periods, Days) {
  for (const char* text :
       {"2025-10-13", "2025/10/13", "13/10/2025", "10/13/2025", "13.10.2025", "13-10-2025",
        "13/10/25", "13 October 2025", "Oct 13th, 2025", "October the 13th 2025", "13-Oct-2025",
        "Oct-13-2025", "Monday, 13 October 2025", "the thirteenth of October 2025"}) {
    EXPECT_EQ(read(text), "2025-10-13") << text;
  }
  EXPECT_EQ(read("04/04/2025"), "2025-04-04");
}

TEST(Periods, PartsOfOthers) {
  expect_all({
      {"the first 6 months of 2024", "2024-01-01..2024-06-30"},
      {"the last quarter of 2023", "2023-10-01..2023-12-31"},
      {"last quarter 2023", "2023-10-01..2023-12-31"},
      {"the last day of February 2024", "2024-02-29"},
      {"the first week of March 2024", "2024-03-01..2024-03-07"},
      {"the week of 2025-03-05", "2025-03-03..2025-03-09"},
      {"the 12 months ending March 2024", "2023-04-01..2024-03-31"},
      {"the first 13 months of 2024", "impossible"},
  });
}

TEST(Periods, Bounds) {
  expect_all({
      {"since 2024", "2024-01-01.."},
      {"after 2024", "2025-01-01.."},
      {"before 2023", "..2022-12-31"},
      {"prior to March 2024", "..2024-02-29"},
      {"through 1 September", "..2025-09-01"},
      {"up to and including 2023", "..2023-12-31"},
      {"on or before 1 February 2021", "..2021-02-01"},
      {"on or after 2024-02-01", "2024-02-01.."},
      {"later than Q1 2024", "2024-04-01.."},
      {"2024 onwards", "2024-01-01.."},
      {"from 2024 on", "2024-01-01.."},
      {"2020 or earlier", "..2020-12-31"},
      {"after March in 2023", "2023-04-01..2023-12-31"},
      {"before March in 2023", "2023-01-01..2023-02-28"},
      {"2023 since March", "2023-03-01..2023-12-31"},
      {"since Monday", "2025-11-10.."},
      {"since the start of the year", "2025-01-01.."},
      {"by the end of 2023", "..2023-12-31"},
      {"until the start of March 2024", "..2024-02-29"},
  });
}

TEST(Periods, Ranges) {
  expect_all({
      {"between 2023-01-15 and 2023-03-31", "2023-01-15..2023-03-31"},
      {"from March to May 2024", "2024-03-01..2024-05-31"},
      {"from March 2024 until May", "2024-03-01..2024-05-31"},
      {"from November to February 2024", "2023-11-01..2024-02-29"},
      {"March through May", "2025-03-01..2025-05-31"},
      {"2022-2024", "2022-01-01..2024-12-31"},
      {"2022 to 2024 inclusive", "2022-01-01..2024-12-31"},
      {"Q1–Q3 2023", "2023-01-01..2023-09-30"},
      {"March 1-15, 2024", "2024-03-01..2024-03-15"},
      {"March 1 to 15", "2025-03-01..2025-03-15"},
      {"between 1 and 15 March 2024", "2024-03-01..2024-03-15"},
      {"from 1 to 29 February 2024", "2024-02-01..2024-02-29"},
      {"from February 29 to March 3, 2020", "2020-02-29..2020-03-03"},
      {"between the start of the year and today", "2025-01-01..2025-11-14"},
      {"after 2021 but before 2024", "2022-01-01..2023-12-31"},
      {"from 2024 to now", "2024-01-01..2025-11-14"},
      {"from 01/03/2025 to 31/03/2025", "2025-03-01..2025-03-31"},
  });
}

TEST(Periods, AListSharesItsYear) {
  EXPECT_EQ(shown(span_of("January, March and April 2023", 0, 1)), "2023-01-01..2023-01-31");
  EXPECT_EQ(shown(span_of("Q1 vs Q2 2023", 0, 1)), "2023-01-01..2023-03-31");
  EXPECT_EQ(shown(span_of("March 2023 or April", 3, 4)), "2023-04-01..2023-04-30");
  EXPECT_EQ(shown(span_of("March vs March 2023", 0, 1)), "2025-03-01..2025-03-31");
}

TEST(Periods, PreviousCountsBackFromAnEarlierPeriod) {
  EXPECT_EQ(shown(span_of("last 7 days vs previous 7 days", 4, 7)), "2025-10-31..2025-11-06");
  EXPECT_EQ(shown(span_of("April 2025 sales vs the prior month", 4, 7)), "2025-03-01..2025-03-31");
  EXPECT_EQ(shown(span_of("joined in 2020, paid in the previous year", 6, 9)),
            "2024-01-01..2024-12-31");
  EXPECT_EQ(shown(span_of("April 2025 vs last month", 3, 5)), "2025-10-01..2025-10-31");
}

TEST(Periods, WhatCouldMeanTwoThingsHasTwoReadings) {
  expect_all({
      {"03/04/2025", "2025-04-03 or 2025-03-04"},
      {"since 03/04/2025", "2025-04-03.. or 2025-03-04.."},
      {"the past year", "2024-01-01..2024-12-31 or 2024-11-01..2025-10-31"},
      {"from 2023", "2023-01-01..2023-12-31 or 2023-01-01.."},
      {"October to December", "2025-10-01..2025-12-31 or 2024-10-01..2024-12-31"},
  });
}

TEST(Periods, WhatCannotBeHasNoReading) {
  for (const char* text :
       {"31 February 2024", "2023-02-29", "Friday 13 October 2025", "2024-13", "2024-25",
        "2023/2024", "13/13/2025", "from 2024 to 2022", "last 0 days", "last 9999 years",
        "from 20 March to 10 March 2024", "week 53 of 2025"}) {
    EXPECT_EQ(read(text), "impossible") << text;
  }
}

TEST(Periods, OtherWordsAreNotPeriods) {
  for (const char* text : {"1899", "2101", "2,024", "fiscal 2024", "FY2024", "summer 2024",
                           "Monday", "15", "last months", "the year", "2024 to 2023",
                           "2023 and 2024", "5 to 10", "in 2024", "\"March\"", "24 hours"}) {
    EXPECT_EQ(read(text), "no period") << text;
  }
  EXPECT_EQ(shown(span_of("top 5 March 2024", 1, 4)), "no period");
  EXPECT_EQ(shown(span_of("may I see", 0, 1)), "no period");
}

TEST(Periods, OverlapsAreKept) {
  EXPECT_EQ(shown(span_of("from March to May 2024", 3, 5)), "2024-05-01..2024-05-31");
  EXPECT_EQ(shown(span_of("from March to May 2024", 4, 5)), "2024-01-01..2024-12-31");
}

TEST(Periods, ADescriptionReadsBack) {
  std::mt19937 random(7);
  for (int i = 0; i < 200; ++i) {
    const Date from = Date(1850y / 1 / 1) + std::chrono::days(random() % 100'000);
    Period period{from, from + std::chrono::days(1 + random() % 3 * (random() % 400))};
    if (i % 4 == 0) period.from.reset();
    if (i % 4 == 1) period.until.reset();
    const std::string text = describe(period);
    const auto span = span_of(text, text.starts_with("on ") ? 1 : 0, text::tokenize(text).size());
    EXPECT_EQ(span.value_or(PeriodSpan{}).readings, std::vector{period}) << text;
  }
}

PeriodSpan whole(const std::string& text) {
  return span_of(text, 0, text::tokenize(text).size()).value_or(PeriodSpan{});
}

std::string through_today(const std::string& text) {
  const std::optional<Period> period = whole(text).through_today;
  return period ? shown(PeriodSpan{.readings = {*period}}) : "none";
}

// Of the span that ends the text, and takes in its last `count` tokens.
std::string ending(const std::string& text, std::size_t count) {
  const std::size_t size = text::tokenize(text).size();
  return shown(span_of(text, size - count, size));
}

TEST(Periods, RecentOnesAlsoRunThroughToday) {
  EXPECT_EQ(through_today("the last 6 months"), "2025-05-14..2025-11-14");
  EXPECT_EQ(through_today("past 10 days"), "2025-11-04..2025-11-14");
  EXPECT_EQ(through_today("last two quarters"), "2025-05-14..2025-11-14");
  EXPECT_EQ(through_today("the past week"), "2025-11-07..2025-11-14");
  EXPECT_EQ(through_today("the last month"), "2025-10-14..2025-11-14");
  EXPECT_EQ(through_today("the past year"), "2024-11-14..2025-11-14");
  for (const char* text : {"last month", "last year", "the last 3 full months", "next 3 months",
                           "before the last 3 months", "the last 3 days of May",
                           "the last 3 days excluding today", "the previous 3 days"}) {
    EXPECT_FALSE(whole(text).readings.empty()) << text;
    EXPECT_EQ(through_today(text), "none") << text;
  }
}

TEST(Periods, HoursEndNowAndAreNoDays) {
  EXPECT_EQ(whole("the last 36 hours").until_now, 36h);
  EXPECT_EQ(whole("past fifteen minutes").until_now, 15min);
  EXPECT_EQ(whole("the last hour").until_now, 1h);
  EXPECT_EQ(whole("last 2 days").until_now, 0s);
  EXPECT_EQ(read("the last 36 hours"), "2025-11-14");
  EXPECT_EQ(read("before the last 36 hours"), "no period");
  EXPECT_EQ(read("the last 0 hours"), "no period");
  EXPECT_EQ(shown(span_of("the last hour of yesterday", 0, 3)), "no period");
  EXPECT_TRUE(read_period("in the last 36 hours", today, {}).empty());
}

TEST(Periods, WithOrWithoutTheCurrentUnit) {
  expect_all({
      {"the last 5 days including today", "2025-11-10..2025-11-14"},
      {"past 5 days (incl. today)", "2025-11-10..2025-11-14"},
      {"last 5 days, not including today", "2025-11-09..2025-11-13"},
      {"last 2 months including today", "2025-09-15..2025-11-14 or 2025-10-01..2025-11-14"},
      {"last 2 months including this month", "2025-10-01..2025-11-30"},
      {"last 2 months including this year", "no period"},
      {"next 2 weeks", "2025-11-17..2025-11-30"},
  });
}

TEST(Periods, TwoDigitsAfterAMonthMayBeItsYear) {
  expect_all({
      {"Feb 23", "2025-02-23 or 2023-02-01..2023-02-28"},
      {"Feb-23", "2025-02-23 or 2023-02-01..2023-02-28"},
      {"since Feb 23", "2025-02-23.. or 2023-02-01.."},
      {"from Feb 23 to Apr 24", "2025-02-23..2025-04-24 or 2023-02-01..2024-04-30"},
      {"from Feb 23 to Apr 2", "2025-02-23..2025-04-02"},
      {"Feb '23", "2023-02-01..2023-02-28"},
      {"Feb 23rd", "2025-02-23"},
      {"Feb 12", "2025-02-12"},
      {"February 23", "2025-02-23"},
      {"Feb 23, 2024", "2024-02-23"},
  });
  EXPECT_EQ(ending("on Feb 23", 2), "2025-02-23");
  EXPECT_EQ(ending("in February 12", 2), "2025-02-12 or 2012-02-01..2012-02-29");
}

TEST(Periods, WordsThatCutBucketsAreNone) {
  EXPECT_EQ(ending("by week starting Monday", 2), "no period");
  EXPECT_EQ(ending("weeks beginning on Monday", 3), "no period");
  EXPECT_EQ(ending("by week ending Monday", 3), "no period");
  EXPECT_EQ(ending("by year starting April", 2), "no period");
  EXPECT_EQ(read("rolling 3 month"), "no period");
  EXPECT_EQ(ending("by day starting Monday", 2), "2025-11-10..");
  EXPECT_EQ(ending("by week starting April", 2), "2025-04-01..");
  EXPECT_EQ(read("the week starting Monday"), "2025-11-10..2025-11-16");
}

TEST(Periods, AYearInAListTakesThePartBeforeIt) {
  EXPECT_EQ(ending("June 2022 and 2023", 1), "2023-06-01..2023-06-30");
  EXPECT_EQ(ending("Q1 2021, 2022 or 2023", 1), "2023-01-01..2023-03-31");
  EXPECT_EQ(ending("2022 and 2023", 1), "2023-01-01..2023-12-31");
  EXPECT_EQ(ending("last month and 2023", 1), "2023-01-01..2023-12-31");
  EXPECT_EQ(read("between June 2022 and 2023"), "2022-06-01..2023-12-31");
}

}  // namespace
}  // namespace dst::calendar
