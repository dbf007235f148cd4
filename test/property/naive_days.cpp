#include "naive_days.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "lens/grains.h"

namespace dst::property {
namespace {

namespace chrono = std::chrono;
using calendar::Date;
using calendar::Grain;

int month_number(Date day) {
  return static_cast<int>(static_cast<unsigned>(chrono::year_month_day(day).month()));
}

Date first_of_month(Date day) {
  const chrono::year_month_day parts(day);
  return parts.year() / parts.month() / 1;
}

// Of stretches of `length` months, one of which starts in the month `first`.
Date first_of_months(Date day, int length, int first) {
  Date start = first_of_month(day);
  while ((month_number(start) + 12 - first) % length != 0) {
    start = first_of_month(start - chrono::days(1));
  }
  return start;
}

Datum from_table(Tables& tables, Date day, lens::MemberId start) {
  const lens::CalendarTable& table = tables.lens.calendar_table.value();
  const Data& days = tables.column(table.entity, table.day);
  const auto found = std::ranges::lower_bound(days, date(day).number, {}, &Datum::number);
  if (found == days.end() || found->day() != day) return {};
  return tables.column(table.entity, start)[found - days.begin()];
}

Date day_before(Date day, calendar::Span span) {
  if (span.unit == calendar::Unit::day) return day - chrono::days(span.count);
  if (span.unit == calendar::Unit::week) return day - chrono::days(7 * span.count);
  constexpr std::array lengths = {0, 0, 1, 3, 6, 12};
  const auto moved = chrono::year_month_day(day) -
                     chrono::months(span.count * lengths.at(static_cast<std::size_t>(span.unit)));
  return moved.ok() ? Date(moved) : Date(moved.year() / moved.month() / chrono::last);
}

Date end_gone_back(Date until, calendar::Span span, bool day_by_day) {
  if (!day_by_day && until == first_of_month(until)) return day_before(until, span);
  return day_before(until - chrono::days(1), span) + chrono::days(1);
}

void shift(Days& days, calendar::Span span, bool day_by_day) {
  for (calendar::Period& period : days) {
    if (period.from) period.from = day_before(*period.from, span);
    if (period.until) period.until = end_gone_back(*period.until, span, day_by_day);
  }
}

}  // namespace

bool includes(const Days& days, Date day) {
  for (const calendar::Period& period : days) {
    if ((!period.from || *period.from <= day) && (!period.until || day < *period.until))
      return true;
  }
  return false;
}

Days common_days(const Days& a, const Days& b) {
  Days both;
  for (const calendar::Period& one : a) {
    for (calendar::Period part : b) {
      if (!part.from || (one.from && *one.from > *part.from)) part.from = one.from;
      if (!part.until || (one.until && *one.until < *part.until)) part.until = one.until;
      if (!part.from || !part.until || *part.from < *part.until) both.push_back(part);
    }
  }
  return both;
}

std::optional<Date> end_of(const Days& days) {
  std::optional<Date> end;
  for (const calendar::Period& period : days) {
    if (!period.until) return std::nullopt;
    end = std::max(end, period.until);
  }
  return end;
}

Datum at_grain(Tables& tables, const Datum& time, Grain grain) {
  if (grain == Grain::none || time.is_null()) return time;
  const Date day = time.day();
  if (const auto start = lens::tabled_start(tables.lens, grain)) {
    return from_table(tables, day, *start);
  }
  const calendar::Calendar& rules = tables.lens.calendar;
  const auto cut = [&](double length) {
    return Datum{Datum::Kind::time, std::floor(time.number / length) * length};
  };
  const auto days_since = [&](Date start) { return static_cast<double>((day - start).count()); };
  const int weekday = static_cast<int>(chrono::weekday(day).iso_encoding());
  switch (grain) {
    case Grain::millisecond:
      return cut(1);
    case Grain::second:
      return cut(1000);
    case Grain::minute:
      return cut(60'000);
    case Grain::hour:
      return cut(3'600'000);
    case Grain::week:
      return date(day - chrono::days((weekday + 7 - rules.week_starts) % 7));
    case Grain::month:
      return date(first_of_month(day));
    case Grain::quarter:
      return date(first_of_months(day, 3, 1));
    case Grain::year:
      return date(first_of_months(day, 12, 1));
    case Grain::fiscal_quarter:
      return date(first_of_months(day, 3, rules.fiscal_year_starts));
    case Grain::fiscal_year:
      return date(first_of_months(day, 12, rules.fiscal_year_starts));
    case Grain::year_number:
      return number(static_cast<int>(chrono::year_month_day(day).year()));
    case Grain::quarter_of_year:
      return number(std::ceil(month_number(day) / 3.0));
    case Grain::month_of_year:
      return number(month_number(day));
    case Grain::day_of_month:
      return number(days_since(first_of_month(day)) + 1);
    case Grain::day_of_year:
      return number(days_since(first_of_months(day, 12, 1)) + 1);
    case Grain::day_of_week:
      return number(weekday);
    case Grain::hour_of_day:
      return number(std::floor((time.number - date(day).number) / 3'600'000));
    default:
      return date(day);
  }
}

Days move_days(Tables& tables, Days cell, Days asked, const std::vector<query::Move>& moves,
               bool day_by_day) {
  using Kind = query::Move::Kind;
  for (const query::Move& move : moves) {
    if (cell.empty()) break;
    const std::optional<Date> until = end_of(cell);
    if (move.kind == Kind::earlier) {
      shift(cell, move.span, day_by_day);
      shift(asked, move.span, day_by_day);
    } else if (move.kind == Kind::rolling) {
      cell = {{end_gone_back(until.value(), move.span, day_by_day), until}};
    } else if (move.kind == Kind::to_date) {
      cell = {{at_grain(tables, date(until.value() - chrono::days(1)), move.grain).day(), until}};
    } else if (move.kind == Kind::all_time) {
      cell = {{std::nullopt, until}};
    } else {
      cell = common_days(asked, {{std::nullopt, until}});
    }
  }
  return cell;
}

}  // namespace dst::property
