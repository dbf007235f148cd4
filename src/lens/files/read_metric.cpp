// One metric of an entity's file.
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "base/parse.h"
#include "lens/files/specs.h"
#include "lens/limits.h"
#include "lens/names.h"
#include "lens/typed_text.h"

namespace dst::lens {
namespace {

Metric::Kind read_metric_kind(Keys& keys) {
  if (contains(field_types(), keys.text("type").value)) return Metric::Kind::simple;
  return keys.choice<Metric::Kind>("type", {"simple", "ratio", "derived", "cumulative", "offset"})
      .value_or(Metric::Kind::simple);
}

void read_aggregate(Keys& keys, Metric& metric) {
  const bool is_median = same_name(keys.text("agg").value, "median");
  const std::optional<Metric::Aggregate> named =
      keys.choice<Metric::Aggregate>("agg", {"sum", "count", "count_distinct", "avg", "min", "max",
                                             "sum_distinct_on", "percentile", "median"});
  metric.aggregate =
      is_median ? Metric::Aggregate::percentile : named.value_or(Metric::Aggregate::count);
  metric.fraction = keys.number("percentile", 0, 1).value_or(is_median ? 0.5 : 0);
}

// "7 days", "1 month"
std::optional<calendar::Span> read_span(Keys& keys, const std::string& key) {
  using calendar::Unit;
  constexpr std::array units{std::pair{"day", Unit::day}, std::pair{"week", Unit::week},
                             std::pair{"month", Unit::month}, std::pair{"quarter", Unit::quarter},
                             std::pair{"year", Unit::year}};
  std::string text = lower(keys.text(key).value);
  if (text.empty()) return std::nullopt;
  if (text.ends_with('s')) text.pop_back();
  for (const auto& [word, unit] : units) {
    if (!text.ends_with(word)) continue;
    const std::string digits = trim(text.substr(0, text.rfind(word)));
    const int count = parse_number<int>(plain_number(digits).value_or(digits)).value_or(0);
    if (count >= 1 && count <= limit::span_count) return calendar::Span{count, unit};
  }
  keys.fault(key, "must be 1 to " + std::to_string(limit::span_count) +
                      " days, weeks, months, quarters or years, as in \"7 days\"");
  return std::nullopt;
}

// A key that its kind of metric would not use could only mislead a reader of the file.
void check_metric_keys(Keys& keys, const MetricSpec& spec) {
  const auto need = [&](const std::string& key, bool needed, const std::string& where) {
    if (needed && !keys.text(key)) keys.fault(key, "is required for " + where);
  };
  const auto only = [&](const std::string& key, bool allowed, const std::string& where) {
    if (!allowed && keys.text(key)) keys.fault(key, "is only for " + where);
  };
  const Metric& metric = spec.metric;
  const bool simple = metric.kind == Metric::Kind::simple;
  const bool ratio = metric.kind == Metric::Kind::ratio;
  const bool derived = metric.kind == Metric::Kind::derived;
  const bool cumulative = metric.kind == Metric::Kind::cumulative;
  const bool offset = metric.kind == Metric::Kind::offset;
  const bool per_key = metric.aggregate == Metric::Aggregate::sum_distinct_on;
  const bool ranks = same_name(keys.text("agg").value, "percentile");

  need("agg", simple, "a simple metric");
  need("numerator", ratio, "a ratio");
  need("denominator", ratio, "a ratio");
  need("expr", derived || (simple && metric.aggregate != Metric::Aggregate::count), "this metric");
  need("percentile", ranks, "agg: percentile");
  need("of", cumulative || offset, "this metric");
  need("by", offset, "type: offset");
  only("agg", simple, "a simple metric");
  only("expr", simple || derived, "a simple or derived metric");
  only("numerator", ratio, "type: ratio");
  only("denominator", ratio, "type: ratio");
  only("percentile", ranks, "agg: percentile");
  only("of", cumulative || offset, "type: cumulative or offset");
  only("window", cumulative, "type: cumulative");
  only("to_date", cumulative, "type: cumulative");
  only("by", offset, "type: offset");
  if (per_key == spec.distinct_on.empty()) {
    keys.fault("distinct_on",
               per_key ? "is required for this metric" : "is only for agg: sum_distinct_on");
  }
  if (cumulative && spec.to_date && keys.text("window")) {
    keys.fault("to_date", "cannot go with \"window\"; keep one");
  }
  if (!spec.level_per.empty() && !(simple && metric.level)) {
    keys.fault("level_per", "is only for a simple metric with additivity: level");
  }
}

std::string read_currency(Keys& keys) {
  std::string code = lower(keys.text("currency").value);
  const bool letters = code.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
  if (!code.empty() && (code.size() != 3 || !letters)) {
    keys.fault("currency", "must be a three-letter ISO 4217 code, such as USD");
    return "";
  }
  for (char& letter : code) letter = static_cast<char>(letter - 'a' + 'A');
  return code;
}

}  // namespace

MetricSpec read_metric(Keys& keys) {
  MetricSpec spec{.place = keys.place()};
  Metric& metric = spec.metric;
  metric.name = read_name(keys).value;
  metric.label = keys.text("label").value;
  metric.aliases = keys.words("aliases");
  metric.description = keys.text("description").value;
  metric.kind = read_metric_kind(keys);
  read_aggregate(keys, metric);
  metric.unit = keys.text("unit").value;
  metric.currency = read_currency(keys);
  const auto format = keys.choice<Metric::Format>("format", {"number", "currency", "percent"});
  metric.format =
      format.value_or(metric.currency.empty() ? Metric::Format::number : Metric::Format::currency);
  spec.states_format = format || !metric.currency.empty();
  metric.better = keys.choice<Metric::Better>("better", {"", "higher", "lower"})
                      .value_or(Metric::Better::unknown);
  metric.level = keys.choice("additivity", {"flow", "level"}) == "level";
  metric.span = read_span(keys, metric.kind == Metric::Kind::offset ? "by" : "window");
  spec.expr = keys.text("expr");
  spec.numerator = keys.text("numerator");
  spec.denominator = keys.text("denominator");
  spec.of = keys.text("of");
  spec.to_date = keys.text("to_date");
  spec.time = keys.text("agg_time_field");
  spec.filters = keys.texts("filters");
  spec.distinct_on = keys.names("distinct_on");
  spec.level_per = keys.names("level_per");
  keys.unsupported({"window_reading", "period_weight"});
  if (!metric.name.empty()) check_metric_keys(keys, spec);
  keys.finish();
  return spec;
}

}  // namespace dst::lens
