#include "random_plans.h"

#include <algorithm>

namespace dst::property {

using plan::Bucket;
using plan::Derived;
using plan::Field;
using plan::Measure;
using plan::Plan;

namespace {

template <class Value>
void add_if_new(std::vector<Value>& values, const Value& value) {
  if (std::ranges::count(values, value) == 0) values.push_back(value);
}

}  // namespace

Measure RandomPlans::measure() {
  using Kind = Measure::Kind;
  const std::size_t kind = below(10);
  // Where a metric counts the rows, a question means that metric.
  const auto counts_rows = [](const lens::Metric& metric) {
    return metric.kind == lens::Metric::Kind::simple && !metric.value && metric.filters.empty();
  };
  if (const EntityId id = entity();
      kind < 2 && std::ranges::none_of(lens_.entities[id].metrics, counts_rows))
    return {Kind::count, id};
  if (kind == 2) {
    const Field field = one_of(dimensions());
    return {Kind::count_distinct, *field.entity, *field.member};
  }
  if (kind < 5) {
    const Field field = one_of(amounts());
    const Kind function =
        one_of<Kind>({Kind::sum, Kind::average, Kind::minimum, Kind::maximum, Kind::percentile});
    return {function, *field.entity, *field.member,
            function == Kind::percentile ? one_of<double>({0.5, 0.9}) : 0};
  }
  for (;;) {
    const EntityId id = entity();
    const std::vector<lens::Metric>& metrics = lens_.entities[id].metrics;
    if (metrics.empty()) continue;
    if (const std::size_t index = below(metrics.size()); metrics[index].selected)
      return {Kind::metric, id, index};
  }
}

Field RandomPlans::group(bool dated) {
  if (dated && one_in(4))
    return {.bucket = static_cast<Bucket>(1 + below(plan::bucket_names.size() - 1))};
  if (const EntityId id = entity(); lens_.entities[id].key.size() == 1 && one_in(2)) return {id};
  return one_of(dimensions());
}

bool RandomPlans::is_dated(const Plan& plan) {
  return std::ranges::all_of(
      plan.measures, [&](const Measure& one) { return tables_.time_of(one.entity).has_value(); });
}

// Floating-point figures cannot be trusted to tie, so nothing ranks by them.
bool RandomPlans::is_exact(const Measure& measure) const {
  if (measure.kind == Measure::Kind::metric || measure.kind == Measure::Kind::count) return true;
  const lens::Entity& entity = lens_.entities[measure.entity];
  const auto type = entity.readable_columns.find(entity.members[measure.index].column);
  return measure.kind != Measure::Kind::percentile &&
         (type == entity.readable_columns.end() || type->second != "real");
}

void RandomPlans::add_filters(Plan& plan, EntityId root, bool dated) {
  for (std::size_t count = below(3); count > 0; --count)
    add_if_new(plan.filters, filter(root, dated));
}

void RandomPlans::add_ranking(Plan& plan) {
  if (one_in(3)) {
    plan.thresholds = {{0, inequality(), one_of<Cell>({std::nullopt, "2", "15", "400.5"})}};
  } else {
    plan.order = {{.descending = !one_in(3)}};
    plan.limit = plan::Limit{1 + below(5)};
    if (plan.groups.size() == 2 && one_in(2)) plan.limit->within = {0};
    plan.limit->only_last = plan.limit->count > 1 && one_in(3);
  }
}

void RandomPlans::add_derived(Plan& plan, bool dated) {
  plan.measures.resize(1);
  const std::size_t kind = below(dated ? 5 : 2);
  if (kind < 2) {
    plan.derived.kind = Derived::Kind::share;
    if (kind == 0 || plan.groups.empty()) plan.derived.part = {value_filter(one_of(dimensions()))};
    return;
  }
  std::erase_if(plan.groups, [](const Field& field) { return !field.entity; });
  if (kind == 2) {
    plan.derived = {.kind = Derived::Kind::comparison, .periods = {period(), period()}};
    return;
  }
  const Bucket bucket = one_of<Bucket>({Bucket::month, Bucket::quarter, Bucket::year});
  plan.groups.insert(plan.groups.begin(), {.bucket = bucket});
  plan.derived.kind = kind == 3 ? Derived::Kind::running_total : Derived::Kind::change;
  if (kind == 4) plan.derived.lag = one_in(3) ? Bucket::year : bucket;
}

Plan RandomPlans::list() {
  Plan plan{.subject = entity()};
  const std::vector<Field> fields = dimensions(entity_or_parent(*plan.subject));
  if (fields.empty()) return list();
  plan.distinct = one_in(3);
  if (!plan.distinct && lens_.entities[*plan.subject].key.size() == 1)
    plan.groups = {{plan.subject}};
  plan.groups.push_back(one_of(fields));
  add_filters(plan, *plan.subject, tables_.time_of(*plan.subject).has_value());
  if (!plan.distinct && !amounts(plan.subject).empty() && one_in(2)) {
    plan.order = {{plan::Order::On::group, plan.groups.size(), one_in(2)}};
    plan.groups.push_back(one_of(amounts(plan.subject)));
    plan.limit = plan::Limit{1 + below(5)};
  }
  return plan;
}

Plan RandomPlans::fewest() {
  Plan plan{.measures = {measure()}, .empty_groups = true};
  const EntityId root = plan.measures.front().entity;
  const EntityId member = entity_or_parent(root);
  if (member == root || !lens_.entities[member].display || !is_exact(plan.measures.front()))
    return fewest();
  plan.groups = {{member}};
  if (one_in(2)) plan.filters.push_back(value_filter(one_of(dimensions(member))));
  if (is_dated(plan) && one_in(2))
    plan.filters.push_back({.kind = plan::Filter::Kind::period, .period = period()});
  if (one_in(2)) {
    plan.thresholds = {{0, plan::Comparison::less, "3"}};
  } else {
    plan.order = {{}};
    plan.limit = plan::Limit{1 + below(3)};
  }
  return plan;
}

Plan RandomPlans::aggregate() {
  Plan plan{.measures = {measure()}};
  if (one_in(3)) add_if_new(plan.measures, measure());
  const bool dated = is_dated(plan);
  for (std::size_t count = one_of<std::size_t>({0, 1, 1, 1, 2}); count > 0; --count)
    add_if_new(plan.groups, group(dated));
  add_filters(plan, plan.measures.front().entity, dated);

  if (one_in(4)) add_derived(plan, dated);
  if (plan.groups.empty()) return plan;
  if (is_exact(plan.measures.front()) && one_in(3)) add_ranking(plan);
  if (plan.derived.kind == Derived::Kind::none && !plan.limit && one_in(5)) {
    plan.rollup = {static_cast<plan::Rollup::Kind>(below(5)), plan.groups.size() - 1};
  }
  return plan;
}

Plan RandomPlans::next() {
  if (one_in(8)) return list();
  return one_in(12) ? fewest() : aggregate();
}

bool RandomPlans::is_askable(const Plan& plan) {
  using Kind = plan::Filter::Kind;
  // Two periods in a question mean either of them, and a comparison has the later one first.
  const std::vector<calendar::Period>& compared = plan.derived.periods;
  const auto periods = std::ranges::count(plan.filters, Kind::period, &plan::Filter::kind);
  if (periods > (compared.empty() ? 1 : 0)) return false;
  const auto is_closed = [](const calendar::Period& period) { return period.from && period.until; };
  if (!std::ranges::all_of(compared, is_closed)) return false;
  if (!compared.empty() && compared[0].from <= compared[1].from) return false;

  // So do two values of one field.
  std::vector<Field> fields;
  for (const plan::Filter& filter : plan.filters) {
    if (filter.kind != Kind::one_of) continue;
    if (std::ranges::count(fields, filter.field) > 0) return false;
    fields.push_back(filter.field);
  }

  // "Average X per Y", where X is itself an average or a rate, is X for each Y.
  const auto is_mean = [&](const plan::Measure& measure) {
    if (measure.kind != plan::Measure::Kind::metric) return false;
    const lens::Metric& metric = lens_.entities[measure.entity].metrics[measure.index];
    return metric.kind == lens::Metric::Kind::ratio ||
           metric.aggregate == lens::Metric::Aggregate::avg;
  };
  const bool averages = plan.rollup && plan.rollup->kind == plan::Rollup::Kind::average;
  if (averages && std::ranges::any_of(plan.measures, is_mean)) return false;

  // A thing's count of itself is always one, so nobody ranks or tests by it.
  const auto counts_its_group = [&](const plan::Measure& measure) {
    const bool counts = measure.kind == plan::Measure::Kind::count ||
                        (measure.kind == plan::Measure::Kind::metric &&
                         lens_.entities[measure.entity].metrics[measure.index].aggregate ==
                             lens::Metric::Aggregate::count);
    return counts && std::ranges::any_of(plan.groups, [&](const auto& group) {
             return group.entity == measure.entity && !group.member;
           });
  };
  const bool selects = plan.limit || !plan.thresholds.empty();
  if (selects && std::ranges::any_of(plan.measures, counts_its_group)) return false;

  // Groups are counted by a threshold, and otherwise as distinct values.
  if (plan.rollup && plan.rollup->kind == plan::Rollup::Kind::count && plan.thresholds.empty())
    return false;

  return std::ranges::all_of(plan.filters, [&](const plan::Filter& filter) {
    const plan::Filter& inner = filter.kind == Kind::negation ? filter.children.front() : filter;
    return inner.kind != Kind::linked || is_askable_link(plan, inner);
  });
}

// A link leads from the one thing that is asked about to something that it can have several of,
// and its conditions are on that side.
bool RandomPlans::is_askable_link(const Plan& plan, const plan::Filter& link) {
  const EntityId root = plan.subject ? *plan.subject : plan.measures.front().entity;
  const Route& route = tables_.route(root, *link.field.entity).value();
  if (plan.measures.size() > 1 || route.empty()) return false;
  if (link.children.empty()) return route.back().to_many;
  return fans_out(route) &&
         tables_.route(root, *link.children.front().field.entity)->size() >= route.size();
}

Plan RandomPlans::next_askable() {
  for (;;) {
    if (Plan plan = next(); is_askable(plan)) return plan;
  }
}

}  // namespace dst::property
