// Entity and relationship files.
#include <algorithm>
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

void read_related(Keys& keys, MemberSpec& member) {
  using Aggregate = Related::Aggregate;
  member.from = keys.text("from");
  member.filters = keys.texts("filters");
  const std::optional<Aggregate> aggregate = keys.choice<Aggregate>(
      "agg", {"any", "count", "count_distinct", "sum", "avg", "min", "max", "first", "last"});
  if (!member.from) {
    for (const char* key : {"agg", "filters"}) {
      if (keys.node(key)) keys.fault(key, "is only for a dimension with \"from\"");
    }
    return;
  }
  if (!keys.text("agg")) keys.fault("agg", "is required for a dimension with \"from\"");
  if (aggregate == Aggregate::count && member.expr.value == "*") member.expr.value.clear();
  if (aggregate == Aggregate::any && member.expr) {
    keys.fault("expr", "is not for agg: any; give the condition as \"filters\"");
  }
  if (aggregate > Aggregate::count && !member.expr) {
    keys.fault("expr", "is required for agg: " + lower(keys.text("agg").value));
  }
  member.aggregate = aggregate.value_or(Aggregate::any);
}

std::vector<MemberSpec> read_members(Keys& entity, const std::string& key) {
  std::vector<MemberSpec> members;
  for (Keys& keys : entity.maps(key)) {
    MemberSpec member{.name = read_name(keys)};
    if (key == "dimensions") {
      member.expr = keys.text("expr");
      member.order = keys.names("order");
      read_related(keys, member);
    }
    member.verbs = keys.words("verbs");
    member.unit = keys.text("unit");
    member.unit_from = keys.text("unit_from");
    member.timezone = keys.text("timezone");
    member.grain = keys.choice<calendar::Grain>(
        "grain",
        {"", "millisecond", "second", "minute", "hour", "day", "week", "month", "quarter", "year"});
    if (member.grain && member.timezone) keys.fault("grain", "cannot go with \"timezone\"");
    member.shared = keys.flag("shared");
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

void read_validity(Keys& entity, EntitySpec& spec) {
  if (!entity.node("valid")) return;
  Keys keys = entity.map("valid");
  spec.valid_from = keys.required("from");
  spec.valid_to = keys.required("to");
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

std::vector<std::string> field_types() {
  return {"string", "number", "integer", "boolean", "timestamp", "date", "json"};
}

Text read_name(Keys& keys) {
  Text name = keys.required("name");
  if (name.value.size() > limit::name_bytes) {
    keys.fault("name", "is longer than " + std::to_string(limit::name_bytes) + " bytes");
  }
  return name;
}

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
  spec.list = keys.names("list");
  spec.partitioned_by = keys.names("partitioned_by");
  entity.known_as = keys.words("known_as");
  keys.node("imported");  // For the next import.
  read_validity(keys, spec);
  spec.hide = read_hide(keys);
  spec.internal = keys.names("internal");
  spec.fields = read_members(keys, "fields");
  spec.dimensions = read_members(keys, "dimensions");
  check_dimension_words(spec.dimensions, keys.report());
  for (Keys& metric : keys.maps("metrics")) spec.metrics.push_back(read_metric(metric));
  std::erase_if(spec.metrics, [](const MetricSpec& one) { return one.metric.name.empty(); });
  std::stable_partition(spec.metrics.begin(), spec.metrics.end(),
                        [](const MetricSpec& one) { return !one.metric.internal; });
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
  join.inferred = keys.flag("inferred");
  join.name = keys.text("name").value;
  join.at_row_time = keys.flag("at_row_time");
  join.allows_repeats = keys.choice("duplicates", {"decline", "count_once"}) == "count_once";
  keys.node("imported");
  const std::string kind =
      keys.choice("relationship", {"many_to_one", "one_to_one", "one_to_many"});
  join.left_is_one = kind.starts_with("one");
  join.right_is_one = kind.ends_with("one");
  if (join.at_row_time && kind != "many_to_one") {
    keys.fault("at_row_time", "is only for relationship: many_to_one");
  }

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
