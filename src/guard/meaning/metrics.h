// What the door keeps of a lens between asks.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "guard/meaning/fit.h"

namespace dst::guard {

class KnownMetrics {
 public:
  explicit KnownMetrics(const lens::Lens& lens);

  [[nodiscard]] bool excludes_any() const { return excludes_any_; }
  Fragments& fragments() { return fragments_; }

  // The selected, or the excluded, metrics that the aggregates of the Query might amount to.
  std::set<lens::MetricRef> in_reach(const query::Query& query, bool selected);

  // Null for a metric that cannot be taken apart, which no Query can then compute either.
  std::shared_ptr<const Meaning> meaning(lens::MetricRef metric, RowReader& rows);

  // The latest small Queries that give no excluded metric, whatever the data holds.
  [[nodiscard]] bool is_cleared(const query::Query& query) const;
  void clear(const query::Query& query);

 private:
  const std::set<lens::EntityId>& measured_by(lens::MetricRef metric);
  const std::vector<lens::MetricRef>& near(lens::EntityId entity, bool selected);

  const lens::Lens& lens_;
  bool excludes_any_ = false;
  Fragments fragments_;
  std::map<lens::MetricRef, std::set<lens::EntityId>> measured_;
  std::map<std::pair<lens::EntityId, bool>, std::vector<lens::MetricRef>> near_;
  std::map<lens::MetricRef, std::shared_ptr<const Meaning>> meanings_;
  std::deque<query::Query> cleared_;
};

}  // namespace dst::guard
