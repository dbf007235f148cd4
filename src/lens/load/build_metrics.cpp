// Metrics: their SQL, their operands, and which of them the lens selects.
#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "lens/limits.h"
#include "lens/load/build.h"
#include "lens/load/expression.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

std::vector<std::string> metric_names(const EntitySpec& entity) {
  std::vector<std::string> names;
  names.reserve(entity.metrics.size());
  for (const MetricSpec& spec : entity.metrics) names.push_back(spec.metric.name);
  return names;
}

bool is_selected(const Source& source, const std::string& metric) {
  return source.selected_metrics == nullptr ||
         std::ranges::any_of(*source.selected_metrics, [&](const Text& name) {
           return name.value == "*" || same_name(name.value, metric);
         });
}

// The metrics of one entity, each bound after its operands.
class Metrics {
 public:
  // `selected` has the lower-case names of all the metrics that the lens selects.
  Metrics(Build& build, EntityId id, const std::map<std::string, const MetricSpec*>& selected)
      : build_(build), id_(id), metrics_(build.lens.entities[id].metrics) {
    const Source& source = build.sources[id];
    for (const MetricSpec& spec : source.spec->metrics) {
      const bool kept = is_selected(source, spec.metric.name);
      // A dropped metric is not excluded while another entity serves its name.
      if (!kept && selected.contains(lower(spec.metric.name))) continue;
      metrics_.push_back(spec.metric);
      metrics_.back().selected = kept;
      states_.push_back({&spec});
    }
  }

  void bind_all() {
    for (MetricId id = 0; id < metrics_.size(); ++id) bind_one(id, 0);
    for (MetricId id = 0; id < metrics_.size(); ++id) {
      if (!states_[id].sql_type.empty()) continue;
      // It cannot be computed here, and is kept for its names alone.
      Metric& metric = metrics_[id];
      metric = {metric.name,        metric.label,    metric.aliases,
                metric.description, metric.selected, Metric::Kind::derived};
      metric.formula = {"NULL"};
    }
  }

 private:
  struct State {
    const MetricSpec* spec = nullptr;
    bool started = false;
    bool finished = false;
    std::string sql_type;  // Empty unless it is bound.
    std::size_t height = 1;
    std::size_t aggregates = 1;
    bool has_level = false;
    bool is_money = false;  // It is made from `money`, and given as `numeric`.
  };

  bool fail(MetricId id, const Place& place, const std::string& problem) {
    build_.report.fault(place, "metric " + in_quotes(metrics_[id].name) + " " + problem);
    return false;
  }

  bool too_deep(MetricId id) {
    return fail(id, states_[id].spec->place,
                "is nested more than " + std::to_string(limit::nesting) + " deep");
  }

  bool bind_one(MetricId id, std::size_t depth) {
    check_interrupts();
    State& state = states_[id];
    if (state.finished) return !state.sql_type.empty();
    if (state.started) return fail(id, state.spec->place, "is defined by itself");
    if (depth >= limit::nesting) return too_deep(id);
    state.started = true;

    Metric& metric = metrics_[id];
    const bool filtered = bind_filters(id);
    std::string type;
    if (metric.kind == Metric::Kind::simple) type = bind_simple(id);
    if (metric.kind == Metric::Kind::ratio) type = bind_ratio(id, depth);
    if (metric.kind == Metric::Kind::derived) type = bind_derived(id, depth);
    metric.time = resolve_time(build_, id_, state.spec->time, "agg_time_field");
    if (filtered && !type.empty() && check_level(id)) state.sql_type = type;
    state.finished = true;
    return !state.sql_type.empty();
  }

  [[nodiscard]] BindRules rules(MetricId id) const {
    const bool dropped = !metrics_[id].selected;
    return {.home = id_, .any_column = dropped, .may_leave_lens = dropped};
  }

  // Null after a fault, and for a dropped metric that reads what this lens cannot reach.
  const Expression* usable(MetricId id, const Bound& bound, const Text& text) {
    if (!bound.sql) return nullptr;
    if (metrics_[id].selected) check_reach(build_, id_, *bound.sql, text.place);
    const bool reached = !reads_others(*bound.sql, id_) ||
                         std::ranges::includes(build_.reached_from(id_), entities_read(*bound.sql));
    return reached ? &*bound.sql : nullptr;
  }

  bool bind_filters(MetricId id) {
    BindRules filter_rules = rules(id);
    filter_rules.reads_hidden = true;
    const std::vector<Text>& filters = states_[id].spec->filters;
    for (const Text& filter : filters) {
      const Bound bound = bind_predicate(build_, filter, filter_rules);
      if (const Expression* sql = usable(id, bound, filter)) metrics_[id].filters.push_back(*sql);
    }
    return metrics_[id].filters.size() == filters.size();
  }

  // This and the next two give the metric's SQL type, or nothing if it could not be bound.
  std::string bind_simple(MetricId id) {
    Metric& metric = metrics_[id];
    const MetricSpec& spec = *states_[id].spec;
    BindRules key_rules = rules(id);
    key_rules.any_column = true;
    for (const Text& key : spec.distinct_on) {
      const Bound bound = bind_value(build_, key, key_rules);
      if (const Expression* sql = usable(id, bound, key)) metric.distinct_on.push_back(*sql);
    }
    if (metric.distinct_on.size() != spec.distinct_on.size()) return "";
    const bool counts = metric.aggregate == Metric::Aggregate::count;
    if (!spec.expr || (counts && spec.expr.value == "*")) return "bigint";

    const Bound bound = bind_value(build_, spec.expr, rules(id));
    const Expression* sql = usable(id, bound, spec.expr);
    if (sql == nullptr) return "";
    metric.value = *sql;
    metric.value_type = bound.analysis.type;
    const std::string cast = metric.value_type == Type::money ? "::numeric" : "";
    const Checked<Analysis> total =
        analyse(build_, *sql, id_, aggregate_call(metric.aggregate) + "(", ")" + cast + ")");
    states_[id].is_money = metric.value_type == Type::money && !counts &&
                           metric.aggregate != Metric::Aggregate::count_distinct;
    if (const auto* analysis = std::get_if<Analysis>(&total)) return analysis->sql_type;
    report_sql(build_.report, spec.expr, std::get<SqlProblem>(total).message);
    return "";
  }

  std::string bind_ratio(MetricId id, std::size_t depth) {
    const MetricSpec& spec = *states_[id].spec;
    const bool numerator = spec.numerator && add_operand(id, spec.numerator, depth);
    const bool denominator = spec.denominator && add_operand(id, spec.denominator, depth);
    return numerator && denominator ? "numeric" : "";
  }

  std::string bind_derived(MetricId id, std::size_t depth) {
    const Text& expr = states_[id].spec->expr;
    if (!expr) return "";
    const std::optional<std::vector<Atom>> atoms =
        scan_fragment(expr, build_.catalog, build_.report);
    if (!atoms) return "";
    std::vector<std::string>& formula = metrics_[id].formula = {""};
    std::optional<std::string> operand;
    bool bound = true;
    for (const Atom& atom : *atoms) {
      std::string& text = operand ? *operand : formula.back();
      if (atom.spaced) text += ' ';
      if (atom.text == "{" && !operand) {
        operand.emplace();
      } else if (atom.text == "}" && operand) {
        bound = add_operand(id, {trim(*operand), expr.place}, depth) && bound;
        operand.reset();
        formula.emplace_back();
      } else {
        text += atom.text;
      }
    }
    if (operand || formula.size() == 1) {
      report_sql(build_.report, expr, "a formula must name other metrics, each as {name}");
      return "";
    }
    return bound ? check_formula(id, expr) : "";
  }

  Checked<Analysis> analyse_formula(const Metric& metric) {
    std::string sql = metric.formula.front();
    for (std::size_t i = 0; i < metric.operands.size(); ++i) {
      sql += "(NULL::" + states_[metric.operands[i].metric].sql_type + ")" + metric.formula[i + 1];
    }
    return analyse(build_, {{{sql}}}, std::nullopt);
  }

  // For a formula that holds money of its own, such as coalesce({fees}, 0::money).
  [[nodiscard]] Metric with_money_operands(Metric metric) const {
    for (std::size_t i = 0; i < metric.operands.size(); ++i) {
      if (states_[metric.operands[i].metric].is_money) metric.formula[i + 1].insert(0, "::money");
    }
    return metric;
  }

  std::string check_formula(MetricId id, const Text& expr) {
    Metric& metric = metrics_[id];
    Checked<Analysis> checked = analyse_formula(metric);
    if (std::holds_alternative<SqlProblem>(checked)) {
      metric = with_money_operands(metric);
      checked = analyse_formula(metric);
    }
    const auto* analysis = std::get_if<Analysis>(&checked);
    if (analysis == nullptr || !analysis->per_row) {
      report_sql(build_.report, expr,
                 (analysis != nullptr ? "it holds an aggregate" : std::get<1>(checked).message) +
                     "; a formula reads the entity only through its {metrics}");
      return "";
    }
    if (analysis->type != Type::money) {
      const auto is_money = [&](MetricRef operand) { return states_[operand.metric].is_money; };
      states_[id].is_money = std::ranges::all_of(metric.operands, is_money);
      return analysis->sql_type;
    }
    metric.formula.front().insert(0, "(");
    metric.formula.back() += ")::numeric";
    states_[id].is_money = true;
    return "numeric";
  }

  bool add_operand(MetricId id, const Text& name, std::size_t depth) {
    const std::optional<MetricId> operand = find_named(metrics_, name.value);
    const std::vector<std::string> declared = metric_names(*build_.sources[id_].spec);
    const auto is_name = [&](const std::string& other) { return same_name(other, name.value); };
    if (std::ranges::none_of(declared, is_name)) {
      return fail(id, name.place,
                  "uses " + in_quotes(name.value) + ", which is no metric of its entity" +
                      suggestion(name.value, declared));
    }
    if (metrics_[id].selected && !(operand && metrics_[*operand].selected)) {
      return fail(id, name.place,
                  "uses " + in_quotes(name.value) + ", which lens " + in_quotes(build_.lens.name) +
                      " does not select");
    }
    if (!operand || !bind_one(*operand, depth + 1)) return false;
    if (metrics_[*operand].aggregate == Metric::Aggregate::sum_distinct_on) {
      return fail(id, name.place, "cannot use " + in_quotes(name.value) + ", a sum_distinct_on");
    }

    State& state = states_[id];
    const State& used = states_[*operand];
    state.aggregates = (metrics_[id].operands.empty() ? 0 : state.aggregates) + used.aggregates;
    state.height = std::max(state.height, used.height + 1);
    state.has_level = state.has_level || used.has_level;
    metrics_[id].operands.push_back({id_, *operand});
    if (state.height > limit::nesting) return too_deep(id);
    return state.aggregates <= limit::aggregates ||
           fail(id, name.place,
                "holds more than " + std::to_string(limit::aggregates) + " aggregates");
  }

  bool check_level(MetricId id) {
    const Metric& metric = metrics_[id];
    State& state = states_[id];
    if (!metric.level) return true;
    if (metric.kind == Metric::Kind::ratio && !state.has_level) {
      return fail(id, state.spec->place, "is a ratio of flows, so it cannot be a level");
    }
    const bool timed = state.has_level || state.spec->time || build_.sources[id_].spec->time;
    state.has_level = true;
    return timed || fail(id, state.spec->place,
                         "is a level, so it needs an agg_time_field or a default_time_field");
  }

  Build& build_;
  EntityId id_;
  std::vector<Metric>& metrics_;
  std::vector<State> states_;
};

void check_selection(Build& build, const Source& source) {
  if (source.selected_metrics == nullptr) return;
  const std::vector<std::string> declared = metric_names(*source.spec);
  for (const Text& name : *source.selected_metrics) {
    const auto is_name = [&](const std::string& other) { return same_name(other, name.value); };
    if (name.value == "*" || std::ranges::any_of(declared, is_name)) continue;
    build.report.fault(name.place, "entity " + in_quotes(source.spec->entity.name) +
                                       " has no metric " + in_quotes(name.value) +
                                       suggestion(name.value, declared));
  }
}

}  // namespace

void add_metrics(Build& build) {
  std::map<std::string, const MetricSpec*> selected;
  for (EntityId id = 0; id < build.selected; ++id) {
    const Source& source = build.sources[id];
    check_selection(build, source);
    for (const MetricSpec& spec : source.spec->metrics) {
      if (!is_selected(source, spec.metric.name)) continue;
      const Place& first = selected.emplace(lower(spec.metric.name), &spec).first->second->place;
      if (&first == &spec.place) continue;
      build.report.fault(spec.place, "metric " + in_quotes(spec.metric.name) +
                                         " is already defined in " + first.file + ":" +
                                         std::to_string(first.line));
    }
  }
  for (EntityId id = 0; id < build.selected; ++id) Metrics(build, id, selected).bind_all();
}

}  // namespace dst::lens
