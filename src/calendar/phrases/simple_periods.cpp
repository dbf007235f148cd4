// The ways to name one period. A new way is a new row of forms().
#include <algorithm>
#include <utility>

#include "base/error.h"
#include "calendar/phrases/period_phrase.h"

namespace dst::calendar {
namespace {

using Days = std::chrono::days;
using Result = std::optional<Period>;

Unit finest_unit(const DateParts& parts) {
  if (parts.unit_index) return parts.unit();
  if (parts.day || parts.weekday) return Unit::day;
  if (parts.month) return Unit::month;
  if (parts.quarter) return Unit::quarter;
  if (parts.half) return Unit::half;
  return parts.year ? Unit::year : Unit::day;
}

Result in_year(int year, const DateParts& parts, const Setting& setting) {
  int month = parts.month.value_or(parts.day ? setting.month.value_or(0) : 1);
  if (parts.quarter) month = *parts.quarter * 3 - 2;
  if (parts.half) month = *parts.half * 6 - 5;
  const std::optional<Date> first = make_date(year, month, parts.day.value_or(1));
  return first ? Result(unit_around(finest_unit(parts), *first)) : std::nullopt;
}

// With no year, the latest that has begun.
Result named(const DateParts& parts, const Setting& setting) {
  if (const auto year = parts.year ? parts.year : setting.year)
    return in_year(*year, parts, setting);
  constexpr int most_years_between_leap_days = 8;
  for (int back = 0; back <= most_years_between_leap_days; ++back) {
    const Result period = in_year(year_of(setting.today) - back, parts, setting);
    if (period && period->from <= setting.today) return period;
  }
  return std::nullopt;
}

Result day_and_month_either_way(const DateParts& parts, const Setting& setting) {
  DateParts ordered = parts;
  if (setting.month_first) std::swap(ordered.day, ordered.month);
  return named(ordered, setting);
}

Result named_on_weekday(const DateParts& parts, const Setting& setting) {
  const Result day = named(parts, setting);
  const bool agrees =
      day && day->from &&
      day->from == start_of(Unit::week, *day->from) + Days(parts.weekday.value_or(0));
  return agrees ? day : std::nullopt;
}

Result day_of_which_month(const DateParts& parts, const Setting& setting) {
  const Date then = shifted(setting.today, Unit::month, parts.which.value_or(0));
  return named({.year = year_of(then), .month = month_of(then), .day = parts.day}, setting);
}

Result numbered_quarter(const DateParts& parts, const Setting& setting) {
  if (parts.count > 4) return std::nullopt;
  return named({.year = parts.year, .quarter = parts.count}, setting);
}

Result fourth_quarter(const DateParts& parts, const Setting& setting) {
  return named({.year = parts.year, .quarter = 4}, setting);
}

// ISO 8601: week 1 holds 4 January, and a week belongs to the year of its Thursday.
Result numbered_week(const DateParts& parts, const Setting& setting) {
  const int year = parts.year.value_or(year_of(setting.today));
  const Date fourth = std::chrono::year(year) / 1 / 4;
  const Date monday =
      shifted(start_of(Unit::week, fourth), Unit::week, parts.count.value_or(1) - 1);
  return year_of(monday + Days(3)) == year ? Result(unit_around(Unit::week, monday)) : std::nullopt;
}

Result decade(const DateParts& parts, const Setting&) {
  const int year = parts.year.value_or(0);
  return Period{make_date(year, 1, 1), make_date(year + 10, 1, 1)};
}

Result unreadable(const DateParts&, const Setting&) { return std::nullopt; }

template <int offset>
Result day_from_today(const DateParts&, const Setting& setting) {
  return unit_around(Unit::day, setting.today + Days(offset));
}

Result which_unit(const DateParts& parts, const Setting& setting) {
  return unit_around(parts.unit(), shifted(setting.today, parts.unit(), parts.which.value_or(0)));
}

Result unit_before_last(const DateParts& parts, const Setting& setting) {
  return unit_around(parts.unit(), shifted(setting.today, parts.unit(), -2));
}

Result this_unit_last_year(const DateParts& parts, const Setting& setting) {
  return unit_around(parts.unit(), shifted(setting.today, Unit::year, -1));
}

// "Last March" has ended and "next March" has not begun; "this March" is this year's.
Result which_month(const DateParts& parts, const Setting& setting) {
  int year = year_of(setting.today);
  if (parts.which == -1 && parts.month >= month_of(setting.today)) --year;
  if (parts.which == 1 && parts.month <= month_of(setting.today)) ++year;
  return in_year(year, parts, setting);
}

Date weekday_this_week(const DateParts& parts, const Setting& setting) {
  return start_of(Unit::week, setting.today) + Days(parts.weekday.value_or(0));
}

// With no "last", "this" or "next", the latest that has begun.
Result which_weekday(const DateParts& parts, const Setting& setting) {
  Date day = weekday_this_week(parts, setting);
  if (parts.which == -1 ? day >= setting.today : !parts.which && day > setting.today)
    day -= Days(7);
  if (parts.which == 1 && day <= setting.today) day += Days(7);
  return unit_around(Unit::day, day);
}

Result weekday_of_which_week(const DateParts& parts, const Setting& setting) {
  const Date day = weekday_this_week(parts, setting);
  return unit_around(Unit::day, shifted(day, Unit::week, parts.which.value_or(0)));
}

Result whole_units_before(Unit unit, int count, Date today) {
  const Date current = start_of(unit, today);
  return Period{shifted(current, unit, -count), current};
}

Result past_units(const DateParts& parts, const Setting& setting) {
  return whole_units_before(parts.unit(), parts.count.value_or(1), setting.today);
}

Result twelve_months(const DateParts&, const Setting& setting) {
  return whole_units_before(Unit::month, 12, setting.today);
}

// "The past year" is the previous calendar year to some, and the last twelve months to others.
Result the_past_unit(const DateParts& parts, const Setting& setting) {
  const bool rolling = parts.unit() == Unit::year && setting.other_sense;
  return rolling ? twelve_months(parts, setting) : past_units(parts, setting);
}

Result the_last_year(const DateParts&, const Setting& setting) {
  return the_past_unit({.unit_index = static_cast<int>(Unit::year)}, setting);
}

Result coming_units(const DateParts& parts, const Setting& setting) {
  const Date next = shifted(start_of(parts.unit(), setting.today), parts.unit(), 1);
  return Period{next, shifted(next, parts.unit(), parts.count.value_or(1))};
}

Date day_ago(const DateParts& parts, const Setting& setting) {
  return shifted(setting.today, parts.unit(), -parts.count.value_or(1));
}

Result units_ago(const DateParts& parts, const Setting& setting) {
  return unit_around(parts.unit(), day_ago(parts, setting));
}

Result longer_ago(const DateParts& parts, const Setting& setting) {
  return Period{std::nullopt, day_ago(parts, setting)};
}

Result at_least_ago(const DateParts& parts, const Setting& setting) {
  return Period{std::nullopt, day_ago(parts, setting) + Days(1)};
}

Result less_long_ago(const DateParts& parts, const Setting& setting) {
  return Period{day_ago(parts, setting) + Days(1), setting.today + Days(1)};
}

// "Last year to date" runs to the same day of last year, and so does "2023 YTD" in its year.
Result unit_to_date(const DateParts& parts, const Setting& setting) {
  Date last = shifted(setting.today, parts.unit(), parts.which.value_or(0));
  if (parts.year) last = shifted(last, Unit::year, *parts.year - year_of(last));
  return Period{start_of(parts.unit(), last), last + Days(1)};
}

template <Unit unit>
Result to_date(const DateParts& parts, const Setting& setting) {
  DateParts with_unit = parts;
  with_unit.unit_index = static_cast<int>(unit);
  return unit_to_date(with_unit, setting);
}

Result through_today(const DateParts&, const Setting& setting) {
  return Period{std::nullopt, setting.today + Days(1)};
}

enum Trait : unsigned { fragment = 1U, relative = 2U, runs_to_date = 4U };

struct Form {
  DatePattern pattern;
  Result (*meaning)(const DateParts&, const Setting&);
  unsigned traits = 0;
};

// Where two rows match the same tokens, the first one counts.
const std::vector<Form>& forms() {
  static const std::vector<Form> table = {
      {"today", day_from_today<0>, relative},
      {"yesterday", day_from_today<-1>, relative},
      {"tomorrow", day_from_today<1>, relative},
      {"the? day before yesterday", day_from_today<-2>, relative},
      {"the? now|present", day_from_today<0>, relative | fragment},

      {"the last year", the_last_year, relative},
      {"the? <which> calendar|full|complete|whole? <unit>", which_unit, relative},
      {"the <unit>", which_unit, relative | fragment},
      {"the <unit> before last", unit_before_last, relative},
      {"this <unit> last year", this_unit_last_year, relative},
      {"<which> <month>", which_month, relative},
      {"<which> <weekday>", which_weekday, relative},
      {"<weekday>", which_weekday, relative | fragment},
      {"<weekday> of? <which> week", weekday_of_which_week, relative},

      {"the|this? past <unit>", the_past_unit, relative},
      {"the? last|past|previous|prior|preceding|trailing|rolling <count> -? "
       "calendar|full|complete|whole? <units>",
       past_units, relative},
      {"the? ttm|ltm", twelve_months, relative},
      {"the? trailing|rolling year", twelve_months, relative},
      {"the? next|coming <count> calendar|full|complete|whole? <units>", coming_units, relative},
      {"<count> <units> ago", units_ago, relative},
      {"a <unit> ago", units_ago, relative},
      {"more than <count> <units> ago", longer_ago, relative},
      {"more than a <unit> ago", longer_ago, relative},
      {"over <count> <units> ago", longer_ago, relative},
      {"over a <unit> ago", longer_ago, relative},
      {"at least <count> <units> ago", at_least_ago, relative},
      {"less|fewer than <count> <units> ago", less_long_ago, relative},
      {"less than a <unit> ago", less_long_ago, relative},

      {"the? <which>? <unit> -? to -? date", unit_to_date, relative | runs_to_date},
      {"<year>? ytd", to_date<Unit::year>, relative | runs_to_date},
      {"<year> year -? to -? date", to_date<Unit::year>, relative | runs_to_date},
      {"ytd for|in? <year>", to_date<Unit::year>, relative | runs_to_date},
      {"year -? to -? date for|in? <year>", to_date<Unit::year>, relative | runs_to_date},
      {"qtd", to_date<Unit::quarter>, relative | runs_to_date},
      {"mtd", to_date<Unit::month>, relative | runs_to_date},
      {"wtd", to_date<Unit::week>, relative | runs_to_date},
      {"to|till date", through_today, runs_to_date},
      {"so|thus far", through_today, runs_to_date},

      {"<year>", named},
      {"the? calendar|full? year of? <year>", named},
      {"calendar|cy <year>", named},
      {"the? <year> calendar year", named},
      {"the? <decade>", decade},
      {"<yyyy> ~/ <yyyy>", unreadable},  // A season or a fiscal year.

      {"<half>", named},
      {"<half> of|in|,|-|/? <year>", named},
      {"<year> -|/? <half>", named},
      {"the? <nth_half> half of|in|,? <year>", named},
      {"the? <nth_half> half of the year <year>?", named},
      {"the? <nth_half> half", named, fragment},

      {"<quarter>", named},
      {"<quarter> of|in|,|-|/? <year>", named},
      {"<year> -|/|in? <quarter>", named},
      {"<year_prefix> <quarter_suffix>", named},
      {"the? last|final quarter|qtr <yyyy>", fourth_quarter},
      {"the? <nth_quarter> -? quarter|qtr", named},
      {"the? <nth_quarter> -? quarter|qtr of|in|,? <year>", named},
      {"the? <nth_quarter> -? quarter|qtr of the year <year>?", named},
      {"quarter <count> of|in|,? <year>", numbered_quarter},
      {"week <count> of|in|,? <year>", numbered_week},

      {"<month>", named},
      {"<month> .? of|in|,|-|/? <year>", named},
      {"<year> ~-|/? <month>", named},
      {"<year> in <month>", named},
      {"the? month of <month>", named},
      {"the? month of <month> of|in|,? <year>", named},
      {"<yyyy> ~-|/ <mm>", named},
      {"<mm> ~-|/ <year>", named},

      {"<yyyy> ~- <mm> ~- <dd>", named},
      {"<yyyy> ~/ <mm> ~/ <dd>", named},
      {"<yyyy> ~. <mm> ~. <dd>", named},
      {"<dd> ~/ <mm> ~/ <yyyy>", day_and_month_either_way},
      {"<dd> ~- <mm> ~- <yyyy>", day_and_month_either_way},
      {"<dd> ~. <mm> ~. <yyyy>", day_and_month_either_way},
      {"<dd> ~/ <mm> ~/ <yy>", day_and_month_either_way},
      {"<dd> ~-|/ <month> ~-|/ <yyyy>", named},
      {"<dd> ~-|/ <month> ~-|/ <yy>", named},
      {"<month> ~-|/ <dd> ~-|/ <yyyy>", named},
      {"<yyyy> ~-|/ <month> ~-|/ <dd>", named},
      {"the? <day> of|.? <month>", named},
      {"the? <day> of|.? <month> .? of|,? <year>", named},
      {"<month> .? the? <day>", named},
      {"<month> .? the? <day> of|,? <year>", named},
      {"<weekday> ,? the? <day> of? <month> ,? <year>?", named_on_weekday},
      {"<weekday> ,? <month> <day> ,? <year>?", named_on_weekday},
      {"the <day> of <which> month", day_of_which_month, relative},
      {"the? <day>", named, fragment},
      {"the? <day> ,? <year>", named, fragment},
  };
  return table;
}

// "... in 2023" or "... in last year"
bool is_joined_by_in(const DateText& text, std::size_t end) {
  return text.word(end - (text.word(end - 1) == "year" ? 3 : 2)) == "in";
}

Phrase make_phrase(const DateText& text, const Form& form, std::size_t begin,
                   const DateText::Match& match) {
  const DateParts& parts = match.parts;
  const bool is_relative = (form.traits & relative) != 0;
  const bool in_a_year = parts.half || parts.quarter || parts.month || parts.day;
  return {
      .begin = begin,
      .end = match.end,
      .meaning = [&form, parts](const Setting& setting) { return form.meaning(parts, setting); },
      .unit = finest_unit(parts),
      .count = parts.count.value_or(1),
      .fragment = (form.traits & fragment) != 0,
      .relative = is_relative,
      .yearless = in_a_year && !parts.year && !is_relative,
      .monthless = parts.day && !parts.month && !is_relative,
      .in_its_year = in_a_year && parts.year && is_joined_by_in(text, match.end),
      .to_date = (form.traits & runs_to_date) != 0,
  };
}

}  // namespace

PhrasesByBegin find_simple_phrases(const DateText& text) {
  PhrasesByBegin phrases(text.size() + 1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    check_interrupts();
    std::vector<Phrase>& here = phrases[at];
    for (const Form& form : forms()) {
      for (const DateText::Match& match : text.matches(form.pattern, at)) {
        if (std::ranges::find(here, match.end, &Phrase::end) == here.end()) {
          here.push_back(make_phrase(text, form, at, match));
        }
      }
    }
  }
  return phrases;
}

}  // namespace dst::calendar
