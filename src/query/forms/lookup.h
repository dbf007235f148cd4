// A request's names, looked up in a lens. Where one gives nothing, the Doubts say why.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/outcome.h"
#include "lens/lens.h"
#include "query/forms/document.h"
#include "query/forms/doubts.h"
#include "query/query.h"

namespace dst::query {

// The entities whose rows a field is read from.
using Origins = std::vector<EntityId>;

class Lookup {
 public:
  Lookup(const lens::Lens& lens, std::optional<calendar::Date> today)
      : lens(lens), doubts(lens), today_(today) {}

  std::optional<Metric> metric(const Json& at, const std::string& name);
  std::optional<Metric> metric_of(const Json& at, EntityId entity);
  std::optional<Field> field(const Json& at, const std::string& name, const Origins& origins);
  std::optional<EntityId> entity(const Json& at);
  std::optional<lens::MemberId> member_of(const Json& at, EntityId entity);
  Grain grain(const Json& at);
  std::optional<std::size_t> term(const Json& at);
  calendar::Period period(const Json& at);

  // Whether the name would be taken for a metric, if only to be refused or asked about.
  [[nodiscard]] bool means_metric(const std::string& name) const;

  // Readers call this for each node, so that no request makes more look-ups than a Query can hold.
  void count_node();

  const lens::Lens& lens;
  Doubts doubts;
  Findings findings;
  std::optional<Metric> excluded;

 private:
  std::optional<Metric> admit(Metric metric);

  std::optional<calendar::Date> today_;
  std::size_t nodes_ = 0;
};

// The entities whose rows the figure's aggregates read.
void add_origins(const lens::Lens& lens, const Value& figure, Origins& origins);

}  // namespace dst::query
