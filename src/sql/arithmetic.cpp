#include "sql/arithmetic.h"

#include "sql/clock.h"

#include <array>

#include "base/quote.h"
#include "query/days.h"
#include "sql/select.h"

namespace dst::sql {

Operand constant_value(const Constant& constant) {
  if (fits(Type::number, constant.text)) return {bracket(constant.text)};
  const Type type = time_type(constant.text);
  return {(type == Type::date ? "(DATE " : "(TIMESTAMP ") + quote_literal(constant.text) + ")",
          type};
}

Operand arithmetic_value(Arithmetic::Operator op, const Operand& left, const Operand& right) {
  using enum Arithmetic::Operator;
  // Two columns of integers can add up to more than one holds.
  const bool widens =
      (op == add || op == subtract) && left.member != nullptr && left.type == Type::integer;
  const std::string a = left.sql + (widens ? "::numeric" : "");
  const std::string& b = right.sql;
  if (op == add) return {"(" + a + " + " + b + ")"};
  if (op == subtract) return {"(" + a + " - " + b + ")"};
  // Integers would overflow.
  if (op == multiply)
    return {"(" + a + (left.type == Type::integer ? "::numeric * " : " * ") + b + ")"};
  if (op == otherwise) return {"coalesce(" + a + ", " + b + ")"};
  // On the baseline's size, so that a smaller loss is growth.
  if (op == growth) return {"(1.0 * (" + a + " - " + b + ") / nullif(abs(" + b + "), 0))"};
  return {"(1.0 * " + a + " / nullif(" + b + ", 0))"};
}

Operand duration_value(const lens::Lens& lens, Duration::Unit unit, const Operand& from,
                       const Operand& to) {
  if (from.type == Type::date && to.type == Type::date && unit == Duration::Unit::day) {
    return {"(" + to.sql + " - " + from.sql + ")", Type::integer};
  }
  constexpr std::array seconds = {1, 60, 3600, 86'400, 604'800, 2'629'800, 31'557'600};
  const auto is_instant = [&](const Operand& time) {
    return time.type == Type::timestamptz || !own_zone(lens, time).empty();
  };
  // Hours are those that passed, though the clocks changed meanwhile.
  const bool has_passed = unit <= Duration::Unit::hour && is_instant(from) && is_instant(to);
  const auto clock = [&](const Operand& time) {
    if (has_passed) return bracket(instant_of(lens, time));
    return bracket(local_time(lens, time)) + (time.type == Type::date ? "::timestamp" : "");
  };
  return {"(extract(epoch FROM " + clock(to) + " - " + clock(from) + ") / " +
          std::to_string(seconds.at(static_cast<std::size_t>(unit))) + ")"};
}

std::string comparison_sql(const lens::Lens& lens, const Compare& compare,
                           const std::function<Operand(const Value&)>& operand_of) {
  if (const auto* constant = compare.left.as<Constant>()) {
    return compare_sql(lens, operand_of(compare.right), flipped(compare.op), constant->text);
  }
  const Operand left = operand_of(compare.left);
  const auto* constant = compare.right.as<Constant>();
  return constant != nullptr ? compare_sql(lens, left, compare.op, constant->text)
                             : compare_sql(lens, left, compare.op, operand_of(compare.right));
}

}  // namespace dst::sql
