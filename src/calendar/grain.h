// The parts that a time is cut into, and what each is called.
#pragma once

#include <array>
#include <cstddef>

namespace dst::calendar {

enum class Grain : std::size_t {
  none,
  // These give a `timestamp` on the lens's clock.
  millisecond,
  second,
  minute,
  hour,
  // These give the `date` of their first day.
  day,
  week,
  month,
  quarter,
  year,
  fiscal_quarter,
  fiscal_year,
  // These give a number.
  year_number,
  quarter_of_year,
  month_of_year,
  day_of_month,
  day_of_year,
  day_of_week,  // 1 (Monday) to 7
  hour_of_day,  // 0 to 23
  // The first of a calendar table's own grains; the others follow it. Each gives a `date`.
  tabled,
};

constexpr Grain tabled_grain(std::size_t index) {
  return Grain{static_cast<std::size_t>(Grain::tabled) + index};
}

constexpr bool is_sub_day(Grain grain) { return grain > Grain::none && grain < Grain::day; }

// A stretch of whole days.
constexpr bool is_days(Grain grain) {
  return (grain >= Grain::day && grain <= Grain::fiscal_year) || grain >= Grain::tabled;
}

constexpr bool is_date_part(Grain grain) {
  return grain >= Grain::year_number && grain < Grain::tabled;
}

constexpr bool needs_time_of_day(Grain grain) {
  return is_sub_day(grain) || grain == Grain::hour_of_day;
}

struct GrainNames {
  const char* key;   // After the colon of a field, and in a column's name.
  const char* noun;  // In a sentence.
  const char* sql;   // For date_trunc or date_part.
};

inline constexpr std::array grain_names{
    GrainNames{"none", "date", ""},
    GrainNames{"millisecond", "millisecond", "millisecond"},
    GrainNames{"second", "second", "second"},
    GrainNames{"minute", "minute", "minute"},
    GrainNames{"hour", "hour", "hour"},
    GrainNames{"day", "day", "day"},
    GrainNames{"week", "week", "week"},
    GrainNames{"month", "month", "month"},
    GrainNames{"quarter", "quarter", "quarter"},
    GrainNames{"year", "year", "year"},
    GrainNames{"fiscal_quarter", "fiscal quarter", "quarter"},
    GrainNames{"fiscal_year", "fiscal year", "year"},
    GrainNames{"year_number", "year", "year"},
    GrainNames{"quarter_of_year", "quarter", "quarter"},
    GrainNames{"month_of_year", "month", "month"},
    GrainNames{"day_of_month", "day", "day"},
    GrainNames{"day_of_year", "day", "doy"},
    GrainNames{"day_of_week", "weekday", "isodow"},
    GrainNames{"hour_of_day", "hour", "hour"},
    GrainNames{"period", "period", ""},
};

// Only the lens knows a tabled grain's own name: see lens/grains.h.
constexpr const GrainNames& names_of(Grain grain) {
  return grain_names.at(static_cast<std::size_t>(grain < Grain::tabled ? grain : Grain::tabled));
}

}  // namespace dst::calendar
