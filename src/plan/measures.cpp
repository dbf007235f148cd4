#include "plan/measures.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "plan/expressions.h"

namespace dst::plan {
namespace {

using Function = Aggregate::Function;
using lens::Metric;

constexpr std::size_t max_pieces = 500;  // Formulas that nest can double at each level.

std::string shortest_text(double number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr};
}

bool reads_real(const lens::Lens& lens, const lens::Expression& expression) {
  for (const EntityId id : entities_read(expression)) {
    for (const std::string& column : columns_read(expression, id)) {
      if (column_type(lens.entities[id], column) == "real") return true;
    }
  }
  return false;
}

Aggregate member_aggregate(const lens::Entity& entity, const Measure& measure) {
  using Kind = Measure::Kind;
  if (measure.kind == Kind::count) return {entity.name + "_count", measure.entity};
  const lens::Member& member = entity.members[measure.index];
  const auto of = [&](const std::string& prefix, Function function) {
    return Aggregate{.name = prefix + member.name,
                     .entity = measure.entity,
                     .function = function,
                     .value = &member.sql,
                     .value_type = member.type};
  };
  if (measure.kind == Kind::count_distinct) return of("distinct_", Function::count_distinct);
  if (measure.kind == Kind::sum) return of("sum_", Function::sum);
  if (measure.kind == Kind::average) return of("average_", Function::avg);
  if (measure.kind == Kind::minimum) return of("minimum_", Function::min);
  if (measure.kind == Kind::maximum) return of("maximum_", Function::max);

  const std::string rank = std::to_string(std::lround(measure.fraction * 100));
  Aggregate aggregate = of(measure.fraction == 0.5 ? "median_" : "p" + rank + "_", Function::avg);
  aggregate.percentile = measure.fraction;
  return aggregate;
}

class Expander {
 public:
  Expander(const lens::Lens& lens, std::vector<Aggregate>& aggregates, Formula& formula)
      : lens_(lens), aggregates_(aggregates), formula_(formula) {}

  void add(const Aggregate& aggregate) {
    add_once(aggregates_, aggregate);
    const auto index = std::ranges::find(aggregates_, aggregate) - aggregates_.begin();
    formula_.pieces.push_back({"", static_cast<std::size_t>(index)});
    formula_.divides |= !aggregate.counts() && !aggregate.sums();
  }

  // `outer` holds what the metrics around this one hand down: filters, time and currency.
  void add(const Metric& metric, Aggregate outer, bool in_division) {
    check_interrupts();
    if (formula_.pieces.size() > max_pieces) cannot_express("its formula is too long");
    for (const lens::Expression& filter : metric.filters) add_once(outer.filters, &filter);
    if (metric.time) outer.time = metric.time;
    outer.has_currency |= !metric.currency.empty();
    outer.level |= metric.level && std::ranges::none_of(metric.operands, [&](lens::MetricRef id) {
                     return operand(outer, id).level;
                   });
    if (metric.kind == Metric::Kind::simple) return add_simple(metric, outer, in_division);
    if (metric.kind == Metric::Kind::ratio) return add_ratio(metric, outer);
    add_derived(metric, outer, in_division);
  }

 private:
  [[nodiscard]] const Metric& operand(const Aggregate& outer, lens::MetricRef id) const {
    return lens_.entities[outer.entity].metrics[id.metric];
  }

  void text(const std::string& sql) { formula_.pieces.push_back({sql}); }

  void add_simple(const Metric& metric, Aggregate aggregate, bool in_division) {
    aggregate.name = metric.name;
    aggregate.function = metric.aggregate;
    if (metric.value) aggregate.value = &*metric.value;
    aggregate.value_type = metric.value_type;
    if (aggregate.is(Function::sum_distinct_on)) aggregate.distinct_on = &metric.distinct_on;
    if (aggregate.time == lens_.entities[aggregate.entity].time) aggregate.time.reset();

    const lens::Member* member = metric.value ? as_member(lens_, *metric.value) : nullptr;
    const bool may_be_integer = aggregate.counts() || aggregate.sums() ||
                                (member != nullptr && member->type == Type::integer);
    if (!in_division || !may_be_integer) return add(aggregate);
    text("(1.0 * ");
    add(aggregate);
    text(")");
  }

  void add_ratio(const Metric& metric, const Aggregate& outer) {
    formula_.divides = true;
    text("(1.0 * ");
    add(operand(outer, metric.operands[0]), outer, false);
    text(" / nullif(");
    add(operand(outer, metric.operands[1]), outer, false);
    text(", 0))");
  }

  void add_derived(const Metric& metric, const Aggregate& outer, bool in_division) {
    if (metric.operands.empty()) cannot_express(spoken(metric.name) + " is not part of this lens");
    const auto has_slash = [](const std::string& sql) { return sql.find('/') != sql.npos; };
    const bool divides = std::ranges::any_of(metric.formula, has_slash);
    // Dividing by a constant, after the last operand, only changes the unit.
    formula_.divides |= std::any_of(metric.formula.begin(), metric.formula.end() - 1, has_slash);
    text("(");
    for (std::size_t i = 0; i < metric.operands.size(); ++i) {
      text(metric.formula[i]);
      add(operand(outer, metric.operands[i]), outer, in_division || divides);
    }
    text(metric.formula.back() + ")");
  }

  const lens::Lens& lens_;
  std::vector<Aggregate>& aggregates_;
  Formula& formula_;
};

bool is_interval(const lens::Entity& entity, const Measure& measure) {
  if (measure.kind == Measure::Kind::count || measure.kind == Measure::Kind::count_distinct) {
    return false;
  }
  if (measure.kind != Measure::Kind::metric) {
    return entity.members[measure.index].type == Type::interval;
  }
  const Metric& metric = entity.metrics[measure.index];
  return metric.value_type == Type::interval && metric.aggregate != Function::count &&
         metric.aggregate != Function::count_distinct;
}

// A sum or a mean of a field is money where a metric says so of that same field.
void borrow_format(const lens::Lens& lens, const Measure& measure, Output& output) {
  if (measure.kind == Measure::Kind::count || measure.kind == Measure::Kind::count_distinct) return;
  const lens::Entity& entity = lens.entities[measure.entity];
  for (const Metric& metric : entity.metrics) {
    const bool same_field = metric.value && metric.filters.empty() &&
                            as_member(lens, *metric.value) == &entity.members[measure.index];
    if (!same_field || metric.format != Metric::Format::currency) continue;
    output.format = metric.format;
    output.currency = metric.currency;
  }
}

}  // namespace

std::string Formula::sql(const std::vector<std::string>& figures) const {
  std::string text;
  for (const Piece& piece : pieces) {
    text += piece.text;
    if (piece.aggregate) text += figures[*piece.aggregate];
  }
  return text;
}

Measures expand(const Context& context, const std::vector<Measure>& measures) {
  Measures expanded;
  for (const Measure& measure : measures) {
    const lens::Entity& entity = context.entity(measure.entity);
    Formula formula{.output = {"", Output::Role::measure, expanded.formulas.size()},
                    .kind = measure_kind(context.lens, measure)};
    Expander expander(context.lens, expanded.aggregates, formula);
    if (measure.kind == Measure::Kind::metric) {
      const Metric& metric = entity.metrics[measure.index];
      expander.add(metric, {.entity = measure.entity}, false);
      formula.output.name = metric.name;
      formula.output.format = metric.format;
      formula.output.currency = metric.currency;
    } else {
      const Aggregate aggregate = member_aggregate(entity, measure);
      expander.add(aggregate);
      formula.output.name = aggregate.name;
      borrow_format(context.lens, measure, formula.output);
    }
    expanded.formulas.push_back(std::move(formula));
  }
  return expanded;
}

std::string call_sql(const lens::Lens& lens, const Aggregate& aggregate, const std::string& value) {
  if (aggregate.value == nullptr) return "count(*)";
  const std::string argument =
      aggregate.value_type == Type::money ? bracket(value) + "::numeric" : value;
  if (aggregate.percentile) {
    const lens::Member* member = as_member(lens, *aggregate.value);
    const bool is_discrete = member != nullptr && is_time(member->type);
    return (is_discrete ? "percentile_disc(" : "percentile_cont(") +
           shortest_text(*aggregate.percentile) + ") WITHIN GROUP (ORDER BY " + argument + ")";
  }
  // A sum of `real` values is kept in single precision, and drifts.
  if (aggregate.sums() && aggregate.value_type != Type::interval &&
      reads_real(lens, *aggregate.value)) {
    return "sum(" + bracket(argument) + "::double precision)";
  }
  return lens::aggregate_call(aggregate.function) + argument + ")";
}

Value measure_kind(const lens::Lens& lens, const Measure& measure) {
  const lens::Entity& entity = lens.entities[measure.entity];
  const lens::Member* member = nullptr;
  if (is_interval(entity, measure)) return {.type = Type::interval};
  if (measure.kind == Measure::Kind::metric) {
    const Metric& metric = entity.metrics[measure.index];
    const bool picks = metric.aggregate == Function::min || metric.aggregate == Function::max;
    if (metric.kind == Metric::Kind::simple && picks && metric.value) {
      member = as_member(lens, *metric.value);
    }
  } else if (measure.kind >= Measure::Kind::minimum) {
    member = &entity.members[measure.index];
  }
  if (member == nullptr || member->type == Type::money) return {};
  return member_value(entity, *member, "");
}

}  // namespace dst::plan
