#include "plan/translate.h"

#include <algorithm>
#include <array>
#include <map>

#include "plan/filters.h"
#include "query/check.h"
#include "query/measures.h"
#include "query/types.h"
#include "sql/rows/fields.h"

namespace dst::plan {
namespace {

using query::Query;
using query::Value;
using Operator = query::Arithmetic::Operator;
using On = Threshold::On;

Value combined(Operator op, const Value& left, const Value& right) {
  return {query::Arithmetic{op, left, right}};
}

Value to_figure(const lens::Lens& lens, const Measure& measure) {
  using enum query::Function;
  to_field(lens, {measure.entity});
  if (measure.kind == Measure::Kind::metric) {
    require(measure.index < lens.entities[measure.entity].metrics.size(),
            "The plan names a metric that the lens does not have.");
    return {query::Metric{measure.entity, measure.index}};
  }
  if (measure.kind == Measure::Kind::count) return {query::Aggregate{count, measure.entity}};
  const auto function = static_cast<query::Function>(static_cast<int>(measure.kind) - 1);
  return {query::Aggregate{function, measure.entity,
                           Value{to_field(lens, {measure.entity, measure.index})},
                           function == percentile ? measure.fraction : 0}};
}

// A ratio, a mean or the like is no part of any total.
bool divides(const query::Measures& measures, const query::Formula& formula) {
  if (formula.kind == query::Formula::Kind::measure) {
    return measures.all()[formula.index].function > query::Function::sum;
  }
  if (formula.kind == query::Formula::Kind::arithmetic) return true;
  // Dividing by a constant, after the last operand, only changes the unit.
  const std::vector<std::string>& parts = formula.metric->formula;
  return std::any_of(parts.begin(), parts.end() - 1,
                     [](const std::string& sql) { return sql.find('/') != sql.npos; }) ||
         std::ranges::any_of(formula.operands,
                             [&](const auto& one) { return divides(measures, one); });
}

// A year of weeks is 52 of them, so that a Monday stays a Monday.
calendar::Span span_of(Bucket bucket, Bucket lag) {
  using calendar::Unit;
  require(is_calendar(bucket) && is_calendar(lag) && lag >= bucket &&
              !(bucket == Bucket::week && lag == Bucket::month),
          "A change needs a breakdown by a day, week, month, quarter or year that fits its step.");
  if (bucket == Bucket::week && lag != bucket) return {lag == Bucket::year ? 52 : 13, Unit::week};
  constexpr std::array units = {Unit::day, Unit::week, Unit::month, Unit::quarter, Unit::year};
  return {1, units.at(static_cast<std::size_t>(lag) - 1)};
}

class Translator {
 public:
  Translator(const lens::Lens& lens, const Plan& plan, std::size_t depth)
      : lens_(lens),
        plan_(plan),
        depth_(depth),
        kept_(plan.rollup ? plan.rollup->kept_groups : 0) {}

  Query run() && {
    require(!plan_.measures.empty() || !plan_.groups.empty(),
            "There is nothing to measure or list.");
    require(!plan_.rollup || kept_ < plan_.groups.size(),
            "There are no groups to count or average.");
    for (const Field& group : plan_.groups) keys_.push_back({{to_field(lens_, group)}});
    for (const Measure& measure : plan_.measures)
      query_.figures.push_back(to_figure(lens_, measure));
    if (plan_.measures.empty()) set_list();
    roots_ = central_entities(lens_, query_);
    query_.where = to_tests(lens_, plan_.filters, roots_, depth_);
    for (std::size_t i = 0; i < keys_.size(); ++i) keys_[i].not_null = drops_null(i);
    query_.keys.assign(keys_.begin() + static_cast<std::ptrdiff_t>(kept_), keys_.end());
    for (const Value& measure : std::exchange(query_.figures, {})) add_figures(measure);
    for (const Threshold& threshold : plan_.thresholds) add_threshold(threshold);
    query_.fill = fill();
    const bool ranks_after_rollup = plan_.limit && kept_ > 0 && plan_.limit->within.empty();
    if (plan_.limit && !ranks_after_rollup) set_top(kept_);
    if (plan_.rollup) roll_up();
    if (ranks_after_rollup) set_top(0);
    for (const Order& order : plan_.order) {
      if (const std::optional<Value> by = sorted_by(order, 0))
        query_.order.push_back({*by, order.descending});
    }
    // Each ranking is shown whole.
    if (query_.top && !query_.order.empty() && query_.order.front() == query_.top->order) {
      auto place = query_.order.begin();
      for (const std::size_t key : query_.top->within) {
        place = query_.order.insert(place, {query_.keys[key].value}) + 1;
      }
    }
    return std::move(query_);
  }

 private:
  void set_list() {
    require(plan_.subject || plan_.groups.front().entity, "The list has no entity to list.");
    require(plan_.derived.kind == Derived::Kind::none && !plan_.empty_groups,
            "A share, a change or a count of none needs a measure.");
    query_.rows =
        to_field(lens_, {plan_.subject ? plan_.subject : plan_.groups.front().entity}).entity;
    query_.distinct = plan_.distinct;
  }

  // Rows that have no client make a NULL group, which is not a client to rank or to count.
  [[nodiscard]] bool drops_null(std::size_t group) const {
    if (query_.rows && !plan_.distinct) return false;
    const query::Field& field = *keys_[group].value.as<query::Field>();
    const bool ranked = plan_.limit && std::ranges::count(plan_.limit->within, group) == 0;
    const bool tested =
        (!plan_.thresholds.empty() || plan_.empty_groups) && identifies_row(lens_, field);
    if (!ranked && !(plan_.rollup && group >= kept_) && !tested) return false;
    // The time of a measure is no detail, and may be a metric's own.
    std::vector<query::Key> named = keys_;
    std::erase_if(named,
                  [](const query::Key& key) { return !key.value.as<query::Field>()->entity; });
    const auto place =
        std::ranges::find(named, keys_[group].value, &query::Key::value) - named.begin();
    sql::Context context(lens_);
    return !field.entity || named.size() == 1 ||
           !is_detail(context, {roots_.front()}, named, place);
  }

  // Where they cross the same link, the filters and the Plan's own speak of one row.
  [[nodiscard]] Value only(const Value& measure, const std::vector<Filter>& filters) const {
    std::vector<Filter> both = plan_.filters;
    both.insert(both.end(), filters.begin(), filters.end());
    std::vector<query::Test> tests = to_tests(lens_, both, roots_, depth_);
    if (tests.size() != 1 || !tests.front().as<query::Together>())
      tests = to_tests(lens_, filters, roots_, depth_);
    return {query::Only{measure, all_of(std::move(tests))}};
  }

  [[nodiscard]] query::Move along_time(query::Move::Kind kind) const {
    const std::optional<std::size_t> key = time_key(lens_, keys_);
    require(key.has_value(), "A change or a running total needs a breakdown by time.");
    query::Move move{.kind = kind, .time = *keys_[*key].value.as<query::Field>()};
    move.time.grain = calendar::Grain::none;
    const Bucket bucket = plan_.groups[*key].bucket;
    if (kind == query::Move::Kind::earlier) {
      move.span = span_of(bucket, plan_.derived.lag == Bucket::none ? bucket : plan_.derived.lag);
    }
    return move;
  }

  void add(On role, const Value& figure) {
    by_role_.back()[role] = figure;
    query_.figures.push_back(figure);
  }

  // Beside another breakdown, each stretch of time is a whole of its own.
  void add_share(const Value& measure) {
    const Derived& derived = plan_.derived;
    require(!derived.part.empty() || !plan_.groups.empty(),
            "A share needs a part or a breakdown to set against the whole.");
    query::Measures measures(lens_);
    if (divides(measures, measures.add(measure))) {
      query::cannot_express(query::spoken(name_of(lens_, measure)) +
                            " is not a part of a total, so it has no share");
    }
    query::Total total{measure};
    for (std::size_t i = kept_; i < plan_.groups.size(); ++i) {
      if (is_calendar(plan_.groups[i].bucket)) total.within.push_back(i - kept_);
    }
    if (total.within.size() == query_.keys.size() && !total.within.empty()) total.within.clear();
    const Value part = derived.part.empty() ? measure : only(measure, derived.part);
    add(On::figure, part);
    add(On::share, combined(Operator::share, part, derived.part.empty() ? Value{total} : measure));
  }

  // Where groups are picked by how they moved, one whose rows stopped or began has moved too.
  [[nodiscard]] bool counts_absent_as_zero(const Value& measure) const {
    const bool picks = std::ranges::count(plan_.order, Order::On::difference, &Order::on) > 0 ||
                       std::ranges::count(plan_.thresholds, On::figure, &Threshold::on) <
                           std::ssize(plan_.thresholds);
    query::Measures measures(lens_);
    return picks && !divides(measures, measures.add(measure)) &&
           std::ranges::all_of(measures.all(), &query::Measure::is_additive);
  }

  void add_movement(Value figure, Value baseline, bool absent_is_zero) {
    if (absent_is_zero) {
      figure = combined(Operator::otherwise, figure, {query::Constant{"0"}});
      baseline = combined(Operator::otherwise, baseline, {query::Constant{"0"}});
    }
    add(On::difference, combined(Operator::subtract, figure, baseline));
    add(On::growth, combined(Operator::growth, figure, baseline));
  }

  void add_figures(const Value& measure) {
    using Kind = Derived::Kind;
    const Derived& derived = plan_.derived;
    require(derived.part.empty() || derived.kind == Kind::share, "Only a share has a part.");
    require(derived.periods.size() == (derived.kind == Kind::comparison ? 2U : 0U),
            "A comparison needs two periods, and nothing else has any.");
    require(derived.kind == Kind::none || is_numeric(type_of(lens_, measure).type),
            "That needs a measure that is a number.");
    by_role_.emplace_back();
    if (derived.kind == Kind::share) return add_share(measure);
    if (derived.kind == Kind::comparison) {
      const auto during = [&](const calendar::Period& period) {
        return only(measure,
                    {{.kind = Filter::Kind::period, .field = derived.time, .period = period}});
      };
      add(On::figure, during(derived.periods[0]));
      query_.figures.push_back(during(derived.periods[1]));
      return add_movement(during(derived.periods[0]), during(derived.periods[1]),
                          counts_absent_as_zero(measure));
    }
    add(On::figure, measure);
    if (derived.kind == Kind::change) {
      add_movement(measure, {query::Moved{measure, along_time(query::Move::Kind::earlier)}}, false);
    } else if (derived.kind == Kind::running_total) {
      query_.figures.push_back({query::Moved{measure, along_time(query::Move::Kind::running)}});
    }
  }

  [[nodiscard]] const Value& figure(std::size_t measure, On role) const {
    require(measure < by_role_.size(), "There is no such measure to test or to sort by.");
    require(by_role_[measure].contains(role), role == On::share
                                                  ? "There is no share to test."
                                                  : "A difference needs two periods to compare.");
    return by_role_[measure].at(role);
  }

  void add_threshold(const Threshold& threshold) {
    const Value& tested = figure(threshold.measure, threshold.on);
    query_.having.push_back(
        {query::Compare{tested, threshold.op,
                        threshold.value ? Value{query::Constant{*threshold.value}}
                                        : Value{query::Across{.of = tested}}}});
  }

  // A trend shows its empty buckets, and an average per bucket counts them.
  [[nodiscard]] query::Fill fill() const {
    if (plan_.empty_groups) return query::Fill::members;
    const bool averages = plan_.rollup && (plan_.rollup->kind == Rollup::Kind::average ||
                                           plan_.rollup->kind == Rollup::Kind::median);
    const bool is_trend = !plan_.measures.empty() && query_.keys.size() == 1 &&
                          is_calendar(plan_.groups.back().bucket) && plan_.thresholds.empty() &&
                          !plan_.limit && plan_.derived.kind != Derived::Kind::comparison;
    return is_trend && (plan_.rollup ? averages : depth_ == 0) ? query::Fill::buckets
                                                               : query::Fill::none;
  }

  // None for what a rollup has taken away. `skipped` groups come before the Query's keys.
  [[nodiscard]] std::optional<Value> sorted_by(const Order& order, std::size_t skipped) const {
    if (order.on == Order::On::group) {
      require(order.index < keys_.size(), "There is no such column to sort by.");
      if (order.index < skipped || order.index - skipped >= query_.keys.size()) return std::nullopt;
      return keys_[order.index].value;
    }
    if (order.on == Order::On::measure) {
      if (plan_.rollup && order.index >= by_role_.size()) return std::nullopt;
      return figure(order.index, On::figure);
    }
    require(plan_.derived.kind != Derived::Kind::none, "There is no share or growth to sort by.");
    if (order.on == Order::On::difference) return figure(0, On::difference);
    if (plan_.derived.kind == Derived::Kind::running_total) return query_.figures.at(1);
    return figure(0, plan_.derived.kind == Derived::Kind::share ? On::share : On::growth);
  }

  void set_top(std::size_t skipped) {
    const Limit& limit = *plan_.limit;
    require(!query_.keys.empty(), "A ranking needs something to rank.");
    require(limit.count > 0, "A ranking keeps from 1 to a billion rows.");
    const Order order = !plan_.order.empty()     ? plan_.order.front()
                        : query_.figures.empty() ? Order{Order::On::group, skipped}
                                                 : Order{Order::On::measure, 0, true};
    if (plan_.order.empty() && query_.rows && !query_.distinct && limit.within.empty() &&
        !limit.only_last) {
      query_.limit = limit.count;
      return;
    }
    const std::optional<Value> by = sorted_by(order, skipped);
    query::Top top{
        by ? query::Order{*by, order.descending} : query::Order{query_.keys.front().value},
        limit.count, limit.only_last ? query::Top::Cut::place : query::Top::Cut::rows};
    for (const std::size_t group : limit.within) {
      if (group >= skipped) add_once(top.within, group - skipped);
    }
    require(limit.within.size() >= top.within.size() + skipped,
            "There is no such group to rank within.");
    std::ranges::sort(top.within);
    query_.top = std::move(top);
  }

  void roll_up() {
    using enum query::Function;
    constexpr std::array functions = {count, average, minimum, maximum, percentile};
    const query::Function function = functions.at(static_cast<std::size_t>(plan_.rollup->kind));
    require(
        function == count || (!plan_.measures.empty() && plan_.derived.kind == Derived::Kind::none),
        "Only a plain measure can be averaged over groups.");
    Query outer{.keys = {keys_.begin(), keys_.begin() + static_cast<std::ptrdiff_t>(kept_)},
                .where = std::exchange(query_.where, {})};
    if (function == count) outer.figures.push_back({query::Summary{count, query_}});
    for (std::size_t i = 0; function != count && i < query_.figures.size(); ++i) {
      outer.figures.push_back(
          {query::Summary{function, query_, i, function == percentile ? 0.5 : 0}});
    }
    query_ = std::move(outer);
    by_role_.clear();
    for (const Value& figure : query_.figures) by_role_.push_back({{On::figure, figure}});
  }

  const lens::Lens& lens_;
  const Plan& plan_;
  std::size_t depth_;
  std::size_t kept_;  // The groups that stay outside a rollup.
  std::vector<query::Key> keys_;
  std::vector<EntityId> roots_;
  std::vector<std::map<On, Value>> by_role_;  // The figures of each measure.
  Query query_;
};

void substitute(const lens::Lens& lens, const query::Substitutions& substitutions,
                std::vector<Filter>& filters) {
  for (Filter& filter : filters) {
    substitute(lens, substitutions, filter.children);
    for (Plan& inner : filter.inner) inner = substituted(lens, inner, substitutions);
    const auto member = type_of(lens, to_field(lens, filter.field)).member;
    const bool equates = filter.kind == Filter::Kind::one_of ||
                         (filter.kind == Filter::Kind::compare && filter.op == Comparison::equal);
    for (std::string& text : filter.values) {
      const auto stored =
          equates && member ? substitutions.find({*member, text}) : substitutions.end();
      if (stored != substitutions.end()) text = stored->second;
    }
  }
}

}  // namespace

Query translate(const lens::Lens& lens, const Plan& plan, std::size_t depth) {
  return Translator(lens, plan, depth).run();
}

Outcome<Query> to_query(const lens::Lens& lens, const Plan& plan) {
  try {
    Query query = translate(lens, plan, 0);
    const std::optional<std::string> fault = query::find_fault(lens, query);
    require(!fault, fault.value_or(""));
    return query;
  } catch (query::Stop& stop) {
    return std::move(stop.answer);
  }
}

std::optional<std::string> find_fault(const lens::Lens& lens, const Plan& plan) {
  const Outcome<Query> query = to_query(lens, plan);
  const auto* stop = std::get_if<NonAnswer>(&query);
  if (stop == nullptr || stop->status != Status::declined) return std::nullopt;
  return stop->message;
}

Outcome<sql::Statement> write_sql(const lens::Lens& lens, const Plan& plan,
                                  const sql::Setting& setting) {
  Outcome<Query> query = to_query(lens, plan);
  if (auto* stop = std::get_if<NonAnswer>(&query)) return std::move(*stop);
  return sql::write_sql(lens, std::get<Query>(query), setting);
}

Plan substituted(const lens::Lens& lens, Plan plan, const query::Substitutions& substitutions) {
  substitute(lens, substitutions, plan.filters);
  substitute(lens, substitutions, plan.derived.part);
  return plan;
}

}  // namespace dst::plan
