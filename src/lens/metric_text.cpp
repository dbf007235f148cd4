#include "lens/metric_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "base/strings.h"
#include "lens/grains.h"

namespace dst::lens {
namespace {

bool is_move(const Metric& metric) {
  return metric.kind == Metric::Kind::cumulative || metric.kind == Metric::Kind::offset;
}

std::string span_text(calendar::Span span) {
  constexpr std::array units{"day", "week", "month", "quarter", "half year", "year"};
  return std::to_string(span.count) + " " + units.at(static_cast<std::size_t>(span.unit)) +
         (span.count == 1 ? "" : "s");
}

}  // namespace

std::string aggregate_sql(const Metric& metric, const std::string& value) {
  if (metric.aggregate != Metric::Aggregate::percentile) {
    return aggregate_call(metric.aggregate) + value + ")";
  }
  std::array<char, 32> digits{};
  const std::string fraction(digits.data(),
                             std::to_chars(digits.begin(), digits.end(), metric.fraction).ptr);
  return "percentile_cont(" + fraction + ") WITHIN GROUP (ORDER BY " + value + ")";
}

std::string move_text(const Lens& lens, const Metric& metric) {
  if (metric.kind == Metric::Kind::offset) return span_text(metric.span.value()) + " earlier";
  if (metric.span) return "over the last " + span_text(*metric.span);
  if (metric.to_date == calendar::Grain::none) return "over all time so far";
  std::string grain = grain_name(lens, metric.to_date);
  std::ranges::replace(grain, '_', ' ');
  return "over the " + grain + " to date";
}

std::string level_text(const Entity& entity, const Metric& metric) {
  std::vector<std::string> keys;
  keys.reserve(metric.level_per.size());
  for (const MemberId key : metric.level_per) keys.push_back(entity.members[key].name);
  if (!keys.empty()) return "at the last row of each " + join_list(keys, "and") + " so far";
  return entity.valid ? "of the rows that hold at the end of a period"
                      : "at the last snapshot of a period";
}

const Metric& unmoved(const Lens& lens, const Metric& metric) {
  return is_move(metric) ? unmoved(lens, lens.metric(metric.operands.front())) : metric;
}

bool moves_in_time(const Lens& lens, const Metric& metric) {
  return is_move(metric) || std::ranges::any_of(metric.operands, [&](MetricRef operand) {
           return moves_in_time(lens, lens.metric(operand));
         });
}

}  // namespace dst::lens
