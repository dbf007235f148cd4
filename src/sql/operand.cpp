#include "sql/operand.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include "base/quote.h"
#include "base/strings.h"
#include "lens/grains.h"
#include "query/days.h"
#include "query/expressions.h"
#include "sql/clock.h"
#include "sql/select.h"
#include "sql/text_match.h"

namespace dst::sql {
namespace {

std::string literal_sql(const lens::Lens& lens, const Operand& value, const std::string& literal) {
  if (is_time(value.type)) return time_literal(lens, value, literal);
  // A bare 0.1 is a numeric, which no `real` equals.
  const bool bare =
      value.type == Type::boolean || (is_numeric(value.type) && value.sql_type != "real");
  return bare ? literal : quote_literal(literal);
}

// An enum is compared as text with what is not one of its labels, which would be an error.
std::string comparable(const Operand& value, const std::vector<std::string>& literals) {
  if (value.member == nullptr || !value.member->is_enum) return value.sql;
  const auto is_label = [&](const std::string& literal) {
    return std::ranges::count(value.member->labels, literal) > 0;
  };
  return std::ranges::all_of(literals, is_label) ? value.sql : value.sql + "::text";
}

std::string in_list(const lens::Lens& lens, const Operand& value,
                    const std::vector<std::string>& literals, bool negated) {
  std::vector<std::string> constants;
  for (const std::string& literal : literals)
    add_once(constants, literal_sql(lens, value, literal));
  const std::string left = comparable(value, literals);
  if (constants.size() == 1) return left + (negated ? " <> " : " = ") + constants.front();
  return left + (negated ? " NOT IN (" : " IN (") + join(constants, ", ") + ")";
}

// The cast drops the padding of char(n), and gives enums and numbers the operators of text.
std::string as_plain_text(const Operand& value) {
  const bool is_text = value.sql_type == "text" || value.sql_type.starts_with("character varying");
  return value.sql + (is_text ? "" : "::text");
}

// The list comes first even beside a pattern: the planner's estimate rests on it.
std::string in_any_spelling(const lens::Lens& lens, const Operand& value,
                            const std::vector<std::string>& literals, bool negated) {
  if (value.spellings == nullptr) return in_list(lens, value, literals, negated);
  const ColumnSpellings& spellings = *value.spellings;
  std::vector<std::string> listed;
  std::vector<std::string> open;
  for (const std::string& literal : literals) {
    listed.push_back(literal);
    for (const auto& [all, found] :
         {std::pair(&listed, &spellings.stored), {&open, &spellings.open}}) {
      if (const auto more = found->find(literal); more != found->end()) {
        all->insert(all->end(), more->second.begin(), more->second.end());
      }
    }
  }
  if (open.empty()) return in_list(lens, value, listed, negated);
  const auto match = spellings.has_character_codes ? is_spelling_quickly_sql : is_spelling_sql;
  const std::string any =
      "(" + in_list(lens, value, listed, false) + " OR " + match(as_plain_text(value), open) + ")";
  return negated ? "NOT " + any : any;
}

// How long after the calendar's own bucket the lens's starts. Weeks are moved the other way.
calendar::Span lateness(const calendar::Calendar& calendar, Grain grain) {
  if (grain == Grain::week) return {-((8 - calendar.week_starts) % 7), calendar::Unit::day};
  const int months = calendar.fiscal_year_starts - 1;
  if (grain == Grain::fiscal_quarter) return {months % 3, calendar::Unit::month};
  return {grain == Grain::fiscal_year ? months : 0, calendar::Unit::month};
}

bool has_time_of_day(Type type) { return type == Type::timestamp || type == Type::timestamptz; }

}  // namespace

Operand member_value(const lens::Entity& entity, const lens::Member& member,
                     const std::string& sql) {
  // `money` has no average, and does not compare with a number.
  if (member.type == Type::money) return {bracket(sql) + "::numeric", Type::number, "", &member};
  return {bracket(sql), member.type, column_type(entity, member.column), &member};
}

const char* operator_sql(Comparison op) {
  constexpr std::array signs = {" = ", " < ", " <= ", " > ", " >= "};
  return signs.at(static_cast<std::size_t>(op));
}

std::string local_time(const lens::Lens& lens, const Operand& time) {
  const std::string zone = own_zone(lens, time);
  if (!zone.empty()) return at_zone(at_zone(time.sql, zone), lens.timezone);
  return time.type == Type::timestamptz ? at_zone(time.sql, lens.timezone) : time.sql;
}

std::string instant_of(const lens::Lens& lens, const Operand& time) {
  return time.type == Type::timestamptz ? time.sql : at_zone(time.sql, own_zone(lens, time));
}

Operand typed_operand(const lens::Lens& lens, const Typed& typed, const std::string& sql) {
  if (!typed.member) return {sql, typed.type};
  return member_value(lens.entities[typed.member->entity], lens.member(*typed.member), sql);
}

std::string date_sql(calendar::Date day) { return "DATE '" + calendar::iso_date(day) + "'"; }

std::string interval_sql(calendar::Span span) {
  constexpr std::array lengths = {1, 7, 1, 3, 6, 12};
  const int count = span.count * lengths.at(static_cast<std::size_t>(span.unit));
  return "INTERVAL '" + std::to_string(count) +
         (span.unit <= calendar::Unit::week ? " day" : " month") + (count == 1 ? "'" : "s'");
}

std::string interval_sql(lens::Stride stride) {
  if (const auto span = span_of(stride)) return interval_sql(*span);
  return "INTERVAL '" + std::to_string(stride.count) + " " + names_of(stride.grain).sql + "'";
}

Operand bucket_value(const lens::Lens& lens, const Operand& value, Grain grain) {
  if (grain == Grain::none) return value;
  const std::string local = local_time(lens, value);
  const std::string part = quote_literal(names_of(grain).sql);
  if (is_date_part(grain))
    return {"date_part(" + part + ", " + local + ")::integer", Type::integer};
  const bool is_date = value.type == Type::date;
  if (grain == Grain::day) return {is_date ? local : bracket(local) + "::date", Type::date};
  if (calendar::Span late = lateness(lens.calendar, grain); late.count != 0) {
    const bool is_early = late.count < 0;
    const std::string interval = interval_sql({std::abs(late.count), late.unit});
    return {"(date_trunc(" + part + ", " + bracket(local) + (is_early ? " + " : " - ") + interval +
                (is_early ? ") - " : ") + ") + interval + ")::date",
            Type::date};
  }
  // Left to itself, date_trunc would take a date as a time in the session's zone.
  const std::string start = "date_trunc(" + part + ", " + local + (is_date ? "::timestamp)" : ")");
  return is_sub_day(grain) ? Operand{start, Type::timestamp}
                           : Operand{start + "::date", Type::date};
}

std::vector<std::string> period_conditions(const lens::Lens& lens, const Operand& time,
                                           const calendar::Period& period) {
  std::vector<std::string> conditions;
  if (period.from) conditions.push_back(from_day_sql(lens, time, *period.from));
  if (period.until) conditions.push_back(before_day_sql(lens, time, *period.until));
  return conditions;
}

std::string compare_sql(const lens::Lens& lens, const Operand& value, Comparison op,
                        const std::string& literal) {
  if (const auto day = calendar::read_day(literal); day && has_time_of_day(value.type)) {
    return all_of(period_conditions(lens, value, days_that_pass(op, *day)));
  }
  if (op == Comparison::equal) return in_any_spelling(lens, value, {literal}, false);
  if (const auto rank = value.member != nullptr ? rank_of(*value.member, literal) : std::nullopt) {
    const std::vector<std::string>& ranked = ranked_values(*value.member);
    const bool is_below = op == Comparison::less || op == Comparison::at_most;
    const bool is_after = op == Comparison::at_most || op == Comparison::greater;
    const auto cut = ranked.begin() + static_cast<std::ptrdiff_t>(*rank + (is_after ? 1 : 0));
    const std::vector<std::string> passing(is_below ? ranked.begin() : cut,
                                           is_below ? cut : ranked.end());
    return passing.empty() ? "false" : in_list(lens, value, passing, false);
  }
  return value.sql + operator_sql(op) + literal_sql(lens, value, literal);
}

std::string compare_sql(const lens::Lens& lens, const Operand& left, Comparison op,
                        const Operand& right) {
  // An enum has no operator with any other type.
  const auto is_enum = [](const Operand& side) {
    return side.member != nullptr && side.member->is_enum;
  };
  if (op == Comparison::equal && (is_enum(left) || is_enum(right))) {
    return left.sql + "::text = " + right.sql + "::text";
  }
  const bool same_clock = left.type == right.type && own_zone(lens, left) == own_zone(lens, right);
  if (same_clock) return left.sql + operator_sql(op) + right.sql;
  return local_time(lens, left) + operator_sql(op) + local_time(lens, right);
}

std::string one_of_sql(const lens::Lens& lens, const Operand& value,
                       const std::vector<std::string>& literals) {
  if (!has_time_of_day(value.type)) return in_any_spelling(lens, value, literals, false);
  std::vector<std::string> days;
  for (const std::string& literal : literals) {
    add_once(days, compare_sql(lens, value, Comparison::equal, literal));
  }
  return any_of(days);
}

std::string none_of_sql(const lens::Lens& lens, const Operand& value,
                        const std::vector<std::string>& literals) {
  if (has_time_of_day(value.type))
    return bracket(one_of_sql(lens, value, literals)) + " IS NOT TRUE";
  return any_of({in_any_spelling(lens, value, literals, true), value.sql + " IS NULL"});
}

std::string like_sql(const Operand& value, Matches::Part part, const std::string& text) {
  return has_part_sql(as_plain_text(value), part, text);
}

std::string null_if_empty(const Operand& value) {
  if (value.type == Type::array) return "nullif(cardinality(" + value.sql + "), 0)";
  const bool is_enum = value.member != nullptr && value.member->is_enum;
  if (value.type != Type::text || is_enum) return value.sql;
  return "nullif(btrim(" + value.sql + "::text, E' \\t\\r\\n'), '')";
}

}  // namespace dst::sql
