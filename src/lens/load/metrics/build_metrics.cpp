// Metrics: their SQL, their operands and their time.
#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/strings.h"

#include "lens/limits.h"
#include "lens/load/build.h"
#include "lens/load/expression.h"
#include "lens/load/metrics/conditions.h"
#include "lens/load/metrics/formula.h"
#include "lens/load/metrics/metric_names.h"
#include "lens/load/metrics/timing.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

// The metrics of a lens, each bound after its operands.
class Metrics {
 public:
  explicit Metrics(Build& build) : build_(build), lens_(build.lens) {
    for (const std::vector<const MetricSpec*>& specs : declare_metrics(build)) {
      states_.emplace_back();
      for (const MetricSpec* spec : specs) states_.back().push_back({spec});
    }
  }

  void bind_all() {
    for (EntityId entity = 0; entity < states_.size(); ++entity) {
      for (MetricId id = 0; id < states_[entity].size(); ++id) {
        if (bind_one({entity, id}, 0)) continue;
        // It cannot be computed here, and is kept for its names alone.
        Metric& metric = metric_at({entity, id});
        metric = {metric.name,        metric.label,    metric.aliases,
                  metric.description, metric.selected, Metric::Kind::derived};
        metric.formula = {"NULL"};
        metric.internal = state_at({entity, id}).spec->metric.internal;
      }
    }
    for (Entity& entity : lens_.entities) {
      const auto first = std::ranges::find_if(entity.metrics, &Metric::internal);
      entity.internal_metrics.assign(first, entity.metrics.end());
      entity.metrics.erase(first, entity.metrics.end());
    }
  }

 private:
  struct State {
    const MetricSpec* spec = nullptr;
    bool started = false;
    bool finished = false;
    FigureType type;
    std::size_t height = 1;
    std::size_t aggregates = 1;
    bool has_level = false;
    bool accumulates = false;
    std::set<EntityId> measured;  // The entities of the simple metrics that it is made of.
    std::set<MetricRef> undated;  // Those metrics, if no key of theirs or above them gives a time.
  };

  Metric& metric_at(MetricRef at) { return lens_.entities[at.entity].metrics[at.metric]; }
  State& state_at(MetricRef at) { return states_[at.entity][at.metric]; }

  bool fail(MetricRef at, const Place& place, const std::string& problem) {
    build_.report.fault(place, "metric " + in_quotes(lens_.metric(at).name) + " " + problem);
    return false;
  }

  bool fail(MetricRef at, const std::string& problem) {
    return fail(at, state_at(at).spec->place, problem);
  }

  bool too_deep(MetricRef at) {
    return fail(at, "is nested more than " + std::to_string(limit::nesting) + " deep");
  }

  bool bind_one(MetricRef at, std::size_t depth) {
    check_interrupts();
    State& state = state_at(at);
    if (state.finished) return !state.type.sql_type.empty();
    if (state.started) return fail(at, "is defined by itself");
    if (depth >= limit::nesting) return too_deep(at);
    state.started = true;

    const FigureType type = bind_figure(at, depth);
    const bool filtered = bind_filters(at, depth);
    metric_at(at).time = resolve_period_time(build_, at.entity, state.spec->time, "agg_time_field");
    if (state.spec->time) {
      std::erase_if(state.undated, [&](MetricRef part) { return part.entity == at.entity; });
    }
    if (filtered && !type.sql_type.empty() && bind_timing(build_, at, *state.spec) &&
        check_level(at) && check_move(at)) {
      state.type = type;
    }
    state.finished = true;
    return !state.type.sql_type.empty();
  }

  FigureType bind_figure(MetricRef at, std::size_t depth) {
    const MetricSpec& spec = *state_at(at).spec;
    if (spec.metric.kind == Metric::Kind::simple) return bind_simple(at);
    if (spec.metric.kind == Metric::Kind::derived) return bind_derived(at, depth);
    if (spec.metric.kind == Metric::Kind::conversion) return bind_conversion(at, depth);
    if (spec.metric.kind != Metric::Kind::ratio) return bind_moved(at, depth);
    const bool numerator = add_operand(at, spec.numerator, depth);
    const bool denominator = add_operand(at, spec.denominator, depth);
    return {numerator && denominator ? "numeric" : ""};
  }

  [[nodiscard]] BindRules rules(MetricRef at) const {
    const bool dropped = !lens_.metric(at).selected;
    return {.home = at.entity, .any_column = dropped, .may_leave_lens = dropped};
  }

  // Null after a fault, and for a dropped metric that reads what this lens cannot reach.
  const Expression* usable(MetricRef at, const Bound& bound, const Text& text) {
    if (!bound.sql) return nullptr;
    bool reached = true;
    for (const EntityId entity : state_at(at).measured) {
      if (!reads_others(*bound.sql, entity)) continue;
      if (lens_.metric(at).selected) check_reach(build_, entity, *bound.sql, text.place);
      reached &= std::ranges::includes(build_.reached_from(entity), entities_read(*bound.sql));
    }
    return reached ? &*bound.sql : nullptr;
  }

  bool bind_filters(MetricRef at, std::size_t depth) {
    BindRules filter_rules = rules(at);
    filter_rules.reads_hidden = true;
    const FindMetric find_metric = [&](const Text& name) -> std::optional<BoundMetric> {
      const std::optional<MetricRef> found = find_operand(build_, at, name);
      if (!found || !bind_one(*found, depth + 1)) return std::nullopt;
      const State& used = state_at(*found);
      state_at(at).height = std::max(state_at(at).height, used.height + 1);
      if (state_at(at).height > limit::nesting && !too_deep(at)) return std::nullopt;
      return BoundMetric{*found, used.measured, used.type.sql_type};
    };
    bool bound = true;
    for (const Text& filter : state_at(at).spec->filters) {
      if (has_slots(build_, filter)) {
        bound &= add_condition(build_, filter, state_at(at).measured, find_metric, metric_at(at));
        continue;
      }
      const Bound predicate = bind_predicate(build_, filter, filter_rules);
      const Expression* sql = usable(at, predicate, filter);
      if (sql != nullptr) metric_at(at).filters.push_back(*sql);
      bound &= sql != nullptr;
    }
    return bound;
  }

  FigureType bind_simple(MetricRef at) {
    Metric& metric = metric_at(at);
    State& state = state_at(at);
    const MetricSpec& spec = *state.spec;
    state.measured = {at.entity};
    state.undated = {at};
    metric.level_per = resolve_members(build_, at.entity, spec.level_per, "level_per");
    BindRules key_rules = rules(at);
    key_rules.any_column = true;
    for (const Text& key : spec.distinct_on) {
      const Bound bound = bind_value(build_, key, key_rules);
      if (const Expression* sql = usable(at, bound, key)) metric.distinct_on.push_back(*sql);
    }
    if (metric.distinct_on.size() != spec.distinct_on.size()) return {};
    const bool counts = metric.aggregate == Metric::Aggregate::count;
    if (!spec.expr || (counts && spec.expr.value == "*")) return {"bigint"};

    const Bound bound = bind_value(build_, spec.expr, rules(at));
    const Expression* sql = usable(at, bound, spec.expr);
    if (sql == nullptr) return {};
    metric.value = *sql;
    metric.value_type = bound.analysis.type;
    if (metric.aggregate == Metric::Aggregate::percentile && !is_amount(metric.value_type)) {
      report_sql(build_.report, spec.expr,
                 "a percentile is of numbers or intervals, not of type " + bound.analysis.sql_type);
      return {};
    }
    const std::string cast = metric.value_type == Type::money ? "::numeric" : "";
    const Checked<Analysis> total =
        analyse(build_, *sql, at.entity, aggregate_call(metric.aggregate) + "(", ")" + cast + ")");
    const bool is_money = metric.value_type == Type::money && !counts &&
                          metric.aggregate != Metric::Aggregate::count_distinct;
    if (const auto* analysis = std::get_if<Analysis>(&total)) return {analysis->sql_type, is_money};
    report_sql(build_.report, spec.expr, std::get<SqlProblem>(total).message);
    return {};
  }

  FigureType bind_derived(MetricRef at, std::size_t depth) {
    const Text& expr = state_at(at).spec->expr;
    const std::optional<std::vector<Atom>> atoms =
        expr ? scan_slots(expr, build_.catalog, build_.report) : std::nullopt;
    if (!atoms) return {};
    bool bound = true;
    for (const Atom& atom : *atoms) {
      if (atom.names.empty()) continue;
      if (atom.names[0].empty()) fail(at, expr.place, "has {} with no name in it");
      bound = add_operand(at, {atom.names[0], expr.place}, depth) && bound;
    }
    if (!bound) return {};
    std::vector<FigureType> types;
    for (const MetricRef operand : metric_at(at).operands) types.push_back(state_at(operand).type);
    return bind_formula(build_, expr, *atoms, types, metric_at(at));
  }

  // A cumulative or an offset metric.
  FigureType bind_moved(MetricRef at, std::size_t depth) {
    Metric& metric = metric_at(at);
    const MetricSpec& spec = *state_at(at).spec;
    if (!add_operand(at, spec.of, depth)) return {};
    const Metric& of = lens_.metric(metric.operands[0]);
    if (!spec.states_format) metric.format = of.format;
    if (metric.currency.empty()) metric.currency = of.currency;
    if (metric.unit.empty()) metric.unit = of.unit;
    if (metric.better == Metric::Better::unknown) metric.better = of.better;
    return state_at(metric.operands[0]).type;
  }

  // Its groups and filters are those of the base's rows.
  FigureType bind_conversion(MetricRef at, std::size_t depth) {
    const MetricSpec& spec = *state_at(at).spec;
    const bool converted = add_operand(at, spec.of, depth);
    if (!add_operand(at, spec.base, depth) || !converted) return {};
    const Metric& metric = lens_.metric(at);
    state_at(at).measured = {metric.operands[1].entity};
    return metric.is_rate ? FigureType{"numeric"} : state_at(metric.operands[0]).type;
  }

  bool add_operand(MetricRef at, const Text& name, std::size_t depth) {
    const std::optional<MetricRef> operand = name ? find_operand(build_, at, name) : std::nullopt;
    if (!operand || !bind_one(*operand, depth + 1)) return false;
    State& state = state_at(at);
    const State& used = state_at(*operand);
    std::vector<MetricRef>& operands = metric_at(at).operands;
    state.aggregates = (operands.empty() ? 0 : state.aggregates) + used.aggregates;
    state.height = std::max(state.height, used.height + 1);
    state.has_level = state.has_level || used.has_level;
    state.accumulates = state.accumulates || used.accumulates;
    state.measured.insert(used.measured.begin(), used.measured.end());
    state.undated.insert(used.undated.begin(), used.undated.end());
    operands.push_back(*operand);
    if (state.height > limit::nesting) return too_deep(at);
    return state.aggregates <= limit::aggregates ||
           fail(at, name.place,
                "holds more than " + std::to_string(limit::aggregates) + " aggregates");
  }

  bool check_level(MetricRef at) {
    const Metric& metric = lens_.metric(at);
    State& state = state_at(at);
    state.accumulates = state.accumulates || metric.kind == Metric::Kind::cumulative;
    if (metric.weight_days != 0 && !state.has_level) {
      return fail(at, "has a period_weight, so one of its operands must be a level");
    }
    state.has_level = state.has_level || metric.snapshot;
    if (!metric.level || state.has_level) return true;
    if (metric.kind == Metric::Kind::ratio) {
      return fail(at, "is a ratio of flows, so it cannot be a level");
    }
    if (state.accumulates) return fail(at, "is cumulative, so it cannot be a level");
    state.has_level = true;
    std::erase_if(state.undated, [&](MetricRef part) {
      const EntitySpec& entity = *build_.sources[part.entity].spec;
      return entity.time || (entity.valid_from && state.spec->level_per.empty());
    });
    return state.undated.empty() ||
           fail(at, "is a level, so it needs an agg_time_field or a default_time_field");
  }

  // A dropped metric may get its time from an entity that only other lenses select.
  bool check_move(MetricRef at) {
    const Metric& metric = lens_.metric(at);
    const State& state = state_at(at);
    if (metric.kind == Metric::Kind::cumulative && state.has_level) {
      return fail(at, "cannot add up " + in_quotes(state.spec->of.value) + ", which holds a level");
    }
    if (metric.kind != Metric::Kind::cumulative && metric.kind != Metric::Kind::offset) return true;
    const auto has_time = [&](EntityId id) { return !build_.sources[id].spec->time.value.empty(); };
    for (const MetricRef part : state.undated) {
      if (std::ranges::any_of(build_.reached_from(part.entity), has_time)) continue;
      return metric.selected &&
             fail(at, "needs a time for " + in_quotes(lens_.metric(part).name) +
                          "; give that an agg_time_field, or its entity a default_time_field");
    }
    return true;
  }

  Build& build_;
  Lens& lens_;
  std::vector<std::vector<State>> states_;
};

}  // namespace

void add_metrics(Build& build) { Metrics(build).bind_all(); }

}  // namespace dst::lens
