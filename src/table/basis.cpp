#include "table/basis.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "base/strings.h"
#include "lens/metric_text.h"
#include "query/days.h"
#include "query/fields.h"
#include "query/pinned.h"
#include "query/types.h"
#include "table/bounds.h"

namespace dst::table {
namespace {

using query::Field;
using query::Function;
using query::Measure;
using query::Value;

// Whether it reads other rows than those of its group's own moments.
bool goes_by_periods(const Measure& measure) {
  return measure.level != Measure::Level::none || !measure.moves.empty() ||
         !measure.spine_moves.empty() || measure.conversion != nullptr || measure.weight_days != 0;
}

bool crosses_to_many(const lens::Lens& lens, lens::EntityId from,
                     const std::vector<Field>& fields) {
  return std::ranges::any_of(fields, [&](const Field& field) {
    return field.entity && distance(query::one_path(lens, from, *field.entity)).to_many;
  });
}

// The entity, and all that it reaches by steps to one row.
std::set<lens::EntityId> reach_of(const std::multimap<lens::EntityId, lens::EntityId>& steps,
                                  lens::EntityId entity) {
  std::set<lens::EntityId> reached{entity};
  for (std::vector<lens::EntityId> open{entity}; !open.empty();) {
    check_interrupts();
    const auto [first, end] = steps.equal_range(open.back());
    open.pop_back();
    for (auto step = first; step != end; ++step) {
      if (reached.insert(step->second).second) open.push_back(step->second);
    }
  }
  return reached;
}

std::string sum_of(const lens::Metric& metric) { return "sum(" + metric.name + ")"; }

}  // namespace

void refuse(const std::string& what, const std::string& hint) { throw Error("0A000", what, hint); }

query::Key constant_key() {
  return {{query::Written{.parts = {"true::boolean"}, .type = Type::boolean}}};
}

Basis::Basis(const lens::Lens& lens, const std::vector<Value>& columns) : lens_(lens) {
  std::vector<Field> fields;
  bool reads_time = false;
  for (const Value& column : columns) {
    const auto* field = column.as<Field>();
    if (field == nullptr) add_once(metrics_, column);
    if (field != nullptr && field->entity) fields.push_back(*field);
    reads_time |= field != nullptr && !field->entity;
  }
  if (!metrics_.empty()) {
    measures_ = query::leaf_measures(lens, {.figures = metrics_});
    for (const Measure& measure : measures_) add_once(entities_, measure.entity);
    return;
  }
  if (reads_time || fields.empty()) {
    take_dated_entities(fields);
  } else {
    entities_ = {origin_of_values(lens, fields)};
  }
  for (const lens::EntityId entity : entities_) measures_.push_back({.entity = entity});
}

// For each time, the entity nearest to the fields. Those that only share a parent with them come
// last.
void Basis::take_dated_entities(const std::vector<Field>& fields) {
  std::map<lens::MemberRef, std::pair<lens::Distance, lens::EntityId>> nearest;
  for (lens::EntityId id = 0; id < lens_.entities.size(); ++id) {
    if (std::ranges::none_of(lens_.entities[id].metrics, &lens::Metric::selected)) continue;
    const std::optional<lens::MemberRef> time = own_time(lens_, Measure{.entity = id});
    lens::Distance farthest{.steps = time && time->entity == id ? 0U : 1U};
    bool is_linked = time.has_value();
    for (const Field& field : fields) {
      const std::vector<lens::Path> paths = nearest_paths(lens_, id, field.entity.value());
      is_linked &= paths.size() == 1;
      if (is_linked) farthest = std::max(farthest, distance(paths.front()));
    }
    if (!is_linked) continue;
    auto& best = nearest.try_emplace(*time, farthest, id).first->second;
    best = std::min(best, {farthest, id});
  }
  std::vector<std::pair<lens::Distance, lens::EntityId>> found;
  found.reserve(nearest.size());
  for (const auto& [time, entity] : nearest) found.push_back(entity);
  prefer(found, [](const auto& one) { return one.first.turns == 0; });
  for (const auto& [distance, entity] : found) entities_.push_back(entity);
  if (entities_.empty()) {
    refuse("the query does not say which rows it reads", "Add a metric, or name a date column.");
  }
}

Basis Basis::of_preview(const lens::Lens& lens, const std::vector<Value>& columns) {
  std::multimap<lens::EntityId, lens::EntityId> steps;
  for (const lens::Join& join : lens.joins) {
    if (join.blocked.empty() && join.right_is_one) steps.emplace(join.left, join.right);
    if (join.blocked.empty() && join.left_is_one) steps.emplace(join.right, join.left);
  }
  std::vector<std::pair<std::ptrdiff_t, std::size_t>> misses_and_reach;
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    const std::set<lens::EntityId> reached = reach_of(steps, id);
    const auto is_missed = [&](const Value& column) {
      const auto* field = column.as<Field>();
      if (field == nullptr) return !reached.contains(column.as<query::Metric>()->entity);
      return field->entity ? !reached.contains(*field->entity)
                           : query::time_fields(lens, id).size() != 1;
    };
    misses_and_reach.emplace_back(std::ranges::count_if(columns, is_missed), reached.size());
  }
  Basis basis(lens);
  basis.entities_.push_back(std::ranges::min_element(misses_and_reach) - misses_and_reach.begin());
  basis.measures_.push_back({.entity = basis.entities_.front()});
  return basis;
}

bool Basis::reaches(const Field& field) const {
  const std::vector<Field> fields =
      field.entity ? std::vector{field} : query::time_fields(lens_, entities_.front());
  if (fields.size() != 1) return false;
  const auto paths = nearest_paths(lens_, entities_.front(), fields.front().entity.value());
  return paths.size() == 1 && !distance(paths.front()).to_many;
}

calendar::Grain Basis::resolution(const Field& time) const {
  using calendar::Grain;
  std::set<Grain> grains;
  for (const Measure& measure : measures_) {
    const std::optional<lens::MemberRef> at =
        time.entity ? query::type_of(lens_, time).member : own_time(lens_, measure);
    if (!at) continue;
    const lens::Member& member = lens_.member(*at);
    grains.insert(std::max(member.grain, member.type == Type::date ? Grain::day : Grain::none));
  }
  if (grains.empty() || *grains.begin() < Grain::day) return Grain::none;
  return grains.size() == 1 && !grains.contains(Grain::week) ? *grains.begin() : Grain::day;
}

std::vector<Value> Basis::aggregates(Function function, const Value& of) const {
  const auto has_own_rows = [&](const Measure& measure) {
    return goes_by_periods(measure) ||
           own_time(lens_, measure) != own_time(lens_, Measure{.entity = measure.entity});
  };
  if (std::ranges::any_of(measures_, has_own_rows) ||
      (function == Function::count_distinct && entities_.size() > 1)) {
    refuse("it is not clear which rows the aggregate of a dimension is over",
           "Read it in a query of its own, or beside metrics of just one entity.");
  }
  std::vector<Value> figures;
  figures.reserve(entities_.size());
  for (const lens::EntityId id : entities_) figures.push_back({query::Aggregate{function, id, of}});
  return figures;
}

void Basis::group_by(const std::vector<query::Key>& keys) {
  for (const query::Key& key : keys) {
    for (const Field& field : fields_read(key.value)) {
      if (field.entity) grouped_.insert(*field.entity);
    }
  }
}

bool Basis::is_far(const Field& field) const {
  return field.entity && !grouped_.contains(*field.entity) &&
         std::ranges::any_of(
             entities_, [&](lens::EntityId id) { return crosses_to_many(lens_, id, {field}); });
}

bool Basis::reads_far(const query::Test& test) const {
  return std::ranges::any_of(fields_read(test), [&](const Field& field) { return is_far(field); });
}

query::Test Basis::as_joined(const query::Test& test) const { return as_joined(test, 1); }

// The choices of an Any each find their own linked row, so the tests beside it go into each.
query::Test Basis::as_joined(const query::Test& test, std::size_t ways) const {
  constexpr std::size_t max_ways = 100;
  if (ways > max_ways) {
    refuse("the conditions across a one-to-many link have too many alternatives",
           "Write each OR of one column as IN.");
  }
  std::vector<query::Test> near;
  std::vector<query::Test> far;
  for (query::Test& part : query::conjuncts({test}))
    (reads_far(part) ? far : near).push_back(std::move(part));
  const auto choice = std::ranges::find_if(far, &query::Test::as<query::Any>);
  if (choice == far.end()) return test;
  query::Any any = *choice->as<query::Any>();
  for (query::Test& one : any.tests) {
    *choice = std::move(one);
    one = as_joined(all_together(far), ways * (far.size() > 1 ? any.tests.size() : 1));
  }
  near.push_back({std::move(any)});
  return all_together(near);
}

Value Basis::filtered(Value figure, const query::Test& filter,
                      const std::vector<query::Test>& where) const {
  std::vector<query::Test> tests{filter};
  for (const query::Test& test :
       reads_far(filter) ? conjuncts(where) : std::vector<query::Test>()) {
    if (reads_far(test)) tests.push_back(test);
  }
  return {query::Only{std::move(figure), as_joined(all_together(tests))}};
}

void Basis::complete(query::Query& query) const {
  if (metrics_.empty() && query.figures.empty() && entities_.size() == 1) {
    query.rows = entities_.front();
    query.distinct = true;
    return;
  }
  const bool needs_groups = !query.keys.empty();
  for (const Value& figure : metrics_.empty() && query.figures.empty()
                                 ? aggregates(Function::minimum, {Field{}})
                                 : metrics_) {
    if (needs_groups || query.figures.empty()) add_once(query.figures, figure);
  }
  require_whole_periods(query);
}

void Basis::require_whole_periods(const query::Query& query) const {
  if (std::ranges::none_of(measures_, goes_by_periods)) return;
  for (const Measure& measure : leaf_measures(lens_, query)) {
    if (!goes_by_periods(measure)) continue;
    std::vector<query::Test> tests = query.where;
    tests.insert(tests.end(), measure.tests.begin(), measure.tests.end());
    std::vector<Field> fields =
        fields_read(query::Test{query::All{split_periods(lens_, measure, tests).others}});
    for (const query::Key& key : query.keys) {
      const auto* written = key.value.as<query::Written>();
      if (written != nullptr)
        fields.insert(fields.end(), written->fields.begin(), written->fields.end());
    }
    if (std::ranges::any_of(fields,
                            [&](const Field& one) { return is_clock(lens_, measure, one); })) {
      refuse(
          "a level, a cumulative metric or an offset is worked out for whole days, and the query "
          "cuts its time in another way",
          "Group its time with date_trunc, and compare it with the start of a day. A week must "
          "be the lens's own.");
    }
  }
}

void require_made_of(const lens::Lens& lens, query::Metric metric, Function function,
                     double fraction) {
  const lens::Metric& made = unmoved(lens, lens.metric(metric));
  if (made.kind == lens::Metric::Kind::simple && query::function_of(made.aggregate) == function &&
      (function != Function::percentile || (made.fraction == fraction && !made.discrete)))
    return;
  refuse("metric " + in_quotes(lens.metric(metric).name) + " is not made of that aggregate",
         sum_of(lens.metric(metric)) + " gives the metric, whatever it is made of.");
}

void require_zero_when_empty(const lens::Lens& lens, query::Metric metric) {
  const lens::Metric& made = lens.metric(metric);
  const Function function = query::function_of(made.aggregate);
  if (made.kind == lens::Metric::Kind::simple && !made.level && !made.snapshot &&
      (made.fill.empty() || made.fill == "0") && function <= Function::sum)
    return;
  refuse("metric " + in_quotes(made.name) + " is not 0 where it has no rows",
         "Leave out ELSE, or write " + sum_of(made) + " FILTER (WHERE ...).");
}

void require_additive(const lens::Lens& lens, query::Metric metric, query::Query query,
                      std::size_t key) {
  const std::vector<Field> fields = fields_read(query.keys[key].value);
  query.keys.erase(query.keys.begin() + static_cast<std::ptrdiff_t>(key));
  query.figures = {{metric}};
  const query::Measures measures(lens, query);
  require_pinned(lens, query, measures);
  const bool is_one_measure = measures.formulas().front().kind == query::Formula::Kind::measure;
  Measure measure = measures.all().front();
  const bool runs_along_time =
      goes_by_periods(measure) &&
      std::ranges::any_of(fields, [&](const Field& one) { return is_clock(lens, measure, one); });
  if (measure.level != Measure::Level::picked) measure.level = Measure::Level::none;
  if (is_one_measure && measure.is_additive() && !runs_along_time &&
      !crosses_to_many(lens, measure.entity, fields))
    return;
  refuse(
      "the figures of " + in_quotes(lens.metric(metric).name) + " for these groups do not add up",
      "Have the table give the total: group it more coarsely, or use ROLLUP.");
}

}  // namespace dst::table
