// Small queries about the data itself. Each keeps to the entity's population.
#pragma once

#include <string>
#include <vector>

#include "lens/lens.h"
#include "query/measures.h"
#include "query/paths.h"

namespace dst::sql {

// `FROM table AS entity`, with any joins that `reads` or the population need, then a WHERE clause
// of the population and `conditions`. Expressions go with it as render(expression, lens).
std::string from_population(const lens::Lens& lens, lens::EntityId entity,
                            const std::vector<const lens::Expression*>& reads = {},
                            const std::vector<std::string>& conditions = {});

// One boolean: whether the entity has a row.
std::string any_row_sql(const lens::Lens& lens, lens::EntityId entity);

// One boolean: whether the step leads from any row to one that is excluded.
std::string has_excluded_parent_sql(const lens::Lens& lens, const query::Step& step);

// One boolean: whether any row gives the measure's `sql` a value, whatever its filters.
std::string any_value_sql(const lens::Lens& lens, const query::Measure& measure);

}  // namespace dst::sql
