#include "lens/import/manifest.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <utility>

#include "base/error.h"
#include "base/json.h"
#include "base/lists.h"
#include "base/strings.h"
#include "lens/limits.h"
#include "lens/names.h"

namespace dst::lens::dbt {
namespace {

using Json = nlohmann::json;

[[noreturn]] void throw_no_manifest(const std::string& problem) {
  throw Error(sqlstate::invalid_parameter, "invalid semantic manifest: " + problem,
              "Run \"dbt parse\", and give the file target/semantic_manifest.json.");
}

// A key that is missing reads as null.
const Json& at(const Json& object, const char* key) {
  static const Json null;
  if (object.is_null()) return null;
  if (!object.is_object())
    throw_no_manifest("what should hold " + in_quotes(key) + " is no object");
  const auto found = object.find(key);
  return found == object.end() ? null : *found;
}

std::string as_text(const Json& value, const char* key) {
  if (value.is_structured()) throw_no_manifest(in_quotes(key) + " must be text");
  if (value.is_null()) return "";
  std::string text = trim(value.is_string() ? value.get<std::string>() : print_json(value));
  if (!is_text(text)) throw_no_manifest(in_quotes(key) + " holds a zero byte");
  return text;
}

std::string text_at(const Json& object, const char* key) { return as_text(at(object, key), key); }
std::string name_at(const Json& object, const char* key) { return lower(text_at(object, key)); }
bool flag_at(const Json& object, const char* key) { return at(object, key) == true; }

std::span<const Json> list_at(const Json& object, const char* key) {
  check_interrupts();
  const Json& list = at(object, key);
  if (list.is_null()) return {};
  if (!list.is_array()) throw_no_manifest(in_quotes(key) + " must be a list");
  if (list.size() > limit::files) {
    throw Error(sqlstate::limit_exceeded,
                "the manifest lists more than " + std::to_string(limit::files) + " " + key);
  }
  return list.get_ref<const Json::array_t&>();
}

Names texts_at(const Json& object, const char* key) {
  Names texts;
  for (const Json& item : list_at(object, key)) texts.push_back(as_text(item, key));
  return texts;
}

std::string name_of(const Json& object) {
  std::string name = object.is_string() ? lower(as_text(object, "name")) : name_at(object, "name");
  if (name.empty()) throw_no_manifest("something in it has no \"name\"");
  return name;
}

Names filters_at(const Json& object, const char* key) {
  const Json& filter = at(object, key);
  if (filter.is_string()) return {as_text(filter, key)};
  Names filters;
  const bool is_single = !at(filter, "where_sql_template").is_null();
  for (const Json& one : is_single ? std::span(&filter, 1) : list_at(filter, "where_filters")) {
    filters.push_back(text_at(one, "where_sql_template"));
  }
  return filters;
}

std::string window_at(const Json& object, const char* key) {
  const Json& window = at(object, key);
  if (!window.is_object()) return lower(as_text(window, key));
  return text_at(window, "count") + " " + name_at(window, "granularity");
}

Relation read_relation(const Json& json) {
  return {text_at(json, "database"), text_at(json, "schema_name"), text_at(json, "alias")};
}

// "db"."schema"."table"
Relation read_location(const std::string& location) {
  Names parts = split_table_name(location);
  parts.insert(parts.begin(), 2, "");
  return {parts[parts.size() - 3], parts[parts.size() - 2], parts.back()};
}

Element read_element(const Json& json) {
  const Json& params = at(json, "type_params");
  const Json& validity = at(params, "validity_params");
  return {name_of(json),
          name_at(json, "type"),
          text_at(json, "expr"),
          text_at(json, "label"),
          text_at(json, "description"),
          name_at(params, "time_granularity"),
          flag_at(json, "is_partition"),
          flag_at(validity, "is_start"),
          flag_at(validity, "is_end")};
}

Model read_model(const Json& json) {
  Model model{name_of(json),
              text_at(json, "label"),
              text_at(json, "description"),
              read_relation(at(json, "node_relation")),
              name_at(json, "primary_entity"),
              name_at(at(json, "defaults"), "agg_time_dimension")};
  for (const char* kind : {"entities", "dimensions"}) {
    for (const Json& item : list_at(json, kind)) {
      const Element& element = model.elements.emplace_back(read_element(item));
      if (element.type == "primary" && model.primary.empty()) model.primary = element.name;
    }
  }
  return model;
}

// Of a measure, or of a newer metric's `metric_aggregation_params`.
Aggregation read_aggregation(const Json& json, std::string model, std::string expr) {
  const Json& params = at(json, "agg_params");
  const Json& snapshot = at(json, "non_additive_dimension");
  return {std::move(model),
          name_at(json, "agg"),
          std::move(expr),
          name_at(json, "agg_time_dimension"),
          text_at(params, "percentile"),
          flag_at(params, "use_discrete_percentile"),
          flag_at(params, "use_approximate_percentile"),
          name_at(snapshot, "name"),
          name_at(snapshot, "window_choice"),
          texts_at(snapshot, "window_groupings")};
}

Aggregation with_empty_groups(Aggregation aggregation, const Json& json) {
  if (const std::string fill = text_at(json, "fill_nulls_with"); !fill.empty())
    aggregation.fill = fill;
  aggregation.joins_spine |= flag_at(json, "join_to_timespine");
  return aggregation;
}

Input read_input(const Json& json) {
  if (!json.is_object()) return {name_of(json)};
  return {name_of(json), name_at(json, "alias"), filters_at(json, "filter"),
          window_at(json, "offset_window"), name_at(json, "offset_to_grain")};
}

std::string first_of(const std::string& one, const std::string& other) {
  return one.empty() ? other : one;
}

class MetricReader {
 public:
  explicit MetricReader(const Json& manifest) : manifest_(manifest) {}

  std::vector<Metric> read() {
    const std::span<const Json> listed = list_at(manifest_, "metrics");
    for (const Json& json : listed) {
      metrics_.push_back({name_of(json), name_at(json, "type"), text_at(json, "label"),
                          text_at(json, "description"), filters_at(json, "filter"),
                          name_at(json, "time_granularity"),
                          flag_at(at(json, "type_params"), "is_private")});
    }
    for (const Json& model : list_at(manifest_, "semantic_models")) {
      for (const Json& measure : list_at(model, "measures")) add_measure(name_of(model), measure);
    }
    // The others take the simple ones' names for their measures.
    for (const bool simple : {true, false}) {
      for (std::size_t i = 0; i < listed.size(); ++i) {
        if ((metrics_[i].type == "simple") != simple) continue;
        Metric metric = metrics_[i];
        read_parameters(at(listed[i], "type_params"), metric);
        metrics_[i] = std::move(metric);
      }
    }
    return std::move(metrics_);
  }

 private:
  void add_measure(const std::string& model, const Json& json) {
    const std::string name = name_of(json);
    measures_[name] = read_aggregation(json, model, first_of(text_at(json, "expr"), name));
    if (!flag_at(json, "create_metric") || find_named(metrics_, name)) return;
    metrics_.push_back({.name = name,
                        .type = "simple",
                        .label = text_at(json, "label"),
                        .description = text_at(json, "description"),
                        .aggregation = measures_[name]});
  }

  Aggregation measure_of(const Json& input) {
    const Aggregation& measure = measures_[name_of(input)];
    return input.is_object() ? with_empty_groups(measure, input) : measure;
  }

  // The newer form names a metric, and the older a measure.
  Input simple_input(const Json& metric, const Json& measure, const std::string& user) {
    if (!metric.is_null()) return read_input(metric);
    Input input = read_input(measure);
    const Aggregation aggregation = measure_of(measure);
    const auto same = std::ranges::find_if(metrics_, [&](const Metric& other) {
      return other.type == "simple" && other.filters.empty() && other.aggregation == aggregation;
    });
    if (same != metrics_.end()) {
      input.name = same->name;
      return input;
    }
    input.name = unused_metric_name(metrics_, user, input.name);
    metrics_.push_back(
        {.name = input.name, .type = "simple", .is_private = true, .aggregation = aggregation});
    return input;
  }

  void read_simple(const Json& params, Metric& metric) {
    const Json& own = at(params, "metric_aggregation_params");
    const Json& measure = at(params, "measure");
    if (!measure.is_null()) {
      metric.aggregation = measure_of(measure);
      for (std::string& filter : read_input(measure).filters)
        add_once(metric.filters, std::move(filter));
    }
    if (!own.is_null() && metric.aggregation.model.empty()) {
      const std::string expr = first_of(text_at(params, "expr"), text_at(own, "expr"));
      metric.aggregation =
          read_aggregation(own, name_at(own, "semantic_model"), first_of(expr, metric.name));
    }
    metric.aggregation = with_empty_groups(metric.aggregation, params);
  }

  void read_cumulative(const Json& params, Metric& metric) {
    const Json& own = at(params, "cumulative_type_params");
    metric.inputs = {simple_input(at(own, "metric"), at(params, "measure"), metric.name)};
    metric.window = first_of(window_at(own, "window"), window_at(params, "window"));
    metric.grain_to_date =
        first_of(name_at(own, "grain_to_date"), name_at(params, "grain_to_date"));
    metric.period_agg = first_of(name_at(own, "period_agg"), "first");
  }

  void read_conversion(const Json& own, Metric& metric) {
    metric.inputs = {
        simple_input(at(own, "conversion_metric"), at(own, "conversion_measure"), metric.name),
        simple_input(at(own, "base_metric"), at(own, "base_measure"), metric.name)};
    metric.window = window_at(own, "window");
    metric.is_rate = name_at(own, "calculation") != "conversions";
    metric.same = {name_at(own, "entity")};
    for (const Json& pair : list_at(own, "constant_properties")) {
      const std::string base = name_at(pair, "base_property");
      const std::string converted = name_at(pair, "conversion_property");
      metric.same.push_back(base == converted ? base : base + " = " + converted);
    }
  }

  void read_parameters(const Json& params, Metric& metric) {
    check_interrupts();
    if (metric.type == "simple") read_simple(params, metric);
    if (metric.type == "cumulative") read_cumulative(params, metric);
    if (metric.type == "conversion") read_conversion(at(params, "conversion_type_params"), metric);
    if (metric.type == "ratio") {
      metric.inputs = {read_input(at(params, "numerator")), read_input(at(params, "denominator"))};
    }
    if (metric.type != "derived") return;
    metric.expr = text_at(params, "expr");
    for (const Json& input : list_at(params, "metrics")) metric.inputs.push_back(read_input(input));
  }

  const Json& manifest_;
  std::map<std::string, Aggregation> measures_;
  std::vector<Metric> metrics_;
};

std::vector<Spine> read_spines(const Json& configuration) {
  std::vector<Spine> spines;
  for (const Json& json : list_at(configuration, "time_spines")) {
    const Json& column = at(json, "primary_column");
    Spine& spine =
        spines.emplace_back(Spine{read_relation(at(json, "node_relation")), text_at(column, "name"),
                                  name_at(column, "time_granularity")});
    for (const Json& grain : list_at(json, "custom_granularities")) {
      spine.custom_grains.push_back(
          {name_of(grain), first_of(text_at(grain, "column_name"), name_of(grain))});
    }
  }
  for (const Json& json : list_at(configuration, "time_spine_table_configurations")) {
    Spine spine{read_location(text_at(json, "location")), text_at(json, "column_name"),
                name_at(json, "grain")};
    if (std::ranges::count(spines, spine.grain, &Spine::grain) == 0)
      spines.push_back(std::move(spine));
  }
  return spines;
}

SavedQuery read_saved_query(const Json& json) {
  const Json& params = at(json, "query_params");
  return {name_of(json),
          texts_at(params, "metrics"),
          texts_at(params, "group_by"),
          filters_at(params, "where"),
          texts_at(params, "order_by"),
          text_at(params, "limit")};
}

}  // namespace

std::string unused_metric_name(const std::vector<Metric>& taken, const std::string& user,
                               const std::string& part) {
  constexpr std::size_t room_for_number = 6;
  std::string stem = (user + "__" + part).substr(0, limit::name_bytes - room_for_number);
  while (!is_text(stem)) stem.pop_back();
  std::string name = stem;
  for (int number = 2; find_named(taken, name); ++number)
    name = stem + "_" + std::to_string(number);
  return name;
}

Manifest read_manifest(std::string_view text) {
  const Json json = parse_json(text);
  if (json.is_discarded()) throw_no_manifest("it is not JSON");
  if (!json.is_object() || !at(json, "semantic_models").is_array()) {
    const bool is_other_manifest = json.is_object() && json.contains("nodes");
    throw_no_manifest(is_other_manifest ? "this is dbt's manifest.json"
                                        : "it has no list \"semantic_models\"");
  }
  Manifest manifest{.metrics = MetricReader(json).read(),
                    .spines = read_spines(at(json, "project_configuration"))};
  std::set<std::string> names;
  for (const Json& model : list_at(json, "semantic_models")) {
    const std::string& name = manifest.models.emplace_back(read_model(model)).name;
    if (!names.insert(name).second)
      throw_no_manifest("two semantic models are named " + in_quotes(name));
  }
  for (const Json& query : list_at(json, "saved_queries"))
    manifest.saved_queries.push_back(read_saved_query(query));
  if (manifest.models.empty()) throw_no_manifest("it has no semantic model");
  return manifest;
}

}  // namespace dst::lens::dbt
