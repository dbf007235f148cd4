#include "calendar/phrases/period_grammar.h"

#include <algorithm>

namespace dst::calendar {
namespace {

using Days = std::chrono::days;
using Result = std::optional<Period>;

// Fiscal units are counted only from the edge of one. A table does not say what its months are.
Result units_starting(Date from, Date, const DateParts& parts, const Setting& setting) {
  const int count = parts.count.value_or(1);
  if (parts.basis != Basis::fiscal) return Period{from, shifted(from, parts.unit(), count)};
  const Result units = setting.calendar->find_all(fiscal_grain(parts.unit()), from, 0, count - 1);
  return parts.unit() != Unit::month && units && units->from == from ? units : std::nullopt;
}

Result units_ending(Date, Date until, const DateParts& parts, const Setting& setting) {
  const int count = parts.count.value_or(1);
  if (parts.basis != Basis::fiscal) return Period{shifted(until, parts.unit(), -count), until};
  const Result units =
      setting.calendar->find_all(fiscal_grain(parts.unit()), until - Days(1), 1 - count, 0);
  return parts.unit() != Unit::month && units && units->until == until ? units : std::nullopt;
}

Result first_units(Date from, Date until, const DateParts& parts, const Setting& setting) {
  const Result first = units_starting(from, until, parts, setting);
  return first && first->until <= until ? first : std::nullopt;
}

Result last_units(Date from, Date until, const DateParts& parts, const Setting& setting) {
  const Result last = units_ending(from, until, parts, setting);
  return last && last->from >= from ? last : std::nullopt;
}

Result week_of(Date from, Date until, const DateParts&, const Setting& setting) {
  return until - from == Days(1) ? setting.calendar->find(Grain::week, from) : std::nullopt;
}

Result up_to_today(Date from, Date, const DateParts&, const Setting& setting) {
  return Period{from, setting.today + Days(1)};
}

Result so_far(Date from, Date until, const DateParts&, const Setting& setting) {
  return Period{from, std::min(until, setting.today + Days(1))};
}

Result since(Date from, Date, const DateParts&, const Setting&) { return Period{from, {}}; }
Result after(Date, Date until, const DateParts&, const Setting&) { return Period{until, {}}; }
Result before(Date from, Date, const DateParts&, const Setting&) { return Period{{}, from}; }
Result through(Date, Date until, const DateParts&, const Setting&) { return Period{{}, until}; }

// "Orders from 2023" are that year's to some, and all since then to others.
Result in_or_since(Date from, Date until, const DateParts&, const Setting& setting) {
  return setting.other_sense && until <= setting.today ? Period{from, {}} : Period{from, until};
}

}  // namespace

const PeriodGrammar& period_grammar() {
  static const PeriodGrammar grammar = {
      .parts =
          {
              {"the? first <count> <units> of|in", first_units},
              {"the? first <unit> of|in", first_units},
              {"the? last|final <count> <units> of|in", last_units},
              {"the? last|final <unit> of|in", last_units},
              {"the? last? <count>? <units> ending|ended in|on?", units_ending},
              {"the <count>? <units> starting|beginning|commencing in|on?", units_starting},
              {"the? week of", week_of},
          },
      .lower_bounds =
          {
              {"ever? since", since},
              {"starting|beginning in|on|from|with?", since},
              {"as from", since},
              {"since|from the? start|beginning of", since},
              {"on|in or|and after", since},
              {"no earlier than", since},
              {"after", after},
              {"post -?", after},
              {"later than", after},
              {"since|after the? end of", after},
          },
      .upper_bounds =
          {
              {"until|till|til|through|thru", through},
              {"up to|until|till|through", through},
              {"up? to|until|through and including", through},
              {"up? to|until|till|through|by|before the? end of", through},
              {"on|in or|and before", through},
              {"no later than", through},
              {"as of|at", through},
              {"before", before},
              {"pre -?", before},
              {"prior to", before},
              {"earlier than", before},
              {"up? to|until|till|before the? start|beginning of", before},
          },
      .suffixes =
          {
              {"onwards|onward|forward", since},
              {"and|or later|after|onwards|onward|beyond|newer", since},
              {"and|or earlier|before|prior|older", through},
          },
      .from = {{"from", in_or_since}},
      .from_on = {{"on", since}},
      .to_date_prefixes = {{"so|thus far in|for?", so_far}},
      .to_date_suffixes = {{",? so|thus far", so_far}, {"-? to -? date", up_to_today}},

      .range_openers = {{"", since},
                        {"from|between", since},
                        {"between the? start|beginning of", since}},
      .range_links = {{"to|-", through}, {"and", through}, {"and the? end of", through}},
      .between_bounds = ",? and|but?",
      .inclusive = ",|(? inclusive|inclusively )?",
      .until_now =
          {
              {"the? last|past|trailing <count> -? hours|hour|hrs|hr|h", std::chrono::hours(1)},
              {"the? last|past|trailing <count> -? minutes|minute|mins|min",
               std::chrono::minutes(1)},
              {"the|this? last|past hour", std::chrono::hours(1)},
              {"the? last|past half -|an? hour", std::chrono::minutes(30)},
              {"the last|past minute", std::chrono::minutes(1)},
          },
  };
  return grammar;
}

bool includes_both(Shape lower, Shape upper) { return lower == since && upper == through; }

bool runs_to_date(Shape shape) { return shape == up_to_today || shape == so_far; }

}  // namespace dst::calendar
