#include "table/bounds.h"

#include <gtest/gtest.h>

#include <chrono>
#include <vector>

namespace dst::table {
namespace {

using calendar::Grain;
using query::Comparison;

Moment cut(Grain grain, Moment time) {
  if (grain == Grain::none) return time;
  return calendar::Calendar()
      .around(grain, std::chrono::floor<std::chrono::days>(time))
      .from.value();
}

bool passes(Moment left, Comparison op, Moment right) {
  if (left == right) return op != Comparison::less && op != Comparison::greater;
  return left < right ? op == Comparison::less || op == Comparison::at_most
                      : op == Comparison::greater || op == Comparison::at_least;
}

TEST(Bounds, HoldTheTimesThatPassAndNoOtherIfExact) {
  std::vector<Moment> moments;
  for (const int day : {-40, -1, 0, 1, 7, 31, 91}) {
    for (const long offset : {-1L, 0L, 1L, 3'600'000'000L}) {
      moments.push_back(calendar::make_date(2024, 1, 1).value() + std::chrono::days(day) +
                        std::chrono::microseconds(offset));
    }
  }
  for (const Grain grain :
       {Grain::none, Grain::day, Grain::week, Grain::month, Grain::quarter, Grain::year}) {
    for (const Comparison op : {Comparison::equal, Comparison::less, Comparison::at_most,
                                Comparison::greater, Comparison::at_least}) {
      for (const Moment limit : moments) {
        const auto [days, is_exact] = bound_of(grain, op, limit).value();
        EXPECT_TRUE(is_exact || grain == Grain::none);
        for (const Moment time : moments) {
          const bool is_inside =
              (!days.from || time >= *days.from) && (!days.until || time < *days.until);
          const bool is_wanted = passes(cut(grain, time), op, limit);
          ASSERT_TRUE(is_inside == is_wanted || (is_inside && !is_exact));
        }
      }
    }
  }
}

TEST(Bounds, AreExactAtTheEdgesOfADay) {
  const Moment midnight = calendar::make_date(2024, 1, 1).value();
  EXPECT_TRUE(bound_of(Grain::none, Comparison::at_least, midnight)->is_exact);
  EXPECT_TRUE(bound_of(Grain::none, Comparison::at_most, midnight - std::chrono::microseconds(1))
                  ->is_exact);
  EXPECT_FALSE(bound_of(Grain::none, Comparison::at_most, midnight)->is_exact);
}

TEST(Bounds, LeaveTheEndsOfTheCalendarAlone) {
  EXPECT_FALSE(bound_of(Grain::year, Comparison::less, calendar::make_date(9999, 12, 31).value()));
}

TEST(Bounds, AWeekLiesAcrossMonths) {
  EXPECT_EQ(cut_twice(Grain::month, Grain::year), Grain::year);
  EXPECT_EQ(cut_twice(Grain::week, Grain::day), Grain::week);
  EXPECT_FALSE(cut_twice(Grain::week, Grain::month));
  EXPECT_FALSE(cut_twice(Grain::year, Grain::week));
}

}  // namespace
}  // namespace dst::table
