// A Plan's Fields and filters as those of a Query.
#pragma once

#include <string>
#include <vector>

#include "plan/plan.h"

namespace dst::plan {

// Stops the translation with a decline.
void require(bool holds, const std::string& otherwise);

query::Field to_field(const lens::Lens& lens, const Field& field);

// One test each, or one Together where several may cross a link from one of the `roots`.
std::vector<query::Test> to_tests(const lens::Lens& lens, const std::vector<Filter>& filters,
                                  const std::vector<EntityId>& roots, std::size_t depth);

query::Test all_of(std::vector<query::Test> tests);

// Of a Plan at that depth. Throws a query::Stop.
query::Query translate(const lens::Lens& lens, const Plan& plan, std::size_t depth);

}  // namespace dst::plan
