// dbt's semantic_manifest.json as plain values, whichever of its forms it has.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dst::lens::dbt {

using Names = std::vector<std::string>;

// Thrown for one thing that cannot be carried over exactly.
struct Unfit {
  std::string why;
};

struct Relation {
  std::string database;
  std::string schema;
  std::string table;
};

// A dimension, or what dbt calls an entity: a key.
struct Element {
  std::string name;
  std::string type;  // categorical or time; primary, unique, natural or foreign.
  std::string expr;
  std::string label;
  std::string description;
  std::string grain;
  bool is_partition = false;
  bool starts_validity = false;
  bool ends_validity = false;

  [[nodiscard]] bool is_key() const { return type != "categorical" && type != "time"; }
};

struct Model {
  std::string name;
  std::string label;
  std::string description;
  Relation relation;
  std::string primary;
  std::string time;
  std::vector<Element> elements;
};

// All that makes a simple metric's figure, but for its filters.
struct Aggregation {
  std::string model;
  std::string agg;
  std::string expr;
  std::string time;
  std::string percentile;
  bool is_discrete = false;
  bool is_approximate = false;
  std::string snapshot_time;
  std::string snapshot_choice;
  Names snapshot_per;
  std::string fill;
  bool joins_spine = false;
  bool operator==(const Aggregation&) const = default;
};

struct Input {
  std::string name;
  std::string alias;
  Names filters;
  std::string offset;  // "7 day"
  std::string offset_to_grain;
};

// In the older form, the measure that another kind of metric takes is here a private simple one.
struct Metric {
  std::string name;
  std::string type;
  std::string label;
  std::string description;
  Names filters;
  std::string default_grain;
  bool is_private = false;

  Aggregation aggregation;
  std::vector<Input> inputs;  // Of a conversion, the converted and then the base.
  std::string expr;
  std::string window;
  std::string grain_to_date;
  std::string period_agg;
  Names same;  // As the lens key.
  bool is_rate = true;
};

struct Spine {
  struct Grain {
    std::string name;
    std::string column;
  };

  Relation relation;
  std::string column;
  std::string grain;
  std::vector<Grain> custom_grains;
};

struct SavedQuery {
  std::string name;
  Names metrics;
  Names group_by;
  Names where;
  Names order_by;
  std::string limit;
};

struct Manifest {
  std::vector<Model> models;
  std::vector<Metric> metrics;
  std::vector<Spine> spines;
  std::vector<SavedQuery> saved_queries;
};

// For a part of the metric `user`.
std::string unused_metric_name(const std::vector<Metric>& taken, const std::string& user,
                               const std::string& part);

// Throws an Error for a text that is no manifest.
Manifest read_manifest(std::string_view text);

}  // namespace dst::lens::dbt
