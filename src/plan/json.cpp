#include "plan/json.h"

#include <array>
#include <nlohmann/json.hpp>

#include "plan/values.h"

namespace dst::plan {
namespace {

using Json = nlohmann::ordered_json;

template <class Enum, std::size_t count>
const char* name_in(const std::array<const char*, count>& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

constexpr std::array comparisons = {"equal", "less", "at_most", "greater", "at_least"};
constexpr std::array filter_kinds = {"all",      "any",         "not",       "one_of",  "compare",
                                     "contains", "starts_with", "ends_with", "missing", "term",
                                     "period",   "linked",      "among"};
constexpr std::array measure_kinds = {"metric",  "count",   "count_distinct", "sum",
                                      "average", "minimum", "maximum",        "percentile"};
constexpr std::array order_kinds = {"group", "measure", "derived", "difference"};
constexpr std::array threshold_kinds = {"figure", "difference", "growth", "share"};
constexpr std::array derived_kinds = {"none", "share", "comparison", "change", "running_total"};
constexpr std::array rollup_kinds = {"count", "average", "minimum", "maximum", "median"};

class Printer {
 public:
  explicit Printer(const lens::Lens& lens) : lens_(lens) {}

  [[nodiscard]] Json print(const Plan& plan) const {
    Json json = Json::object();
    add(json, "measures", plan.measures);
    if (plan.subject) json["subject"] = lens_.entities[*plan.subject].name;
    add(json, "groups", plan.groups);
    if (plan.distinct) json["distinct"] = true;
    add(json, "filters", plan.filters);
    add(json, "thresholds", plan.thresholds);
    if (plan.empty_groups) json["empty_groups"] = true;
    add(json, "order", plan.order);
    if (plan.limit) json["limit"] = {{"count", plan.limit->count}};
    if (plan.limit && !plan.limit->within.empty()) json["limit"]["within"] = plan.limit->within;
    if (plan.limit && plan.limit->only_last) json["limit"]["only_last"] = true;
    if (plan.derived.kind != Derived::Kind::none) json["derived"] = print(plan.derived);
    if (plan.rollup) {
      json["rollup"] = {{"kind", name_in(rollup_kinds, plan.rollup->kind)},
                        {"kept_groups", plan.rollup->kept_groups}};
    }
    return json;
  }

 private:
  template <class Part>
  void add(Json& json, const char* key, const std::vector<Part>& parts) const {
    for (const Part& part : parts) json[key].push_back(print(part));
  }

  [[nodiscard]] Json print(const Field& field) const {
    std::string name = field.entity ? lens_.entities[*field.entity].name : "time";
    if (field.member) name += "." + lens_.entities[*field.entity].members[*field.member].name;
    if (field.bucket == Bucket::none && field.via.empty()) return name;
    Json json = {{"name", name}};
    if (field.bucket != Bucket::none) json["bucket"] = names_of(field.bucket).key;
    for (const EntityId id : field.via) json["via"].push_back(lens_.entities[id].name);
    return json;
  }

  [[nodiscard]] Json print(const Measure& measure) const {
    const lens::Entity& entity = lens_.entities[measure.entity];
    std::string name = entity.name;
    if (measure.kind == Measure::Kind::metric) {
      name += "." + entity.metrics[measure.index].name;
    } else if (measure.kind != Measure::Kind::count) {
      name += "." + entity.members[measure.index].name;
    }
    Json json = {{name_in(measure_kinds, measure.kind), name}};
    if (measure.kind == Measure::Kind::percentile) json["fraction"] = measure.fraction;
    return json;
  }

  static Json print(const calendar::Period& period) {
    Json json = Json::object();
    if (period.from) json["from"] = calendar::iso_date(*period.from);
    if (period.until) json["until"] = calendar::iso_date(*period.until);
    return json;
  }

  [[nodiscard]] Json print(const Filter& filter) const {
    using Kind = Filter::Kind;
    Json json = {{"kind", name_in(filter_kinds, filter.kind)}};
    if (filter.kind == Kind::term) {
      json["term"] = lens_.terms[filter.term].name;
    } else if (filter.kind > Kind::negation) {
      json["field"] = print(filter.field);
    }
    if (filter.kind == Kind::compare) json["op"] = name_in(comparisons, filter.op);
    if (!filter.values.empty()) json["values"] = filter.values;
    if (filter.other) json["other"] = print(*filter.other);
    if (filter.kind == Kind::period) json["period"] = print(filter.period);
    add(json, "children", filter.children);
    if (!filter.inner.empty()) json["inner"] = print(filter.inner.front());
    return json;
  }

  static Json print(const Threshold& threshold) {
    return {{"measure", threshold.measure},
            {"on", name_in(threshold_kinds, threshold.on)},
            {"op", name_in(comparisons, threshold.op)},
            {"value", threshold.value.value_or("average")}};
  }

  static Json print(const Order& order) {
    return {{"on", name_in(order_kinds, order.on)},
            {"index", order.index},
            {"descending", order.descending}};
  }

  [[nodiscard]] Json print(const Derived& derived) const {
    Json json = {{"kind", name_in(derived_kinds, derived.kind)}};
    add(json, "part", derived.part);
    add(json, "periods", derived.periods);
    if (derived.time.entity) json["time"] = print(derived.time);
    if (derived.lag != Bucket::none) json["lag"] = names_of(derived.lag).key;
    return json;
  }

  const lens::Lens& lens_;
};

}  // namespace

Json to_json(const lens::Lens& lens, const Plan& plan) { return Printer(lens).print(plan); }

}  // namespace dst::plan
