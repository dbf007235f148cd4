// A smaller Query that shows the same fault.
#pragma once

#include <functional>

#include "query/query.h"

namespace dst::property {

// `fails` is also given Queries that are not valid.
query::Query shrink(query::Query query, const std::function<bool(const query::Query&)>& fails);

}  // namespace dst::property
