// The parts that a time is cut into, and what each is called.
#pragma once

#include <array>
#include <cstddef>

namespace dst::plan {

enum class Bucket {
  none,
  // These give the `date` of their first day.
  day,
  week,
  month,
  quarter,
  year,
  // These recur, and give a number.
  weekday,  // 1 (Monday) to 7
  hour,     // 0 to 23
  month_of_year,
  quarter_of_year,
};

constexpr bool is_calendar(Bucket bucket) {
  return bucket >= Bucket::day && bucket <= Bucket::year;
}

constexpr bool recurs(Bucket bucket) { return bucket > Bucket::year; }

struct BucketNames {
  const char* key;      // In a Plan's JSON, a column's name and the grammar.
  const char* noun;     // In a sentence.
  const char* reading;  // In a reading, which must say which bucket it is.
};

inline constexpr std::array bucket_names{
    BucketNames{"none", "date", "date"},
    BucketNames{"day", "day", "day"},
    BucketNames{"week", "week", "week"},
    BucketNames{"month", "month", "month"},
    BucketNames{"quarter", "quarter", "quarter"},
    BucketNames{"year", "year", "year"},
    BucketNames{"weekday", "weekday", "day of week"},
    BucketNames{"hour", "hour", "hour of day"},
    BucketNames{"month_of_year", "month", "month of year"},
    BucketNames{"quarter_of_year", "quarter", "quarter of year"},
};

constexpr const BucketNames& names_of(Bucket bucket) {
  return bucket_names.at(static_cast<std::size_t>(bucket));
}

}  // namespace dst::plan
