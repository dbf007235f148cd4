// Stepping through a lens's periods, whether a rule or a calendar table gives them.
#include <algorithm>
#include <iterator>

#include "calendar/calendar.h"

namespace dst::calendar {
namespace {

// A year of whole weeks starts and ends within days of a month's start, and is named as if at it.
constexpr std::chrono::days half_a_month{15};

const Tabled* table_of(const Calendar& calendar, Grain grain) {
  if (!calendar.is_tabled(grain)) return nullptr;
  return grain == Grain::fiscal_year ? &calendar.tabled_years : &calendar.tabled_quarters;
}

// The run `later` runs after the one that holds the day, with no gap between them.
const Tabled::Run* run_at(const Tabled& table, Date date, int later = 0) {
  auto run = std::ranges::upper_bound(table.runs, date, {}, &Tabled::Run::until);
  if (run == table.runs.end() || date < run->from) return nullptr;
  for (; later > 0; --later, ++run) {
    if (std::next(run) == table.runs.end() || std::next(run)->from != run->until) return nullptr;
  }
  for (; later < 0; ++later, --run) {
    if (run == table.runs.begin() || std::prev(run)->until != run->from) return nullptr;
  }
  return &*run;
}

Unit unit_of_rule(Grain grain) {
  if (grain == Grain::day) return Unit::day;
  if (grain == Grain::week) return Unit::week;
  if (grain == Grain::month) return Unit::month;
  return grain == Grain::year || grain == Grain::fiscal_year ? Unit::year : Unit::quarter;
}

int name_of_year(const Calendar& calendar, const Tabled::Run& year) {
  if (!calendar.named_by_end) return year_of(year.from + half_a_month);
  return year_of((year.whole ? year.until : shifted(year.from, Unit::year, 1)) - half_a_month);
}

}  // namespace

bool Calendar::is_tabled(Grain grain) const {
  return (grain == Grain::fiscal_year && tabled_years.declared) ||
         (grain == Grain::fiscal_quarter && tabled_quarters.declared);
}

bool Calendar::has(Grain grain) const {
  if (grain != Grain::fiscal_quarter && grain != Grain::fiscal_year) return true;
  return declares_fiscal_year || fiscal_year_starts != 1 || is_tabled(grain);
}

std::optional<Date> Calendar::first_day(Grain grain, Date date) const {
  if (!has(grain)) return std::nullopt;
  const Tabled* table = table_of(*this, grain);
  if (table == nullptr) return around(grain, date).from;
  const Tabled::Run* run = run_at(*table, date);
  return run == nullptr ? std::nullopt : std::optional(run->from);
}

std::optional<Period> Calendar::find(Grain grain, Date date, int later) const {
  if (!has(grain)) return std::nullopt;
  const Tabled* table = table_of(*this, grain);
  if (table == nullptr) return around(grain, shifted(date, unit_of_rule(grain), later));
  const Tabled::Run* run = run_at(*table, date, later);
  if (run == nullptr || !run->whole) return std::nullopt;
  return Period{run->from, run->until};
}

std::optional<Period> Calendar::find_all(Grain grain, Date date, int first, int last) const {
  const std::optional<Period> earliest = find(grain, date, first);
  const std::optional<Period> latest = find(grain, date, last);
  if (!earliest || !latest) return std::nullopt;
  return Period{earliest->from, latest->until};
}

std::optional<Date> Calendar::same_day(Grain grain, Date date, int later) const {
  if (!has(grain)) return std::nullopt;
  const Tabled* table = table_of(*this, grain);
  if (table == nullptr) return shifted(date, unit_of_rule(grain), later);
  const Tabled::Run* own = run_at(*table, date);
  const Tabled::Run* other = run_at(*table, date, later);
  if (own == nullptr || other == nullptr) return std::nullopt;
  const Date day = other->from + (date - own->from);
  if (day < other->until) return day;
  return other->whole ? std::optional(other->until - std::chrono::days(1)) : std::nullopt;
}

std::optional<int> Calendar::fiscal_year_name(Date date) const {
  if (is_tabled(Grain::fiscal_year)) {
    const Tabled::Run* run = run_at(tabled_years, date);
    return run == nullptr ? std::nullopt : std::optional(name_of_year(*this, *run));
  }
  const std::optional<Date> first = first_day(Grain::fiscal_year, date);
  return first ? std::optional(name_of_year(*this, {*first})) : std::nullopt;
}

std::optional<Date> Calendar::fiscal_year_start(int name) const {
  if (!has(Grain::fiscal_year)) return std::nullopt;
  if (!is_tabled(Grain::fiscal_year)) {
    const bool starts_earlier = named_by_end && fiscal_year_starts != 1;
    return make_date(name - (starts_earlier ? 1 : 0), fiscal_year_starts, 1);
  }
  std::optional<Date> start;
  for (const Tabled::Run& run : tabled_years.runs) {
    if (name_of_year(*this, run) != name) continue;
    if (start) return std::nullopt;  // A short year, where the calendar changed.
    start = run.from;
  }
  return start;
}

std::optional<int> Calendar::fiscal_quarter_number(Date date) const {
  const std::optional<Date> year = first_day(Grain::fiscal_year, date);
  const std::optional<Date> quarter = first_day(Grain::fiscal_quarter, date);
  for (int number = 1; year && quarter && number <= 4; ++number) {
    if (same_day(Grain::fiscal_quarter, *quarter, 1 - number) == year) return number;
  }
  return std::nullopt;
}

std::optional<Period> Calendar::fiscal_quarters(Date date, int first, int last) const {
  const std::optional<Date> year = first_day(Grain::fiscal_year, date);
  if (!year || first_day(Grain::fiscal_quarter, *year) != year) return std::nullopt;
  const std::optional<Period> quarters =
      find_all(Grain::fiscal_quarter, *year, first - 1, last - 1);
  const bool is_inside =
      quarters && quarters->until &&
      first_day(Grain::fiscal_year, *quarters->until - std::chrono::days(1)) == year;
  return is_inside ? quarters : std::nullopt;
}

}  // namespace dst::calendar
