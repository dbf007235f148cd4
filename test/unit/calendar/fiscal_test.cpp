// Periods in words, under a lens's own calendar.
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "base/strings.h"
#include "calendar/phrases/periods.h"
#include "support/retail_calendar.h"

namespace dst::calendar {
namespace {

using namespace std::chrono_literals;

constexpr Date midsummer = 2025y / 6 / 18;  // A Wednesday.

// Each reading as "first..last", with an open end left blank.
void expect_days(const Calendar& calendar,
                 const std::vector<std::pair<std::string, std::string>>& cases,
                 Date on = midsummer) {
  for (const auto& [words, days] : cases) {
    std::vector<std::string> readings;
    for (const Period& period : read_period(words, on, calendar)) {
      readings.push_back((period.from ? iso_date(*period.from) : "") + ".." +
                         (period.until ? iso_date(*period.until - std::chrono::days(1)) : ""));
    }
    EXPECT_EQ(join(readings, " or "), days) << words;
  }
}

TEST(FiscalPeriods, AYearIsNamedByItsEnd) {
  for (const char* words :
       {"FY2025", "fy25", "FY 25", "FY'25", "FY-2025", "fiscal 2025", "fiscal year 2025",
        "the fiscal year 2025", "the 2025 fiscal year", "financial year 2025", "FY2024/25",
        "FY24-25", "last fiscal year", "the last fiscal year", "the past fiscal year", "last FY"}) {
    expect_days({.fiscal_year_starts = 4}, {{words, "2024-04-01..2025-03-31"}});
  }
}

TEST(FiscalPeriods, OrByItsStart) {
  expect_days({.fiscal_year_starts = 4, .named_by_end = false},
              {{"FY2025", "2025-04-01..2026-03-31"},
               {"FY2024/25", "2024-04-01..2025-03-31"},
               {"Q4 FY24", "2025-01-01..2025-03-31"},
               {"last fiscal year", "2024-04-01..2025-03-31"}});
}

TEST(FiscalPeriods, AJanuaryStartIsTheCalendarYearByEitherName) {
  for (const bool by_end : {false, true}) {
    expect_days({.named_by_end = by_end, .bare_is_fiscal = true, .declares_fiscal_year = true},
                {{"FY2025", "2025-01-01..2025-12-31"},
                 {"Q1 2025", "2025-01-01..2025-03-31"},
                 {"FYTD", "2025-01-01..2025-06-18"},
                 {"FY2024/25", ""}});
  }
}

TEST(FiscalPeriods, QuartersHalvesAndMonths) {
  for (const char* words :
       {"Q1 FY25", "FY25 Q1", "Q1FY25", "FY2025Q1", "Q1 of fiscal year 2025", "fiscal Q1 2025",
        "the first fiscal quarter of 2025", "the first quarter of the fiscal year 2025",
        "fiscal quarter 1 of 2025", "Q1 last fiscal year", "fiscal Q1 last year"}) {
    expect_days({.fiscal_year_starts = 2}, {{words, "2024-02-01..2024-04-30"}});
  }
  expect_days({.fiscal_year_starts = 2}, {{"fiscal Q2", "2025-05-01..2025-07-31"},
                                          {"fiscal Q3", "2024-08-01..2024-10-31"},
                                          {"H1 FY25", "2024-02-01..2024-07-31"},
                                          {"fiscal H2", "2024-08-01..2025-01-31"},
                                          {"this fiscal quarter", "2025-05-01..2025-07-31"},
                                          {"next fiscal year", "2026-02-01..2027-01-31"},
                                          {"the last 3 fiscal quarters", "2024-08-01..2025-04-30"},
                                          {"2 fiscal years ago", "2023-02-01..2024-01-31"},
                                          {"the last quarter of FY25", "2024-11-01..2025-01-31"},
                                          {"January FY25", "2025-01-01..2025-01-31"},
                                          {"March of fiscal 2025", "2024-03-01..2024-03-31"},
                                          {"the last fiscal quarter of 2024", ""}});
}

TEST(FiscalPeriods, BoundsAndRanges) {
  expect_days({.fiscal_year_starts = 4},
              {{"since FY25", "2024-04-01.."},
               {"since the start of the fiscal year", "2025-04-01.."},
               {"FY2023-2025", "2022-04-01..2025-03-31"},
               {"from fiscal 2023 to 2024", "2022-04-01..2024-03-31 or 2022-04-01..2024-12-31"},
               {"from FY23 to FY24", "2022-04-01..2024-03-31"},
               {"from Q2 to Q4 FY25", "2024-07-01..2025-03-31"},
               {"from Q4 to Q1 FY25", "2024-01-01..2024-06-30"},
               {"from fiscal Q2 to Q3", "2024-07-01..2024-12-31"},
               {"since October in FY25", "2024-10-01..2025-03-31"}});
}

TEST(FiscalPeriods, ToDateAndLeapDays) {
  const Calendar march{.fiscal_year_starts = 3};
  expect_days(march,
              {{"FYTD", "2023-03-01..2024-02-29"},
               {"fiscal year to date", "2023-03-01..2024-02-29"},
               {"fiscal QTD", "2023-12-01..2024-02-29"},
               {"last fiscal year to date", "2022-03-01..2023-02-28"},
               {"FY23 YTD", "2022-03-01..2023-02-28"},
               {"this fiscal year", "2023-03-01..2024-02-29"},
               {"next fiscal quarter", "2024-03-01..2024-05-31"},
               {"29 February FY24", "2024-02-29..2024-02-29"},
               {"29 February FY25", ""}},
              2024y / 2 / 29);
  expect_days(march, {{"FYTD", "2024-03-01..2024-03-01"}}, 2024y / 3 / 1);
}

TEST(FiscalPeriods, BareWordsAreTheCalendarsByDefault) {
  expect_days({.fiscal_year_starts = 2}, {{"last quarter", "2025-01-01..2025-03-31"},
                                          {"last year", "2024-01-01..2024-12-31"},
                                          {"Q1 2025", "2025-01-01..2025-03-31"},
                                          {"YTD", "2025-01-01..2025-06-18"}});
}

TEST(FiscalPeriods, BareWordsMayBeFiscal) {
  expect_days({.fiscal_year_starts = 2, .bare_is_fiscal = true},
              {{"last quarter", "2025-02-01..2025-04-30"},
               {"last year", "2024-02-01..2025-01-31"},
               {"Q1", "2025-02-01..2025-04-30"},
               {"H2", "2024-08-01..2025-01-31"},
               {"Q1 last year", "2024-02-01..2024-04-30"},
               {"this quarter last year", "2024-05-01..2024-07-31"},
               {"YTD", "2025-02-01..2025-06-18"},
               {"QTD", "2025-05-01..2025-06-18"},
               {"YTD last year", "2024-02-01..2024-06-18"},
               {"Q1 2025", "2024-02-01..2024-04-30 or 2025-01-01..2025-03-31"},
               {"from Q1 to Q2 2025", "2024-02-01..2024-07-31 or 2025-01-01..2025-06-30"},
               {"January last year", "2025-01-01..2025-01-31 or 2024-01-01..2024-01-31"},
               {"2024", "2024-01-01..2024-12-31"},
               {"2024 YTD", "2024-01-01..2024-06-18"},
               {"March 2024", "2024-03-01..2024-03-31"},
               {"last calendar year", "2024-01-01..2024-12-31"},
               {"last calendar quarter", "2025-01-01..2025-03-31"},
               {"calendar Q1", "2025-01-01..2025-03-31"},
               {"Q1 of calendar year 2024", "2024-01-01..2024-03-31"},
               {"calendar year to date", "2025-01-01..2025-06-18"},
               {"more than a year ago", "..2024-06-17"}});
}

TEST(FiscalPeriods, AListSharesItsCalendar) {
  const auto reading = [](const std::string& words, std::size_t begin, std::size_t end) {
    for (const PeriodSpan& span :
         find_periods(text::tokenize(words), midsummer, {.fiscal_year_starts = 4})) {
      if (span.begin == begin && span.end == end) return describe(span.readings.at(0));
    }
    return std::string();
  };
  EXPECT_EQ(reading("Q1 and Q4 FY25", 0, 1), "from 2024-04-01 to 2024-06-30");
  EXPECT_EQ(reading("fiscal Q1 and Q2", 3, 4), "from 2024-07-01 to 2024-09-30");
  EXPECT_EQ(reading("FY25 vs the previous year", 2, 5), "from 2023-04-01 to 2024-03-31");
  EXPECT_EQ(reading("Q1 FY25 vs Q1 2024", 3, 5), "from 2024-01-01 to 2024-03-31");
}

TEST(FiscalPeriods, NoFiscalYearIsGuessed) {
  for (const char* words : {"FY2025", "fiscal 2025", "last fiscal year", "this fiscal quarter",
                            "FYTD", "fiscal Q1", "Q1 FY25", "Q1FY25", "last FY"}) {
    expect_days({}, {{words, ""}});
  }
  expect_days({.fiscal_year_starts = 4}, {{"last fiscal month", ""},
                                          {"week 5 of FY25", ""},
                                          {"calendar Q1 FY25", ""},
                                          {"more than 2 fiscal years ago", ""}});
}

TEST(FiscalPeriods, WeeksStartOnTheLenssDay) {
  const Calendar sundays{.week_starts = 7};
  expect_days(sundays, {{"this week", "2025-06-15..2025-06-21"},
                        {"the last 2 weeks", "2025-06-01..2025-06-14"},
                        {"WTD", "2025-06-15..2025-06-18"},
                        {"Sunday of last week", "2025-06-08..2025-06-08"},
                        {"last Sunday", "2025-06-15..2025-06-15"},
                        {"the week of 2024-02-29", "2024-02-25..2024-03-02"},
                        {"week 1 of 2025", "2024-12-29..2025-01-04"},
                        {"week 53 of 2025", "2025-12-28..2026-01-03"}});
  expect_days(sundays, {{"last week", "2025-06-08..2025-06-14"}}, 2025y / 6 / 15);
  expect_days({.week_starts = 6}, {{"this week", "2025-06-14..2025-06-20"}});
}

TEST(TabledPeriods, ComeFromTheTable) {
  expect_days(test::retail_calendar(), {{"FY2023", "2023-01-29..2024-02-03"},
                                        {"Q4 FY23", "2023-10-29..2024-02-03"},
                                        {"H2 FY23", "2023-07-30..2024-02-03"},
                                        {"the last quarter of FY23", "2023-10-29..2024-02-03"},
                                        {"the first 2 weeks of FY24", "2024-02-04..2024-02-17"},
                                        {"last fiscal year", "2024-02-04..2025-02-01"},
                                        {"this fiscal quarter", "2025-05-04..2025-08-02"},
                                        {"this fiscal quarter last year", "2024-05-05..2024-08-03"},
                                        {"the last 2 fiscal quarters", "2024-11-03..2025-05-03"},
                                        {"fiscal Q3", "2024-08-04..2024-11-02"},
                                        {"Q1 FY25", "2025-02-02..2025-05-03"},
                                        {"FYTD", "2025-02-02..2025-06-18"},
                                        {"last fiscal year to date", "2024-02-04..2024-06-19"},
                                        {"last year", "2024-01-01..2024-12-31"}});
  // The 53rd week has no counterpart.
  expect_days(test::retail_calendar(), {{"last fiscal year to date", "2022-01-30..2023-01-28"}},
              2024y / 2 / 2);
}

TEST(TabledPeriods, AYearOfWeeksIsNamedByTheNearestMonth) {
  Calendar weeks{.tabled_years = {true, {{2019y / 12 / 29, 2021y / 1 / 3, true}}}};
  for (const bool by_end : {false, true}) {
    weeks.named_by_end = by_end;
    expect_days(weeks, {{"FY2020", "2019-12-29..2021-01-02"}, {"FY2021", ""}, {"Q1 FY20", ""}});
  }
}

TEST(TabledPeriods, OneThatIsNotCoveredWholeIsNone) {
  for (const char* words : {"FY2021", "FY2025", "this fiscal year", "Q4 FY25", "next fiscal year",
                            "the last 4 fiscal years", "the first month of FY24"}) {
    expect_days(test::retail_calendar(), {{words, ""}});
  }
  expect_days(test::retail_calendar(), {{"fiscal Q4", ""}}, 2025y / 12 / 1);
  expect_days(test::retail_calendar(), {{"last fiscal year", ""}, {"FYTD", ""}}, 2026y / 3 / 1);

  Calendar with_gap = test::retail_calendar();
  with_gap.tabled_years.runs.erase(with_gap.tabled_years.runs.begin() + 2);
  expect_days(with_gap, {{"last fiscal year", ""}, {"FY2023", "2023-01-29..2024-02-03"}});
}

TEST(ReadPeriod, TakesAWholeTextOrNothing) {
  expect_days({}, {{"2024-01-01/2024-06-30", "2024-01-01..2024-06-30"},
                   {" 2024-02-29 / 2024-02-29 ", "2024-02-29..2024-02-29"},
                   {"in March 2024", "2024-03-01..2024-03-31"},
                   {"03/04/2025", "2025-04-03..2025-04-03 or 2025-03-04..2025-03-04"},
                   {"2024-06-30/2024-01-01", ""},
                   {"2023-02-29/2023-03-01", ""},
                   {"last month online", ""},
                   {"2023 and 2024", ""},
                   {"", ""}});
}

}  // namespace
}  // namespace dst::calendar
