#include "query/types.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/parse.h"
#include "lens/grains.h"
#include "query/expressions.h"
#include "query/paths.h"
#include "query/walk.h"
#include "text/words.h"

namespace dst::query {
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
         (has_shape(clock, "99:99") || has_shape(clock, "99:99:99") ||
          (has_shape(clock.substr(0, 9), "99:99:99.") && is_digits(clock.substr(9))));
}

Typed aggregated(Function function, const Typed& of) {
  if (function == Function::count || function == Function::count_distinct) return {Type::integer};
  if (function == Function::sum || function == Function::average ||
      (function == Function::percentile && !is_time(of.type))) {
    return {of.type == Type::interval ? Type::interval : Type::number};
  }
  return of.type == Type::money ? Typed{} : of;
}

// Here "the time" is one known member, whose type and zone the figure keeps.
Typed measured_type(const lens::Lens& lens, const Aggregate& aggregate) {
  if (!aggregate.of) return {};
  const auto* field = (*aggregate.of)->as<Field>();
  if (field != nullptr && !field->entity && field->grain == Grain::none) {
    const std::vector<Field> times = time_fields(lens, aggregate.entity);
    if (times.size() == 1) return type_of(lens, times.front());
  }
  return type_of(lens, **aggregate.of);
}

Typed metric_type(const lens::Lens& lens, lens::MetricRef at) {
  using Kind = lens::Metric::Kind;
  const lens::Metric& metric = lens.metric(at);
  if (metric.kind == Kind::cumulative || metric.kind == Kind::offset) {
    return metric_type(lens, metric.operands.front());
  }
  if (metric.kind != Kind::simple) return {};
  return aggregated(
      function_of(metric.aggregate),
      {metric.value_type, metric.value ? as_member(lens, *metric.value) : std::nullopt});
}

}  // namespace

Typed type_of(const lens::Lens& lens, const Field& field) {
  if (is_date_part(field.grain)) return {Type::integer};
  if (const auto label = label_of(lens, field.grain)) return {lens.member(*label).type};
  if (is_days(field.grain)) return {Type::date};
  if (!field.entity || is_sub_day(field.grain)) return {Type::timestamp};
  const lens::Entity& entity = lens.entities[*field.entity];
  std::optional<lens::MemberId> member = field.member ? field.member : entity.display;
  if (!member && !entity.key.empty()) member = entity.key.front();
  if (!member) return {Type::other};
  return {entity.members[*member].type, lens::MemberRef{*field.entity, *member}};
}

Typed type_of(const lens::Lens& lens, const Value& value) {
  return std::visit(
      Overloaded{
          [&](const Field& field) { return type_of(lens, field); },
          [](const Written& written) { return Typed{written.type}; },
          [&](const Metric& metric) { return metric_type(lens, metric); },
          [&](const Aggregate& one) { return aggregated(one.function, measured_type(lens, one)); },
          [&](const Summary& one) {
            return aggregated(one.function,
                              one.figure ? type_of(lens, one.of->figures[*one.figure]) : Typed{});
          },
          [&](const Across& one) { return aggregated(one.function, type_of(lens, *one.of)); },
          [&](const Is<Per, Only, Total, Moved> auto& one) { return type_of(lens, *one.of); },
          [](const Is<Constant, Arithmetic, Duration> auto&) { return Typed{}; }},
      value.node);
}

const char* tool_type(Type type) {
  if (is_numeric(type)) return type == Type::integer ? "bigint" : "numeric";
  if (is_time(type)) return type == Type::date ? "date" : "timestamp without time zone";
  if (type == Type::boolean) return "boolean";
  return type == Type::interval ? "interval" : "text";
}

Type time_type(const std::string& text) {
  return calendar::read_day(text) ? Type::date : Type::timestamp;
}

bool fits(Type type, const std::string& text) {
  if (is_numeric(type)) return is_number(text);
  if (is_time(type))
    return calendar::read_day(text) || (type != Type::date && is_date_and_time(text));
  if (type == Type::boolean) return text == "true" || text == "false";
  // A bare number would be taken as seconds.
  if (type == Type::interval && is_number(text)) return false;
  return type != Type::json && text.find('\0') == std::string::npos;
}

const std::vector<std::string>& ranked_values(const lens::Member& member) {
  return member.order.empty() ? member.labels : member.order;
}

std::optional<std::size_t> rank_of(const lens::Member& member, const std::string& text) {
  const std::vector<std::string>& values = ranked_values(member);
  auto found = std::ranges::find(values, text);
  if (found == values.end())
    found = std::ranges::find(values, text::fold(text),
                              [](const std::string& one) { return text::fold(one); });
  return found == values.end() ? std::nullopt : std::optional<std::size_t>(found - values.begin());
}

Function function_of(lens::Metric::Aggregate aggregate) {
  using enum Function;
  constexpr std::array functions = {sum,     count, count_distinct, average, minimum,
                                    maximum, sum,   percentile};
  return functions.at(static_cast<std::size_t>(aggregate));
}

}  // namespace dst::query
