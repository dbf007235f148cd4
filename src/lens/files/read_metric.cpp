// One metric of an entity's file.
#include <array>
#include <limits>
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
  return keys
      .choice<Metric::Kind>("type",
                            {"simple", "ratio", "derived", "cumulative", "offset", "conversion"})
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
  const bool conversion = metric.kind == Metric::Kind::conversion;
  const bool per_key = metric.aggregate == Metric::Aggregate::sum_distinct_on;
  const bool ranks = same_name(keys.text("agg").value, "percentile");

  need("agg", simple, "a simple metric");
  need("numerator", ratio, "a ratio");
  need("denominator", ratio, "a ratio");
  need("expr", derived || (simple && metric.aggregate != Metric::Aggregate::count), "this metric");
  need("percentile", ranks, "agg: percentile");
  need("of", cumulative || offset || conversion, "this metric");
  need("by", offset && !spec.to_date, "type: offset");
  need("base", conversion, "type: conversion");
  only("agg", simple, "a simple metric");
  only("expr", simple || derived, "a simple or derived metric");
  only("numerator", ratio, "type: ratio");
  only("denominator", ratio, "type: ratio");
  only("percentile", ranks, "agg: percentile");
  only("of", cumulative || offset || conversion, "type: cumulative, offset or conversion");
  only("window", cumulative || conversion, "type: cumulative or conversion");
  only("to_date", cumulative, "type: cumulative");
  only("by", offset, "type: offset");
  only("along", cumulative || offset, "type: cumulative or offset");
  only("period_agg", cumulative && metric.along_spine, "type: cumulative with along: spine");
  only("to_start_of", offset && metric.along_spine && !spec.stride,
       "type: offset with along: spine, in place of \"by\"");
  only("base", conversion, "type: conversion");
  only("calculation", conversion, "type: conversion");
  only("discrete", metric.aggregate == Metric::Aggregate::percentile, "a median or percentile");
  only("integer_division", derived, "type: derived");
  only("period_weight", ratio, "type: ratio");
  only("window_reading", metric.level, "additivity: level");
  for (const char* key : {"when_empty", "fill_nulls_with", "join_to_timespine"}) {
    only(key, simple, "a simple metric");
  }
  if (conversion == spec.same.empty()) {
    keys.fault("same", conversion ? "is required for this metric" : "is only for type: conversion");
  }
  if (metric.any_in_window &&
      (metric.aggregate != Metric::Aggregate::count_distinct || !spec.level_per.empty())) {
    keys.fault("window_reading",
               "can be any_in_window only for agg: count_distinct, with no level_per");
  }
  if (metric.snapshot && (!simple || !spec.level_per.empty())) {
    keys.fault("snapshot", "is only for a simple metric with no level_per");
  }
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

void read_empty_groups(Keys& keys, Metric& metric) {
  if (const Text fill = keys.text("fill_nulls_with")) {
    constexpr int most = std::numeric_limits<int>::max();
    if (keys.number("fill_nulls_with", -most, most))
      metric.fill = plain_number(fill.value).value_or(fill.value);
  }
  metric.joins_spine = keys.flag("join_to_timespine");
  metric.blank_when_empty =
      !keys.choice("when_empty", {"blank"}).empty() || !metric.fill.empty() || metric.joins_spine;
}

void read_level(Keys& keys, MetricSpec& spec) {
  Metric& metric = spec.metric;
  metric.level = keys.choice("additivity", {"flow", "level"}) == "level";
  spec.level_per = keys.names("level_per");
  metric.any_in_window =
      keys.choice("window_reading", {"snapshot", "any_in_window"}) == "any_in_window";
  const std::string weight = keys.choice("period_weight", {"days", "weeks"});
  metric.weight_days = weight.empty() ? 0 : weight == "days" ? 1 : 7;
  if (!keys.node("snapshot")) return;
  Keys snapshot = keys.map("snapshot");
  metric.level = true;
  metric.snapshot = {.takes_first = snapshot.choice("take", {"first", "last"}) == "first"};
  spec.snapshot_time = snapshot.required("time");
  spec.snapshot_per = snapshot.names("per");
  snapshot.finish();
}

void read_move(Keys& keys, MetricSpec& spec) {
  Metric& metric = spec.metric;
  const bool is_offset = metric.kind == Metric::Kind::offset;
  const char* length = is_offset ? "by" : "window";
  metric.along_spine = !keys.choice("along", {"spine"}).empty();
  if (metric.along_spine || metric.kind == Metric::Kind::conversion) {
    spec.stride = keys.text(length);
  } else {
    metric.span = read_span(keys, length);
  }
  spec.to_date = keys.text(is_offset ? "to_start_of" : "to_date");
  metric.period_aggregate =
      keys.choice<Metric::PeriodAggregate>("period_agg", {"first", "last", "average"})
          .value_or(Metric::PeriodAggregate::first);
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
  metric.internal = keys.flag("internal");
  metric.discrete = keys.flag("discrete");
  metric.integer_division = keys.flag("integer_division");
  metric.is_rate = keys.choice("calculation", {"rate", "count"}) != "count";
  read_empty_groups(keys, metric);
  read_level(keys, spec);
  read_move(keys, spec);
  spec.expr = keys.text("expr");
  spec.numerator = keys.text("numerator");
  spec.denominator = keys.text("denominator");
  spec.of = keys.text("of");
  spec.base = keys.text("base");
  spec.same = keys.names("same");
  spec.default_grain = keys.text("default_grain");
  spec.time = keys.text("agg_time_field");
  spec.filters = keys.texts("filters");
  spec.distinct_on = keys.names("distinct_on");

  if (!metric.name.empty()) check_metric_keys(keys, spec);
  keys.finish();
  return spec;
}

}  // namespace dst::lens
