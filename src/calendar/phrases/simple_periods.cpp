// The ways to name one period. A new way is a new row of forms().
#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "base/error.h"
#include "calendar/phrases/fiscal_periods.h"
#include "calendar/phrases/period_phrase.h"
#include "calendar/phrases/relative_periods.h"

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
  if (names_fiscal(parts, setting)) return named_fiscal(parts, setting);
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
  if (parts.count < 1 || parts.count > 4) return std::nullopt;
  DateParts numbered = parts;
  numbered.quarter = parts.count;
  return named(numbered, setting);
}

Result fourth_quarter(const DateParts& parts, const Setting& setting) {
  DateParts fourth = parts;
  fourth.quarter = 4;
  return named(fourth, setting);
}

// As in ISO 8601: week 1 holds 4 January, and a week belongs to the year of its fourth day.
Result numbered_week(const DateParts& parts, const Setting& setting) {
  if (names_fiscal(parts, setting)) return std::nullopt;
  const int year = parts.year.value_or(year_of(setting.today));
  const Date fourth = std::chrono::year(year) / 1 / 4;
  const Result week = setting.calendar->find(Grain::week, fourth, parts.count.value_or(1) - 1);
  return week && week->from && year_of(*week->from + Days(3)) == year ? week : std::nullopt;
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

// "Last March" has ended and "next March" has not begun; "this March" is this year's.
Result which_month(const DateParts& parts, const Setting& setting) {
  int year = year_of(setting.today);
  if (parts.which == -1 && parts.month >= month_of(setting.today)) --year;
  if (parts.which == 1 && parts.month <= month_of(setting.today)) ++year;
  return in_year(year, parts, setting);
}

Date weekday_this_week(const DateParts& parts, const Setting& setting) {
  const Date first =
      setting.calendar->first_day(Grain::week, setting.today).value_or(setting.today);
  const std::chrono::weekday wanted = std::chrono::Monday + Days(parts.weekday.value_or(0));
  return first + (wanted - std::chrono::weekday(first));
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

Result through_today(const DateParts&, const Setting& setting) {
  return Period{std::nullopt, setting.today + Days(1)};
}

enum Trait : unsigned {
  fragment = 1U,
  relative = 2U,
  runs_to_date = 4U,
  length = 8U,     // Its unit only measures time, so it cannot be a fiscal one.
  of_years = 16U,  // Its unit is the year, and no other.
  of_quarters = 32U,
  recent = 64U,        // As a test of what has happened, it runs through today.
  plural = 128U,       // "rolling 3 month revenue" names a window, and no period.
  echoes_unit = 256U,  // Its last word is its unit again.
};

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

      {"the last <unit>", the_past_unit, relative | of_years | recent},
      {"the last <unit>", past_units, relative | recent},
      {"the? <which> full|complete|whole? <unit>", which_unit, relative},
      {"the <unit>", which_unit, relative | fragment},
      {"the <unit> before last", unit_before_last, relative},
      {"this <unit> last year", this_unit_last_year, relative},
      {"<which> <month>", which_month, relative},
      {"<which> <weekday>", which_weekday, relative},
      {"<weekday>", which_weekday, relative | fragment},
      {"<weekday> of? <which> week", weekday_of_which_week, relative},

      {"the|this? past <unit>", the_past_unit, relative | recent},
      {"the? last|past|trailing <count> -? <units>", past_units, relative | recent},
      {"the? last|past|previous|prior|preceding|trailing <count> -? full|complete|whole? <units>",
       past_units, relative},
      {"the? rolling <count> -? full|complete|whole? <units>", past_units, relative | plural},
      {"the? last|past|trailing <count> <units> ,|(? including|incl|through .? today )?",
       units_with_today, relative},
      {"the? last|past|trailing <count> <units> ,|(? up? to and including today )?",
       units_with_today, relative},
      {"the? last|past|trailing <count> <units> ,|(? excluding|excl|without .? today )?",
       past_units, relative},
      {"the? last|past|trailing <count> <units> ,|(? not including|counting today )?", past_units,
       relative},
      {"the? last|past|trailing <count> <units> ,? including the? this|current "
       "one|week|month|quarter|year",
       units_with_current, relative | echoes_unit},
      {"the? ttm|ltm", twelve_months, relative},
      {"the? trailing|rolling year", twelve_months, relative},
      {"the? next|coming <count> full|complete|whole? <units>", coming_units, relative},
      {"<count> <units> ago", units_ago, relative},
      {"a <unit> ago", units_ago, relative},
      {"more than <count> <units> ago", longer_ago, relative | length},
      {"more than a <unit> ago", longer_ago, relative | length},
      {"over <count> <units> ago", longer_ago, relative | length},
      {"over a <unit> ago", longer_ago, relative | length},
      {"at least <count> <units> ago", at_least_ago, relative | length},
      {"less|fewer than <count> <units> ago", less_long_ago, relative | length},
      {"less than a <unit> ago", less_long_ago, relative | length},

      {"the? <which>? <unit> -? to -? date", unit_to_date, relative | runs_to_date},
      {"<to_date>", unit_to_date, relative | runs_to_date},
      {"<year> <to_date>", unit_to_date, relative | runs_to_date | of_years},
      {"<year> <unit> -? to -? date", unit_to_date, relative | runs_to_date | of_years},
      {"<to_date> for|in? <year>", unit_to_date, relative | runs_to_date | of_years},
      {"<unit> -? to -? date for|in? <year>", unit_to_date, relative | runs_to_date | of_years},
      {"to|till date", through_today, runs_to_date},
      {"so|thus far", through_today, runs_to_date},

      {"<year>", named},
      {"the? calendar|full? year of? <year>", named},
      {"calendar|cy <year>", named},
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
      {"the? last|final <unit> <yyyy>", fourth_quarter, of_quarters},
      {"the? <nth_quarter> -? quarter|qtr", named},
      {"the? <nth_quarter> -? quarter|qtr of|in|,? <year>", named},
      {"the? <nth_quarter> -? quarter|qtr of the year <year>?", named},
      {"<unit> <count> of|in|,? <year>", numbered_quarter, of_quarters},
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
      {"<month> ~- <dd>", named},
      {"<month> .? the? <day> of|,? <year>", named},
      {"<weekday> ,? the? <day> of? <month> ,? <year>?", named_on_weekday},
      {"<weekday> ,? <month> <day> ,? <year>?", named_on_weekday},
      {"the <day> of <which> month", day_of_which_month, relative},
      {"the? <day>", named, fragment},
      {"the? <day> ,? <year>", named, fragment},
  };
  return table;
}

bool suits(const Form& form, const DateParts& parts, std::string_view last_word) {
  constexpr std::array unit_words{"day", "week", "month", "quarter", "half", "year"};
  if ((form.traits & plural) != 0 && !last_word.ends_with('s')) return false;
  if ((form.traits & echoes_unit) != 0 && last_word != "one" &&
      last_word != unit_words.at(static_cast<std::size_t>(parts.unit())))
    return false;
  if ((form.traits & length) != 0 && parts.basis == Basis::fiscal) return false;
  if ((form.traits & of_quarters) != 0 && parts.unit() != Unit::quarter) return false;
  return (form.traits & of_years) == 0 || parts.unit() == Unit::year;
}

bool is_fiscal(const Form& form, DateParts parts, const Setting& setting) {
  if ((form.traits & length) != 0) return false;
  if ((form.traits & of_quarters) != 0) parts.quarter = 1;
  if (!parts.unit_index || parts.quarter) return names_fiscal(parts, setting);
  const Grain grain = grain_to_date(parts, setting);
  return grain == Grain::fiscal_quarter || grain == Grain::fiscal_year;
}

Phrase make_phrase(const DateText& text, const Form& form, std::size_t begin,
                   const DateText::Match& match, const Setting& setting) {
  Setting other = setting;
  other.other_sense = true;
  const DateParts& parts = match.parts;
  const bool is_relative = (form.traits & relative) != 0;
  const bool in_a_year = parts.half || parts.quarter || parts.month || parts.day;
  const std::optional<int> short_year = text.short_year(begin, match.end);
  const bool counts_from_now =
      parts.year_kind == YearKind::from_now || parts.year_kind == YearKind::fiscal_from_now;
  return {
      .begin = begin,
      .end = match.end,
      .meaning =
          [&form, parts, short_year](const Setting& asked) {
            DateParts meant = parts;
            if (asked.short_year) meant = {.year = short_year, .month = parts.month};
            if (asked.other_year) meant.year = asked.other_year;
            return form.meaning(meant, asked);
          },
      .unit = finest_unit(parts),
      .count = parts.count.value_or(1),
      .fragment = (form.traits & fragment) != 0,
      .relative = is_relative,
      .yearless = in_a_year && !parts.year && !is_relative,
      .monthless = parts.day && !parts.month && !is_relative,
      .in_its_year = in_a_year && parts.year && text.word(parts.year_at - 1) == "in",
      .to_date = (form.traits & runs_to_date) != 0,
      .basis = parts.basis,
      .fiscal = is_fiscal(form, parts, setting),
      .or_calendar = !is_fiscal(form, parts, other),
      .year = counts_from_now ? std::nullopt : parts.year,
      .short_year = short_year.has_value(),
      .through_today = (form.traits & recent) != 0 ? since_units_ago(parts, setting) : std::nullopt,
  };
}

}  // namespace

PhrasesByBegin find_simple_phrases(const DateText& text, const Setting& setting) {
  PhrasesByBegin phrases(text.size() + 1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    check_interrupts();
    std::vector<Phrase>& here = phrases[at];
    for (const Form& form : forms()) {
      for (const DateText::Match& match : text.matches(form.pattern, at)) {
        if (suits(form, match.parts, text.word(match.end - 1)) &&
            std::ranges::find(here, match.end, &Phrase::end) == here.end()) {
          here.push_back(make_phrase(text, form, at, match, setting));
        }
      }
    }
  }
  return phrases;
}

}  // namespace dst::calendar
