// dbt's metrics as a lens's. An input that has a filter or an offset becomes an internal metric.
#include <algorithm>
#include <map>
#include <utility>

#include "base/error.h"
#include "base/json.h"
#include "base/lists.h"
#include "lens/import/jinja.h"
#include "lens/import/parts.h"
#include "lens/limits.h"
#include "lens/names.h"

namespace dst::lens::dbt {
namespace {

// "7 day" -> "7 days"
std::string length_of(const std::string& window) {
  return window.empty() || window.starts_with("1 ") || window.ends_with('s') ? window
                                                                             : window + "s";
}

Document number_or_text(const std::string& text) {
  const Document number = parse_ordered_json(text);
  return number.is_number() ? number : Document(text);
}

class MetricImporter {
 public:
  explicit MetricImporter(Import& job) : job_(job), named_(job.manifest.metrics) {}

  void run() {
    for (const Metric& metric : job_.manifest.metrics) place(metric, 0);
  }

 private:
  struct Placed {
    Entity* home = nullptr;  // Null if it is left out, or is still being placed.
    bool is_whole = false;   // Its SQL type is an integer.
  };

  // One metric in the making.
  struct Draft {
    const Metric& metric;
    std::size_t depth = 0;
    Document keys;
    std::vector<Document> helpers;
    Placed placed{.is_whole = true};
  };

  Placed place(const Metric& metric, std::size_t depth) {
    check_interrupts();
    if (const auto [known, is_new] = placed_.try_emplace(metric.name); !is_new)
      return known->second;
    const std::string item = item_name("metric", metric.name);
    job_.attempt(item, [&] {
      Draft draft{metric, depth};
      describe(draft);
      draft.helpers.insert(draft.helpers.begin(), draft.keys);
      for (Document& made : draft.helpers) {
        draft.placed.home->items["metrics " + made["name"].get<std::string>()] = item;
        draft.placed.home->metrics.push_back(std::move(made));
      }
      placed_[metric.name] = draft.placed;
    });
    return placed_[metric.name];
  }

  void describe(Draft& draft) {
    const Metric& metric = draft.metric;
    if (!is_plain_name(metric.name))
      throw Unfit{"its name is not of plain letters, digits and underscores"};
    if (draft.depth >= limit::nesting) throw Unfit{"it is nested too deeply"};
    draft.keys["name"] = metric.name;
    if (metric.label != metric.name) put(draft.keys, "label", metric.label);
    put(draft.keys, "internal", metric.is_private);
    if (metric.type != "simple") draft.keys["type"] = metric.type;
    Names filters = metric.filters;
    if (metric.type == "simple") {
      describe_simple(draft);
    } else if (metric.type == "ratio") {
      draft.keys["numerator"] = operand(draft, metric.inputs[0]);
      draft.keys["denominator"] = operand(draft, metric.inputs[1]);
      draft.placed.is_whole = false;
    } else if (metric.type == "derived") {
      describe_derived(draft);
    } else if (metric.type == "cumulative" || metric.type == "conversion") {
      describe_over_time(draft);
      for (const std::string& filter : metric.inputs.back().filters) add_once(filters, filter);
    } else {
      throw Unfit{"a lens has no metric of type " + in_quotes(metric.type)};
    }
    put(draft.keys, "filters", slotted(filters));
    put(draft.keys, "default_grain", metric.default_grain);
    const bool is_filler = metric.description == metric.name ||
                           metric.description.starts_with("Metric created from measure");
    if (!is_filler) put(draft.keys, "description", metric.description);
  }

  [[nodiscard]] Names slotted(Names filters) const {
    for (std::string& filter : filters) filter = with_slots(filter, job_.grains);
    return filters;
  }

  Entity& home_of(const Aggregation& aggregation) {
    const auto found = std::ranges::find_if(job_.entities, [&](const Entity& entity) {
      return entity.model != nullptr && entity.model->name == aggregation.model;
    });
    if (found != job_.entities.end()) return *found;
    throw Unfit{aggregation.model.empty()
                    ? "no semantic model has its measure"
                    : "it needs " + item_name("semantic model", aggregation.model)};
  }

  void put_aggregate(Draft& draft, Entity& home) {
    const Aggregation& of = draft.metric.aggregation;
    static const std::map<std::string, std::string> calls{{"sum", "sum"},
                                                          {"sum_boolean", "sum"},
                                                          {"count", "count"},
                                                          {"count_distinct", "count_distinct"},
                                                          {"average", "avg"},
                                                          {"min", "min"},
                                                          {"max", "max"},
                                                          {"median", "median"},
                                                          {"percentile", "percentile"}};
    if (!calls.contains(of.agg)) throw Unfit{"a lens has no aggregate " + in_quotes(of.agg)};
    if (of.is_approximate) throw Unfit{"PostgreSQL has no approximate percentile"};
    if (of.expr == "1" && (of.agg == "sum" || of.agg == "count")) {
      draft.keys["agg"] = "count";
      return;
    }
    const auto [sql, analysis] =
        row_sql(job_, home,
                of.agg == "sum_boolean" ? "CASE WHEN " + of.expr + "\nTHEN 1 ELSE 0 END" : of.expr);
    const std::string& call = calls.at(of.agg);
    draft.keys["agg"] = call;
    draft.keys["expr"] = sql;
    if (call == "percentile") draft.keys["percentile"] = number_or_text(of.percentile);
    if (call == "percentile" || call == "median") put(draft.keys, "discrete", of.is_discrete);
    const bool keeps_integers =
        call == "min" || call == "max" || (call == "sum" && analysis.sql_type != "bigint");
    draft.placed.is_whole =
        call.starts_with("count") || (keeps_integers && analysis.type == Type::integer);
  }

  void describe_simple(Draft& draft) {
    const Aggregation& of = draft.metric.aggregation;
    Entity& home = home_of(of);
    draft.placed.home = &home;
    const auto member = [&](const std::string& name) {
      if (!home.sql.contains(name)) throw Unfit{"it needs " + in_quotes(of.model + "." + name)};
      return name;
    };
    put_aggregate(draft, home);
    if (member(of.time.empty() ? home.model->time : of.time) != home.model->time)
      draft.keys["agg_time_field"] = of.time;
    if (!of.snapshot_time.empty()) {
      Document& snapshot = draft.keys["snapshot"];
      snapshot = {{"take", of.snapshot_choice == "max" ? "last" : "first"},
                  {"time", member(of.snapshot_time)}};
      for (const std::string& key : of.snapshot_per) snapshot["per"].push_back(member(lower(key)));
    }
    if (of.fill.empty() && !of.joins_spine) draft.keys["when_empty"] = "blank";
    if (!of.fill.empty()) draft.keys["fill_nulls_with"] = number_or_text(of.fill);
    put(draft.keys, "join_to_timespine", of.joins_spine);
  }

  const Metric& use(Draft& draft, const std::string& name) {
    const std::optional<std::size_t> found = find_named(job_.manifest.metrics, name);
    const Placed used = found ? place(job_.manifest.metrics[*found], draft.depth + 1) : Placed();
    if (used.home == nullptr) throw Unfit{"it needs " + item_name("metric", name)};
    if (draft.placed.home == nullptr) draft.placed.home = used.home;
    draft.placed.is_whole &= used.is_whole;
    return job_.manifest.metrics[*found];
  }

  std::string operand(Draft& draft, const Input& input) {
    use(draft, input.name);
    const bool moves = !input.offset.empty() || !input.offset_to_grain.empty();
    if (!moves && input.filters.empty()) return input.name;
    std::string name = unused_metric_name(named_, draft.metric.name,
                                          input.alias.empty() ? input.name : input.alias);
    named_.push_back({name});
    Document helper{{"name", name}, {"internal", true}, {"type", moves ? "offset" : "derived"}};
    helper[moves ? "of" : "expr"] = moves ? input.name : "{" + input.name + "}";
    put(helper, "by", length_of(input.offset));
    put(helper, "to_start_of", input.offset_to_grain);
    if (moves) helper["along"] = "spine";
    put(helper, "filters", slotted(input.filters));
    draft.helpers.push_back(std::move(helper));
    return name;
  }

  void describe_derived(Draft& draft) {
    std::map<std::string, std::string> operands;
    for (const Input& input : draft.metric.inputs) {
      operands[input.alias.empty() ? input.name : input.alias] = operand(draft, input);
    }
    if (operands.empty()) throw Unfit{"it has no metrics"};
    const std::string sql = formula_sql(job_, draft.metric.expr, operands);
    draft.keys["expr"] = sql;
    const bool divides = sql.find('/') != std::string::npos;
    put(draft.keys, "integer_division", divides);
    draft.placed.is_whole &= sql.find_first_of(".:") == std::string::npos &&
                             lower(sql).find("cast") == std::string::npos;
    if (divides && draft.placed.is_whole) {
      job_.notices.push_back(
          item_name("metric", draft.metric.name) +
          " divides whole numbers, and drops the fraction as dbt does on PostgreSQL");
    }
  }

  void describe_over_time(Draft& draft) {
    const Metric& metric = draft.metric;
    const Input& of = metric.inputs.front();
    if (metric.type == "conversion") {
      draft.keys["base"] = use(draft, metric.inputs.back().name).name;
      if (!use(draft, of.name).filters.empty() || !of.filters.empty()) {
        throw Unfit{"dbt gives no meaning to a filter on the events that convert"};
      }
      draft.keys["same"] = metric.same;
      if (!metric.is_rate) draft.keys["calculation"] = "count";
    }
    draft.keys["of"] = use(draft, of.name).name;
    put(draft.keys, "window", length_of(metric.window));
    put(draft.keys, "to_date", metric.grain_to_date);
    if (metric.type == "cumulative") draft.keys["along"] = "spine";
    put(draft.keys, "period_agg", metric.period_agg);
    draft.placed.is_whole &=
        metric.type == "cumulative" ? metric.period_agg != "average" : !metric.is_rate;
  }

  Import& job_;
  std::vector<Metric> named_;  // With those that were made for inputs.
  std::map<std::string, Placed> placed_;
};

}  // namespace

void add_metrics(Import& job) { MetricImporter(job).run(); }

}  // namespace dst::lens::dbt
