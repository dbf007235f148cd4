// Numbers with a unit, a scale or a currency.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "language/en/traits.h"
#include "language/en/units.h"
#include "query/columns.h"
#include "query/stop.h"
#include "query/types.h"
#include "read/build/comparisons.h"
#include "text/unicode.h"

namespace dst::read {
namespace {

constexpr auto duration_units =
    std::to_array<Label>({"second", "minute", "hour", "day", "week", "month", "year"});

// The metric, the member or the duration that gives a value its unit.
const Value& source_of(const Value& value) {
  if (const auto* per = value.as<query::Per>()) return source_of(*per->of);
  if (const auto* only = value.as<query::Only>()) return source_of(*only->of);
  if (const auto* summary = value.as<query::Summary>(); summary && summary->figure)
    return source_of(summary->of->figures[*summary->figure]);
  const auto* aggregate = value.as<query::Aggregate>();
  if (aggregate != nullptr && aggregate->function > query::Function::count_distinct)
    return source_of(**aggregate->of);
  const auto* sum = value.as<query::Arithmetic>();
  using enum query::Arithmetic::Operator;
  return sum != nullptr && (sum->op <= subtract || sum->op == otherwise) ? source_of(*sum->left)
                                                                         : value;
}

const lens::Member* member_in(const Build& build, const Value& value) {
  const auto* field = source_of(value).as<Field>();
  return field != nullptr ? build.member(*field) : nullptr;
}

const lens::Metric* metric_in(const Build& build, const Value& value) {
  const auto* metric = source_of(value).as<query::Metric>();
  return metric != nullptr ? &build.lens.metric(*metric) : nullptr;
}

std::string currency_of(const Build& build, const Value& value) {
  if (const lens::Metric* metric = metric_in(build, value)) return metric->currency;
  const lens::Member* member = member_in(build, value);
  if (member == nullptr || member->column.empty()) return {};
  for (const lens::Metric& metric :
       build.lens.entities[*source_of(value).as<Field>()->entity].metrics) {
    if (metric.value && metric.value->pieces.back().text == "." + member->column &&
        !metric.currency.empty())
      return metric.currency;
  }
  return {};
}

// "over 5 million" is over 5 in a column of millions, and so is "over 5".
std::string in_scale(const lens::Member& member, const Span& number) {
  const Words words = words_of(member.name);
  const std::optional<double> scale = words.empty() ? std::nullopt : scale_of(words.back());
  const double value = std::strtod(number.number.value.c_str(), nullptr);
  const bool is_whole =
      scale && value >= (text::is_digit(number.typed.back()) ? *scale : *scale / 1000);
  return is_whole ? scaled(number.number.value, 1 / *scale) : number.number.value;
}

}  // namespace

std::optional<query::Duration::Unit> duration_unit(Label name) {
  const auto found = std::ranges::find(duration_units, name);
  if (found == duration_units.end()) return std::nullopt;
  return static_cast<query::Duration::Unit>(found - duration_units.begin());
}

std::optional<std::string> time_unit_for(const Build& build, const Value& value) {
  if (const auto* duration = source_of(value).as<query::Duration>())
    return std::string(duration_units.at(static_cast<std::size_t>(duration->unit)));
  if (const lens::Metric* metric = metric_in(build, value)) {
    const auto stored = query::type_of(build.lens, source_of(value)).member;
    if (!metric->unit.empty()) return text::singular(metric->unit);
    return stored ? time_unit_of(build.lens.member(*stored)) : std::nullopt;
  }
  const lens::Member* member = member_in(build, value);
  return member != nullptr ? time_unit_of(*member) : std::nullopt;
}

bool is_in_currency(Build& build, const Value& value, const std::string& asked) {
  const std::string held = currency_of(build, value);
  const bool dollars = asked == "USD" && held.ends_with('D');  // "$" is also other dollars' sign.
  if (asked.empty() || held.empty() || asked == held || dollars) return true;
  build.refuse("The figures are in " + held + ", and dst does not convert them to " + asked + ".");
  return false;
}

std::optional<std::string> number_for(Build& build, const Value& value, const Amount& amount) {
  const text::NumberSpan& number = amount.number->number;
  const lens::Member* member = member_in(build, value);
  if (!is_in_currency(build, value, number.currency)) return std::nullopt;
  if (!amount.unit.empty()) {
    const std::optional<std::string> held = time_unit_for(build, value);
    if (held == amount.unit) return number.value;
    if (held && seconds_in(*held) && seconds_in(amount.unit))
      return scaled(number.value, *seconds_in(amount.unit) / *seconds_in(*held));
    if (member != nullptr && amount.unit == "year" && text::fold(member->name).ends_with("age"))
      return number.value;
    return build.refuse("The lens does not say what unit " +
                        query::spoken(query::name_of(build.lens, source_of(value))) +
                        " is in. Leave the unit out, or give the field a `unit`.");
  }
  if (number.percent) {
    const auto* sum = source_of(value).as<query::Arithmetic>();
    const lens::Metric* metric = metric_in(build, value);
    const bool is_fraction = sum != nullptr || source_of(value).as<query::Constant>() != nullptr ||
                             (metric != nullptr && metric->kind != lens::Metric::Kind::simple) ||
                             (metric != nullptr && metric->format == lens::Metric::Format::percent);
    if (member == nullptr && !is_fraction) return std::nullopt;
    return member != nullptr && holds_points(*member) ? number.value : scaled(number.value, 0.01);
  }
  if (member == nullptr) return number.value;
  if (!number.currency.empty() && text::singular(member->unit) == "cent")
    return scaled(number.value, 100);
  return in_scale(*member, *amount.number);
}

}  // namespace dst::read
