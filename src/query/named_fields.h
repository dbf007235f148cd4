// Fields whose paths name every step, as a metric's conditions and dbt's requests give them.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lens/lens.h"
#include "query/query.h"

namespace dst::query {

// What the path means from all of these entities at once: nothing unless it leads somewhere from
// each, and several Fields where no single one serves them all.
std::vector<Field> named_fields(const lens::Lens& lens, std::string_view path,
                                const std::vector<EntityId>& origins);

// The same key, for a figure that rows of `holders` look up by their own member of its name. None
// unless each has one.
std::optional<Field> held_by_each(const lens::Lens& lens, Field key,
                                  const std::vector<EntityId>& holders,
                                  const std::vector<EntityId>& measured);

// The entities of the simple metrics that it is made of; of a conversion, that of its base.
void add_measured_entities(const lens::Lens& lens, Metric metric, std::vector<EntityId>& entities);

// The condition, as a test of a row of that entity.
Test stated_test(const lens::Lens& lens, const lens::Condition& condition, EntityId entity);

}  // namespace dst::query
