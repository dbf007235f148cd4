// A lens's metrics and population filters, put through the same analysis as any query.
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

  // Queries that are known to rebuild no excluded metric, so that asking again costs nothing.
  [[nodiscard]] bool is_cleared(const std::shared_ptr<const Select>& select, bool strictly) const;
  void clear(const std::shared_ptr<const Select>& select, bool strictly);

 private:
  const lens::Lens& lens_;
  std::map<std::pair<lens::EntityId, lens::MetricId>, std::optional<Pattern>> metrics_;
  std::map<lens::EntityId, std::shared_ptr<const Select>> populations_;
  std::map<std::weak_ptr<const Select>, bool, std::owner_less<>> cleared_;
};

}  // namespace dst::guard
