// A lens's metrics, population filters and joins, put through the same analysis as any query.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "base/database.h"
#include "base/outcome.h"
#include "guard/select.h"
#include "guard/shape/pattern.h"
#include "lens/lens.h"

namespace dst::guard {

// A SELECT of the metric over all rows. It is for analysis only: it may lack join conditions.
std::string definition_sql(const lens::Lens& lens, lens::EntityId entity, lens::MetricId metric);

// Each is analysed on first need. One that fails is tried again the next time.
class Definitions {
 public:
  // The one that is kept for as long as `lens` lives.
  static std::shared_ptr<Definitions> of(const std::shared_ptr<const lens::Lens>& lens);

  explicit Definitions(const lens::Lens& lens) : lens_(lens) {}

  // Null for a metric with no aggregate.
  Outcome<const Pattern*> metric(const lens::Reference& metric, Database& database);

  Outcome<const Select*> population(lens::EntityId entity, Database& database);

  // A SELECT from both sides of the join, with its condition.
  Outcome<const Select*> link(std::size_t join, Database& database);

  // Queries that are known to rebuild no excluded metric, so that asking again costs nothing.
  [[nodiscard]] bool is_cleared(const std::shared_ptr<const Select>& select, bool strictly) const;
  void clear(const std::shared_ptr<const Select>& select, bool strictly);

 private:
  Outcome<const Select*> rows(const lens::Expression& condition, lens::EntityId entity,
                              Database& database);

  const lens::Lens& lens_;
  std::map<std::pair<lens::EntityId, lens::MetricId>, std::optional<Pattern>> metrics_;
  std::map<const lens::Expression*, std::shared_ptr<const Select>> conditions_;
  std::map<std::weak_ptr<const Select>, bool, std::owner_less<>> cleared_;
};

}  // namespace dst::guard
