// A 4-4-5 calendar whose years are named by their start. 2023 has 53 weeks.
#pragma once

#include <chrono>
#include <vector>

#include "calendar/calendar.h"

namespace dst::test {

// Its table runs from 30 January 2022 to 31 December 2025, which is a month short of a year's end.
inline calendar::Calendar retail_calendar() {
  using std::chrono::weeks;
  calendar::Calendar retail{.named_by_end = false,
                            .week_starts = 7,
                            .tabled_quarters = {.declared = true},
                            .tabled_years = {.declared = true}};
  calendar::Date start = std::chrono::year(2022) / 1 / 30;
  for (const int length : {52, 53, 52, 52}) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      const weeks until(quarter == 3 ? length : 13 * (quarter + 1));
      retail.tabled_quarters.runs.push_back({start + weeks(13 * quarter), start + until, true});
    }
    retail.tabled_years.runs.push_back({start, start + weeks(length), true});
    start += weeks(length);
  }
  for (calendar::Tabled* tabled : {&retail.tabled_quarters, &retail.tabled_years}) {
    tabled->runs.back().until = std::chrono::year(2026) / 1 / 1;
    tabled->runs.back().whole = false;
  }
  return retail;
}

}  // namespace dst::test
