#include "query/forms/bounds.h"

#include <chrono>
#include <utility>

#include "base/parse.h"
#include "lens/grains.h"
#include "query/types.h"

namespace dst::query {
namespace {

// The grain whose whole days the Field tells apart, where a rule gives them.
std::optional<Grain> ruled_grain(const lens::Lens& lens, Field field) {
  const Grain grain = std::exchange(field.grain, Grain::none);
  const Type type = type_of(lens, field).type;
  if (!is_time(type) || (needs_time_of_day(grain) && type == Type::date)) return std::nullopt;
  if (grain == Grain::none || is_sub_day(grain)) return Grain::day;
  if (is_date_part(grain) || !lens.calendar.has(grain) || lens::tabled_start(lens, grain))
    return std::nullopt;
  return grain;
}

// A bucket at the calendar's very ends would reach past them.
bool is_well_inside(calendar::Date day) {
  return calendar::year_of(day) > 1 && calendar::year_of(day) < 9999;
}

calendar::Date next_start(const lens::Lens& lens, Grain grain, calendar::Date day) {
  const calendar::Period bucket = lens.calendar.around(grain, day);
  return bucket.from == day ? day : bucket.until.value();
}

}  // namespace

std::optional<calendar::Period> days_where(const lens::Lens& lens, const Field& field,
                                           Comparison op, const std::string& constant) {
  Field bucketed = field;
  std::optional<calendar::Date> day = calendar::read_day(constant);
  if (field.grain == Grain::year_number) {
    bucketed.grain = Grain::year;
    day = calendar::make_date(parse_number<int>(constant).value_or(0), 1, 1);
  }
  const auto grain = ruled_grain(lens, bucketed);
  if (!grain || !day || !is_well_inside(*day)) return std::nullopt;
  const calendar::Date from = next_start(lens, *grain, *day);
  const calendar::Date after = next_start(lens, *grain, *day + std::chrono::days(1));
  if (op == Comparison::less) return {{.until = from}};
  if (op == Comparison::at_most) return {{.until = after}};
  if (op == Comparison::greater) return {{.from = after}};
  if (op == Comparison::at_least) return {{.from = from}};
  return {{from, after}};
}

Test lies_in(const lens::Lens& lens, const Field& field, const calendar::Period& period) {
  if (field.grain == Grain::none) return {During{field, period}};
  During during{{field.entity, field.member, Grain::none, field.via}};
  All compared;
  bool is_exact = true;
  for (const Comparison op : {Comparison::at_least, Comparison::at_most}) {
    const auto end = op == Comparison::at_least ? period.from : period.until;
    if (!end) continue;
    const Constant day{calendar::iso_date(*end - std::chrono::days(op == Comparison::at_most))};
    compared.tests.push_back({Compare{{field}, op, {day}}});
    const auto days = days_where(lens, field, op, day.text);
    is_exact = is_exact && days;
    if (days) during.period = calendar::overlap(during.period, *days);
  }
  return is_exact ? Test{std::move(during)} : Test{std::move(compared)};
}

}  // namespace dst::query
