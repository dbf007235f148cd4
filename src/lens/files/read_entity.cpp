// Entity and relationship files.
#include <map>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "lens/files/specs.h"
#include "lens/limits.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens {
namespace {

constexpr int most_hours = 1'000'000;

std::vector<std::string> field_types() {
  return {"string", "number", "integer", "boolean", "timestamp", "date", "json"};
}

// These names become SQL identifiers.
Text read_name(Keys& keys) {
  Text name = keys.required("name");
  if (name.value.size() > limit::name_bytes) {
    keys.fault("name", "is longer than " + std::to_string(limit::name_bytes) + " bytes");
  }
  return name;
}

std::vector<MemberSpec> read_members(Keys& entity, const std::string& key) {
  std::vector<MemberSpec> members;
  for (Keys& keys : entity.maps(key)) {
    MemberSpec member{.name = read_name(keys)};
    if (key == "dimensions") member.expr = keys.text("expr");
    member.timezone = keys.text("timezone");
    member.aliases = keys.words("aliases");
    member.description = keys.text("description").value;
    keys.choice("type", field_types());  // The catalog knows better.
    keys.finish();
    if (member.name) members.push_back(std::move(member));
  }
  return members;
}

void check_dimension_words(const std::vector<MemberSpec>& dimensions, Report& report) {
  std::map<std::string, const MemberSpec*> named;
  for (const MemberSpec& dimension : dimensions) {
    std::vector<std::string> words = dimension.aliases;
    words.push_back(dimension.name.value);
    for (const std::string& word : words) {
      const MemberSpec* first = named.emplace(text::name_words(word), &dimension).first->second;
      if (first == &dimension) continue;
      report.slip(dimension.name.place,
                  in_quotes(word) + " names two dimensions: " + in_quotes(first->name.value) +
                      " and " + in_quotes(dimension.name.value));
    }
  }
}

Metric::Kind read_metric_kind(Keys& keys) {
  if (contains(field_types(), keys.text("type").value)) return Metric::Kind::simple;
  return keys.choice<Metric::Kind>("type", {"simple", "ratio", "derived"})
      .value_or(Metric::Kind::simple);
}

// A key that its kind of metric would not use could only mislead a reader of the file.
void check_metric_keys(Keys& keys, const MetricSpec& spec) {
  const auto need = [&](const std::string& key, bool needed, const std::string& where) {
    if (needed && !keys.node(key)) keys.fault(key, "is required for " + where);
  };
  const auto only = [&](const std::string& key, bool misplaced, const std::string& where) {
    if (misplaced) keys.fault(key, "is only for " + where);
  };
  const bool simple = spec.metric.kind == Metric::Kind::simple;
  const bool ratio = spec.metric.kind == Metric::Kind::ratio;
  const bool counts = spec.metric.aggregate == Metric::Aggregate::count;
  const bool per_key = spec.metric.aggregate == Metric::Aggregate::sum_distinct_on;

  need("agg", simple, "a simple metric");
  need("numerator", ratio, "a ratio");
  need("denominator", ratio, "a ratio");
  if (!spec.expr && (simple ? !counts : !ratio)) keys.fault("expr", "is required for this metric");
  if (per_key && spec.distinct_on.empty()) keys.fault("distinct_on", "is required for this metric");
  only("agg", !simple && keys.node("agg"), "a simple metric");
  only("expr", ratio && spec.expr, "a simple or derived metric");
  only("numerator", !ratio && spec.numerator, "type: ratio");
  only("denominator", !ratio && spec.denominator, "type: ratio");
  only("distinct_on", !per_key && !spec.distinct_on.empty(), "agg: sum_distinct_on");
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

MetricSpec read_metric(Keys& keys) {
  MetricSpec spec{.place = keys.place()};
  Metric& metric = spec.metric;
  metric.name = read_name(keys).value;
  metric.label = keys.text("label").value;
  metric.aliases = keys.words("aliases");
  metric.description = keys.text("description").value;
  metric.kind = read_metric_kind(keys);
  metric.aggregate = keys.choice<Metric::Aggregate>("agg", {"sum", "count", "count_distinct", "avg",
                                                            "min", "max", "sum_distinct_on"})
                         .value_or(Metric::Aggregate::count);
  metric.currency = read_currency(keys);
  metric.format =
      keys.choice<Metric::Format>("format", {"number", "currency", "percent"})
          .value_or(metric.currency.empty() ? Metric::Format::number : Metric::Format::currency);
  metric.better = keys.choice<Metric::Better>("better", {"", "higher", "lower"})
                      .value_or(Metric::Better::unknown);
  metric.level = keys.choice("additivity", {"flow", "level"}) == "level";
  spec.expr = keys.text("expr");
  spec.numerator = keys.text("numerator");
  spec.denominator = keys.text("denominator");
  spec.time = keys.text("agg_time_field");
  spec.filters = keys.texts("filters");
  spec.distinct_on = keys.names("distinct_on");
  keys.unsupported({"window_reading", "period_weight"});
  if (!metric.name.empty()) check_metric_keys(keys, spec);
  keys.finish();
  return spec;
}

std::vector<Text> read_hide(Keys& entity) {
  std::vector<Text> globs;
  for (const NodePtr& item : entity.items("hide")) {
    if (item->kind != Node::Kind::map) {
      globs.push_back(entity.scalar(*item, "hide"));
      continue;
    }
    Keys keys = entity.child(item, "hide");
    globs.push_back(keys.required("column"));
    keys.unsupported({"except_groups"});
    keys.finish();
  }
  std::erase_if(globs, [](const Text& glob) { return !glob; });
  return globs;
}

void read_freshness(Keys& entity, EntitySpec& spec) {
  if (!entity.node("freshness")) return;
  Keys keys = entity.map("freshness");
  Freshness& freshness = spec.entity.freshness.emplace();
  freshness.feed = keys.text("feed").value;
  freshness.max_hours = keys.number("max_hours", 0, most_hours).value_or(freshness.max_hours);
  freshness.hide_stale_rows = keys.choice("stale_rows", {"mark", "hide"}) == "hide";
  spec.freshness_column = keys.text("column");
  spec.row_flag = keys.text("row_flag");
  if (freshness.feed.empty() == !spec.freshness_column) {
    entity.fault("freshness", "needs either a feed or a column");
  }
  if (freshness.hide_stale_rows && !spec.row_flag) keys.fault("stale_rows", "needs a row_flag");
  keys.finish();
}

// "Avoid for: refunds (see billing); churn" -> "refunds", "churn"
std::vector<std::string> avoided_asks(std::string_view list) {
  std::string kept;
  int depth = 0;
  for (const char c : list) {
    if (c == '(' || c == '[') ++depth;
    if (depth == 0) kept += c == ';' ? ',' : c;
    if ((c == ')' || c == ']') && depth > 0) --depth;
  }
  std::vector<std::string> asks;
  for (const std::string& part : split(kept, ',')) {
    std::string ask = trim(part);
    if (ask.ends_with('.')) ask.pop_back();
    if (!ask.empty()) asks.push_back(ask);
  }
  return asks;
}

void read_routing_hints(Keys& keys, EntitySpec& spec) {
  constexpr std::string_view avoid = "avoid for:";
  spec.use_when = keys.strings("common_questions");
  for (const std::string& line : keys.strings("use_cases")) {
    if (!lower(line).starts_with(avoid)) {
      spec.use_when.push_back(line);
      continue;
    }
    for (const std::string& ask : avoided_asks(line.substr(avoid.size()))) {
      spec.avoid_for.push_back(ask);
    }
  }
}

}  // namespace

EntitySpec read_entity(Keys keys) {
  EntitySpec spec{.place = keys.place("name")};
  Entity& entity = spec.entity;
  entity.name = read_name(keys).value;
  entity.file = spec.place.file;
  entity.aliases = keys.words("aliases");
  entity.description = keys.text("description").value;
  entity.grain = keys.text("grain").value;
  entity.population = keys.text("population").value;

  Keys source = keys.map("source");
  spec.table = source.required("table");
  source.ignored({"connection"});
  source.finish();

  spec.time = keys.text("default_time_field");
  spec.display = keys.text("display");
  spec.population_filter = keys.text("population_filter");
  spec.key = keys.names("primary_key");
  spec.pinned = keys.names("pinned_dimensions");
  spec.hide = read_hide(keys);
  spec.internal = keys.names("internal");
  spec.fields = read_members(keys, "fields");
  spec.dimensions = read_members(keys, "dimensions");
  check_dimension_words(spec.dimensions, keys.report());
  for (Keys& metric : keys.maps("metrics")) spec.metrics.push_back(read_metric(metric));
  std::erase_if(spec.metrics, [](const MetricSpec& one) { return one.metric.name.empty(); });
  if (spec.fields.size() + spec.dimensions.size() + spec.metrics.size() > limit::members) {
    throw Error(sqlstate::limit_exceeded,
                "entity " + in_quotes(entity.name) + " has more than " +
                    std::to_string(limit::members) + " fields, dimensions and metrics",
                "Split it into several entities.");
  }
  read_freshness(keys, spec);
  read_routing_hints(keys, spec);

  keys.ignored({"exposed", "exposed_whole"});
  if (keys.node("joins")) keys.fault("joins", "belongs in a file under semantic/relationships");
  keys.finish();
  return spec;
}

RelationshipSpec read_relationship(Keys keys) {
  RelationshipSpec spec{.left = keys.required("left"), .right = keys.required("right")};
  spec.on = keys.any_of({"on", "condition", "true"});  // A YAML 1.1 writer saves `on` as true.
  if (!spec.on) keys.fault("on", "is required");
  spec.role = keys.text("role").value;
  spec.aliases = keys.words("aliases");

  Join& join = spec.join;
  join.file = keys.place().file;
  join.verbs = keys.words("verbs");
  keys.choice("type", {"left", "inner", "right", "full"});  // No kind of join may drop a row.
  if (keys.text("population_cascades")) join.population_cascades = keys.flag("population_cascades");
  const std::string kind =
      keys.choice("relationship", {"many_to_one", "one_to_one", "one_to_many"});
  join.left_is_one = kind.starts_with("one");
  join.right_is_one = kind.ends_with("one");

  if (!spec.role.empty() && !is_plain_name(spec.role)) {
    keys.fault("role", "must be lower-case letters, digits and underscores");
  }
  if (spec.role.empty() && !spec.aliases.empty()) keys.fault("aliases", "is only for a role");
  if (spec.role.empty() && spec.left && same_name(spec.left.value, spec.right.value)) {
    keys.fault("right", "is the same entity as \"left\"; give the relationship a role");
    spec.right.value.clear();
  }
  keys.finish();
  return spec;
}

}  // namespace dst::lens
