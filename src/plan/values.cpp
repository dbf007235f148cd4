#include "plan/values.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>
#include <string_view>

#include "base/parse.h"
#include "base/quote.h"
#include "base/strings.h"
#include "plan/clock.h"
#include "plan/expressions.h"
#include "plan/select.h"
#include "plan/text_match.h"

namespace dst::plan {
namespace {

constexpr std::string_view digits = "0123456789";

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(digits) == std::string_view::npos;
}

bool is_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t point = text.find('.');
  return is_digits(text.substr(0, point)) &&
         (point == std::string_view::npos || is_digits(text.substr(point + 1)));
}

bool is_date_and_time(const std::string& text) {
  if (text.size() < 11 || (text[10] != ' ' && text[10] != 'T')) return false;
  const std::string clock = text.substr(11);
  return calendar::read_day(text.substr(0, 10)) &&
         (has_shape(clock, "99:99") || has_shape(clock, "99:99:99"));
}

std::string literal_sql(const lens::Lens& lens, const Value& value, const std::string& literal) {
  if (is_time(value.type)) return time_literal(lens, value, literal);
  // A bare 0.1 is a numeric, which no `real` equals.
  const bool bare =
      value.type == Type::boolean || (is_numeric(value.type) && value.sql_type != "real");
  return bare ? literal : quote_literal(literal);
}

// An enum is compared as text with what is not one of its labels, which would be an error.
std::string comparable(const Value& value, const std::vector<std::string>& literals) {
  if (value.member == nullptr || !value.member->is_enum) return value.sql;
  const auto is_label = [&](const std::string& literal) {
    return std::ranges::count(value.member->labels, literal) > 0;
  };
  return std::ranges::all_of(literals, is_label) ? value.sql : value.sql + "::text";
}

std::string in_list(const lens::Lens& lens, const Value& value,
                    const std::vector<std::string>& literals, bool negated) {
  std::vector<std::string> constants;
  for (const std::string& literal : literals)
    add_once(constants, literal_sql(lens, value, literal));
  const std::string left = comparable(value, literals);
  if (constants.size() == 1) return left + (negated ? " <> " : " = ") + constants.front();
  return left + (negated ? " NOT IN (" : " IN (") + join(constants, ", ") + ")";
}

// The cast drops the padding of char(n), and gives enums and numbers the operators of text.
std::string as_plain_text(const Value& value) {
  const bool is_text = value.sql_type == "text" || value.sql_type.starts_with("character varying");
  return value.sql + (is_text ? "" : "::text");
}

// The list comes first even beside a pattern: the planner's estimate rests on it.
std::string in_any_spelling(const lens::Lens& lens, const Value& value,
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

calendar::Period days_that_pass(Comparison op, calendar::Date day) {
  const calendar::Date next = day + std::chrono::days(1);
  if (op == Comparison::less) return {.until = day};
  if (op == Comparison::at_most) return {.until = next};
  if (op == Comparison::greater) return {.from = next};
  if (op == Comparison::at_least) return {.from = day};
  return {day, next};
}

bool has_time_of_day(Type type) { return type == Type::timestamp || type == Type::timestamptz; }

}  // namespace

Value member_value(const lens::Entity& entity, const lens::Member& member, const std::string& sql) {
  // `money` has no average, and does not compare with a number.
  if (member.type == Type::money) return {bracket(sql) + "::numeric", Type::number, "", &member};
  return {bracket(sql), member.type, column_type(entity, member.column), &member};
}

const char* operator_sql(Comparison op) {
  constexpr std::array signs = {" = ", " < ", " <= ", " > ", " >= "};
  return signs.at(static_cast<std::size_t>(op));
}

std::string local_time(const lens::Lens& lens, const Value& time) {
  const std::string zone = own_zone(lens, time);
  if (!zone.empty()) return at_zone(at_zone(time.sql, zone), lens.timezone);
  return time.type == Type::timestamptz ? at_zone(time.sql, lens.timezone) : time.sql;
}

Value bucket_value(const lens::Lens& lens, const Value& value, Bucket bucket) {
  if (bucket == Bucket::none) return value;
  const std::string local = local_time(lens, value);
  const std::string part = quote_literal(names_of(bucket).sql);
  if (recurs(bucket)) return {"date_part(" + part + ", " + local + ")::integer", Type::integer};
  const bool is_date = value.type == Type::date;
  if (bucket == Bucket::day) return {is_date ? local : bracket(local) + "::date", Type::date};
  // Left to itself, date_trunc would take a date as a time in the session's zone.
  return {"date_trunc(" + part + ", " + local + (is_date ? "::timestamp" : "") + ")::date",
          Type::date};
}

std::vector<std::string> period_conditions(const lens::Lens& lens, const Value& time,
                                           const calendar::Period& period) {
  std::vector<std::string> conditions;
  if (period.from) conditions.push_back(from_day_sql(lens, time, *period.from));
  if (period.until) conditions.push_back(before_day_sql(lens, time, *period.until));
  return conditions;
}

std::string compare_sql(const lens::Lens& lens, const Value& value, Comparison op,
                        const std::string& literal) {
  if (const auto day = calendar::read_day(literal); day && has_time_of_day(value.type)) {
    return all_of(period_conditions(lens, value, days_that_pass(op, *day)));
  }
  if (op == Comparison::equal) return in_any_spelling(lens, value, {literal}, false);
  return comparable(value, {literal}) + operator_sql(op) + literal_sql(lens, value, literal);
}

std::string compare_sql(const lens::Lens& lens, const Value& left, Comparison op,
                        const Value& right) {
  const bool same_clock = left.type == right.type && own_zone(lens, left) == own_zone(lens, right);
  if (same_clock) return left.sql + operator_sql(op) + right.sql;
  return local_time(lens, left) + operator_sql(op) + local_time(lens, right);
}

std::string one_of_sql(const lens::Lens& lens, const Value& value,
                       const std::vector<std::string>& literals) {
  if (!has_time_of_day(value.type)) return in_any_spelling(lens, value, literals, false);
  std::vector<std::string> days;
  for (const std::string& literal : literals) {
    add_once(days, compare_sql(lens, value, Comparison::equal, literal));
  }
  return any_of(days);
}

std::string none_of_sql(const lens::Lens& lens, const Value& value,
                        const std::vector<std::string>& literals) {
  if (has_time_of_day(value.type))
    return bracket(one_of_sql(lens, value, literals)) + " IS NOT TRUE";
  return any_of({in_any_spelling(lens, value, literals, true), value.sql + " IS NULL"});
}

std::string like_sql(const Value& value, Filter::Kind kind, const std::string& text) {
  return has_part_sql(as_plain_text(value), kind, text);
}

std::string null_if_empty(const Value& value) {
  if (value.type == Type::array) return "nullif(cardinality(" + value.sql + "), 0)";
  const bool is_enum = value.member != nullptr && value.member->is_enum;
  if (value.type != Type::text || is_enum) return value.sql;
  return "nullif(btrim(" + value.sql + "::text, E' \\t\\r\\n'), '')";
}

bool fits(Type type, const std::string& literal) {
  if (is_numeric(type)) return is_number(literal);
  if (is_time(type))
    return calendar::read_day(literal) || (type != Type::date && is_date_and_time(literal));
  if (type == Type::boolean) return literal == "true" || literal == "false";
  // A bare number would be taken as seconds.
  if (type == Type::interval && is_number(literal)) return false;
  return type != Type::json && literal.find('\0') == std::string::npos;
}

}  // namespace dst::plan
