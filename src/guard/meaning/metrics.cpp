#include "guard/meaning/metrics.h"

#include <algorithm>

#include "query/stop.h"
#include "query/walk.h"

namespace dst::guard {
namespace {

constexpr std::size_t max_cleared = 128;
constexpr std::size_t max_cleared_weight = 60;

bool takes_values_once(const lens::Lens& lens, lens::MetricRef at,
                       std::set<lens::MetricRef>& seen) {
  using enum lens::Metric::Aggregate;
  check_interrupts();
  const lens::Metric& metric = lens.metric(at);
  if (!seen.insert(at).second) return false;
  if (metric.kind == lens::Metric::Kind::simple) {
    return metric.aggregate == count_distinct || metric.aggregate == sum_distinct_on;
  }
  return std::ranges::any_of(metric.operands, [&](lens::MetricRef operand) {
    return takes_values_once(lens, operand, seen);
  });
}

// The entities on its table, and those whose rows belong to it, at any depth.
void find_kin(const lens::Lens& lens, lens::EntityId entity, std::set<lens::EntityId>& twins,
              std::set<lens::EntityId>& children) {
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    if (table_of(lens.entities[id]) == table_of(lens.entities[entity])) twins.insert(id);
  }
  std::vector<lens::EntityId> open = {entity};
  while (!open.empty()) {
    const lens::EntityId parent = open.back();
    open.pop_back();
    for (const lens::Join& join : lens.joins) {
      if (join.right == parent && !join.left_is_one && children.insert(join.left).second) {
        open.push_back(join.left);
      }
      if (join.left == parent && !join.right_is_one && children.insert(join.right).second) {
        open.push_back(join.right);
      }
    }
  }
}

}  // namespace

KnownMetrics::KnownMetrics(const lens::Lens& lens) : lens_(lens), fragments_(lens) {
  excludes_any_ = std::ranges::any_of(lens.entities, [](const lens::Entity& entity) {
    return !std::ranges::all_of(entity.metrics, &lens::Metric::selected);
  });
}

const std::set<lens::EntityId>& KnownMetrics::measured_by(lens::MetricRef metric) {
  check_interrupts();
  if (const auto known = measured_.find(metric); known != measured_.end()) return known->second;
  std::set<lens::EntityId> entities;
  if (lens_.metric(metric).kind == lens::Metric::Kind::simple) entities.insert(metric.entity);
  for (const lens::MetricRef operand : lens_.metric(metric).operands) {
    const std::set<lens::EntityId>& more = measured_by(operand);
    entities.insert(more.begin(), more.end());
  }
  return measured_[metric] = std::move(entities);
}

const std::vector<lens::MetricRef>& KnownMetrics::near(lens::EntityId entity, bool selected) {
  const std::pair key(entity, selected);
  if (const auto known = near_.find(key); known != near_.end()) return known->second;
  std::set<lens::EntityId> twins;
  std::set<lens::EntityId> children;
  find_kin(lens_, entity, twins, children);
  std::vector<lens::MetricRef> found;
  for (lens::EntityId owner = 0; owner < lens_.entities.size(); ++owner) {
    for (lens::MetricId id = 0; id < lens_.entities[owner].metrics.size(); ++id) {
      const lens::MetricRef metric{owner, id};
      const auto is_near = [&](lens::EntityId measured) {
        std::set<lens::MetricRef> seen;
        return twins.contains(measured) ||
               (children.contains(measured) && takes_values_once(lens_, metric, seen));
      };
      if (lens_.metric(metric).selected == selected &&
          std::ranges::any_of(measured_by(metric), is_near)) {
        found.push_back(metric);
      }
    }
  }
  return near_[key] = std::move(found);
}

std::set<lens::MetricRef> KnownMetrics::in_reach(const query::Query& query, bool selected) {
  std::set<lens::MetricRef> found;
  const auto add = [&](lens::EntityId entity) {
    const std::vector<lens::MetricRef>& more = near(entity, selected);
    found.insert(more.begin(), more.end());
  };
  const auto look = [&](const query::Value& value) {
    if (const auto* metric = value.as<query::Metric>())
      std::ranges::for_each(measured_by(*metric), add);
    if (const auto* aggregate = value.as<query::Aggregate>()) add(aggregate->entity);
    const auto* summary = value.as<query::Summary>();
    if (summary != nullptr && summary->of->rows) add(*summary->of->rows);
    return true;
  };
  walk_values(query, look);
  return found;
}

std::shared_ptr<const Meaning> KnownMetrics::meaning(lens::MetricRef metric, RowReader& rows) {
  if (const auto known = meanings_.find(metric); known != meanings_.end()) return known->second;
  const std::size_t failures = rows.failures();
  std::shared_ptr<const Meaning> meaning;
  try {
    const query::Query all_rows;
    meaning = std::make_shared<const Meaning>(
        meaning_of(TallyReader(rows, all_rows).figure({metric}), lens_));
  } catch (const query::Stop&) {
    return meanings_[metric] = nullptr;
  }
  if (rows.failures() == failures) meanings_[metric] = meaning;
  return meaning;
}

bool KnownMetrics::is_cleared(const query::Query& query) const {
  return std::find(cleared_.begin(), cleared_.end(), query) != cleared_.end();
}

void KnownMetrics::clear(const query::Query& query) {
  if (weight_of(query) > max_cleared_weight) return;
  cleared_.push_front(query);
  if (cleared_.size() > max_cleared) cleared_.pop_back();
}

}  // namespace dst::guard
