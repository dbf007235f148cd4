#include "sql/figures/calls.h"

#include <array>
#include <charconv>

#include "base/strings.h"
#include "query/expressions.h"
#include "sql/operand.h"
#include "sql/select.h"

namespace dst::sql {
namespace {

std::string shortest_text(double number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr};
}

bool reads_real(const lens::Lens& lens, const Measure& measure) {
  if (measure.value) {
    const auto member = type_of(lens, *measure.value).member;
    return member &&
           column_type(lens.entities[member->entity], lens.member(*member).column) == "real";
  }
  if (measure.sql == nullptr) return false;
  for (const EntityId id : entities_read(*measure.sql)) {
    for (const std::string& column : columns_read(*measure.sql, id)) {
      if (column_type(lens.entities[id], column) == "real") return true;
    }
  }
  return false;
}

std::string plain_call(const lens::Lens& lens, const Measure& measure, const std::string& value) {
  if (value.empty()) return "count(*)";
  std::string argument = measure.value_type == Type::money ? bracket(value) + "::numeric" : value;
  if (measure.function == Function::percentile) {
    return (is_time(measure.value_type) || measure.discrete ? "percentile_disc("
                                                            : "percentile_cont(") +
           shortest_text(measure.fraction) + ") WITHIN GROUP (ORDER BY " + argument + ")";
  }
  // A sum of `real` values is kept in single precision, and drifts.
  if (measure.function == Function::sum && measure.value_type != Type::interval &&
      reads_real(lens, measure)) {
    argument = bracket(argument) + "::double precision";
  }
  constexpr std::array openings = {"count(", "count(DISTINCT ", "sum(", "avg(", "min(", "max("};
  return openings.at(static_cast<std::size_t>(measure.function)) + argument + ")";
}

}  // namespace

std::string call_sql(const lens::Lens& lens, const Measure& measure, const Input& input) {
  const std::string filter =
      input.condition.empty() ? "" : " FILTER (WHERE " + input.condition + ")";
  if (measure.function < Function::first) return plain_call(lens, measure, input.value) + filter;
  const std::string direction = measure.function == Function::last ? " DESC" : "";
  return "(array_agg(" + input.value + " ORDER BY " + join(input.order, direction + ", ") +
         direction + ") FILTER (WHERE " + input.order.front() + " IS NOT NULL" +
         (input.condition.empty() ? "" : " AND " + input.condition) + "))[1]";
}

bool can_be_recombined(const Measure& measure) {
  const bool picks = measure.function == Function::minimum || measure.function == Function::maximum;
  return measure.is_additive() ||
         (picks && measure.level == Measure::Level::none && measure.conversion == nullptr);
}

std::string recombined_sql(const Measure& measure, const std::string& subtotal) {
  if (measure.function == Function::minimum) return "min(" + subtotal + ")";
  if (measure.function == Function::maximum) return "max(" + subtotal + ")";
  return "sum(" + subtotal + (measure.counts() ? ")::bigint" : ")");
}

}  // namespace dst::sql
