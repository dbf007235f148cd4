// A lens's metrics, population filters and joins, put through the same analysis as any query.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "base/database.h"
#include "base/outcome.h"
#include "guard/formula/pattern.h"
#include "guard/select.h"
#include "lens/lens.h"

namespace dst::guard {

// A SELECT of the metric over all rows. It is for analysis only: it may lack join conditions.
std::string definition_sql(const lens::Lens& lens, lens::EntityId entity, lens::MetricId metric);

// A SELECT of one of the lens's expressions, in which each entity's name is its alias.
std::string expression_sql(const lens::Lens& lens, const lens::Expression& expression,
                           lens::EntityId entity);

// The one `Kept` that is made from the lens, and lasts for as long as that does.
template <class Kept>
std::shared_ptr<Kept> kept_for(const std::shared_ptr<const lens::Lens>& lens) {
  static std::map<std::weak_ptr<const lens::Lens>, std::shared_ptr<Kept>, std::owner_less<>> kept;
  const auto found = kept.find(lens);
  if (found != kept.end()) return found->second;
  std::erase_if(kept, [](const auto& entry) { return entry.first.expired(); });
  return kept[lens] = std::make_shared<Kept>(*lens);
}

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

  // SQL that is known to rebuild no excluded metric, so that asking again costs nothing.
  [[nodiscard]] bool is_cleared(const std::shared_ptr<const Select>& select) const;
  void clear(const std::shared_ptr<const Select>& select);

 private:
  Outcome<const Select*> rows(const lens::Expression& condition, lens::EntityId entity,
                              Database& database);

  const lens::Lens& lens_;
  std::map<std::pair<lens::EntityId, lens::MetricId>, std::optional<Pattern>> metrics_;
  std::map<const lens::Expression*, std::shared_ptr<const Select>> conditions_;
  std::set<std::weak_ptr<const Select>, std::owner_less<>> cleared_;
};

}  // namespace dst::guard
