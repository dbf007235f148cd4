#include "sql/clock.h"

#include <vector>

#include "base/quote.h"
#include "calendar/zone.h"
#include "sql/select.h"

namespace dst::sql {
namespace {

// Where "on or after the day" turns true and, for each pair after that, false and true again.
std::vector<std::string> day_turns(const lens::Lens& lens, const Operand& time,
                                   calendar::Date day) {
  const bool is_instant = time.type == Type::timestamptz;
  const std::string stored_in = is_instant ? "UTC" : own_zone(lens, time);
  std::vector<std::string> turns;
  if (!stored_in.empty()) {
    for (const auto turn : calendar::irregular_day_start(day, lens.timezone, stored_in)) {
      const std::string text = calendar::clock_text(turn);
      turns.push_back(is_instant ? "TIMESTAMPTZ " + quote_literal(text + "+00")
                                 : "TIMESTAMP " + quote_literal(text));
    }
  }
  if (turns.empty()) turns.push_back(time_literal(lens, time, calendar::iso_date(day)));
  return turns;
}

std::string outside_sql(const Operand& time, const std::string& from, const std::string& until) {
  return any_of({time.sql + " < " + from, time.sql + " >= " + until});
}

}  // namespace

std::string at_zone(const std::string& sql, const std::string& zone) {
  return sql + " AT TIME ZONE " + quote_literal(zone);
}

std::string own_zone(const lens::Lens& lens, const Operand& time) {
  const bool differs = time.type == Type::timestamp && time.member != nullptr &&
                       time.member->timezone != lens.timezone;
  return differs ? time.member->timezone : "";
}

std::string time_literal(const lens::Lens& lens, const Operand& time, const std::string& local) {
  if (time.type == Type::date) return "DATE " + quote_literal(local);
  std::string sql = "TIMESTAMP " + quote_literal(local);
  const std::string zone = own_zone(lens, time);
  if (time.type == Type::timestamptz || !zone.empty()) sql = at_zone(sql, lens.timezone);
  return zone.empty() ? sql : at_zone(sql, zone);
}

std::string day_start_sql(const lens::Lens& lens, const Operand& time, calendar::Date day) {
  return day_turns(lens, time, day).front();
}

std::string from_day_sql(const lens::Lens& lens, const Operand& time, calendar::Date day) {
  const std::vector<std::string> turns = day_turns(lens, time, day);
  std::vector<std::string> conditions{time.sql + " >= " + turns.front()};
  for (std::size_t i = 1; i + 1 < turns.size(); i += 2) {
    conditions.push_back(outside_sql(time, turns[i], turns[i + 1]));
  }
  return all_of(conditions);
}

std::string before_day_sql(const lens::Lens& lens, const Operand& time, calendar::Date day) {
  const std::vector<std::string> turns = day_turns(lens, time, day);
  std::vector<std::string> conditions{time.sql + " < " + turns.back()};
  for (std::size_t i = 0; i + 2 < turns.size(); i += 2) {
    conditions.push_back(outside_sql(time, turns[i], turns[i + 1]));
  }
  return all_of(conditions);
}

}  // namespace dst::sql
