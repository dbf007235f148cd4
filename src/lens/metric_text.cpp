#include "lens/metric_text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "base/strings.h"
#include "lens/grains.h"
#include "lens/render.h"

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
  return (metric.discrete ? "percentile_disc(" : "percentile_cont(") + fraction +
         ") WITHIN GROUP (ORDER BY " + value + ")";
}

std::string move_text(const Lens& lens, const Metric& metric) {
  const auto words = [&](calendar::Grain grain) {
    return join(split(grain_name(lens, grain), '_'), " ");
  };
  std::string length = metric.span ? span_text(*metric.span) : "";
  if (metric.stride && !metric.span) {
    length = std::to_string(metric.stride->count) + " " + words(metric.stride->grain) +
             (metric.stride->count == 1 ? "" : "s");
  }
  if (metric.kind == Metric::Kind::conversion) {
    const std::string& base = lens.metric(metric.operands.at(1)).name;
    return "after " + base + (length.empty() ? "" : " within " + length) +
           (metric.is_rate ? ", over " + base : "");
  }
  if (metric.kind == Metric::Kind::offset) {
    return length.empty() ? "at the start of the " + words(metric.to_date) : length + " earlier";
  }
  constexpr std::array takes{", as at a period's start", ", as at a period's end",
                             ", as a period's average"};
  const std::string taken =
      metric.along_spine ? takes.at(static_cast<std::size_t>(metric.period_aggregate)) : "";
  if (!length.empty()) return "over the last " + length + taken;
  if (metric.to_date == calendar::Grain::none) return "over all time so far" + taken;
  return "over the " + words(metric.to_date) + " to date" + taken;
}

std::string level_text(const Entity& entity, const Metric& metric) {
  std::vector<std::string> keys;

  for (const MemberId key : metric.snapshot ? metric.snapshot->per : metric.level_per)
    keys.push_back(entity.members[key].name);
  if (metric.snapshot) {
    return std::string("at the ") + (metric.snapshot->takes_first ? "first " : "last ") +
           entity.members[metric.snapshot->time].name +
           (keys.empty() ? "" : " of each " + join_list(keys, "and")) + " in a period";
  }
  if (metric.any_in_window) return "at any snapshot of a period";
  if (!keys.empty()) return "at the last row of each " + join_list(keys, "and") + " so far";
  return entity.valid ? "of the rows that hold at the end of a period"
                      : "at the last snapshot of a period";
}

const Metric& unmoved(const Lens& lens, const Metric& metric) {
  return is_move(metric) ? unmoved(lens, lens.metric(metric.operands.front())) : metric;
}

bool any_part(const Lens& lens, const Metric& metric,
              const std::function<bool(const Metric&)>& passes) {
  return passes(metric) || std::ranges::any_of(metric.operands, [&](MetricRef operand) {
           return any_part(lens, lens.metric(operand), passes);
         });
}

bool is_plain_sql(const Lens& lens, const Metric& metric) {
  return !any_part(lens, metric, [](const Metric& part) {
    return is_move(part) || part.kind == Metric::Kind::conversion || !part.conditions.empty();
  });
}

calendar::Grain default_grain(const Lens& lens, MetricRef at) {
  using calendar::Grain;
  const Metric& metric = lens.metric(at);
  if (metric.default_grain != Grain::none) return metric.default_grain;
  Grain grain = Grain::none;
  const std::optional<MemberId> time = lens.time_of(at);
  if (time && metric.operands.empty()) grain = lens.member({at.entity, *time}).grain;
  for (const MetricRef operand : metric.operands)
    grain = std::max(grain, default_grain(lens, operand));
  return grain == Grain::none ? grain : std::max(grain, Grain::day);
}

std::vector<std::string> filter_texts(const Lens& lens, const Metric& metric) {
  std::vector<std::string> texts;
  for (const Expression& filter : metric.filters) texts.push_back(render(filter, lens));
  for (const Condition& condition : metric.conditions) texts.push_back(condition.text);
  return texts;
}

}  // namespace dst::lens
