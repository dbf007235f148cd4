// The statements last written for each lens. The router writes a question's SQL to compare lenses,
// and the road needs the same again.
#pragma once

#include <memory>

#include "sql/statement.h"

namespace dst::sql {

// As write_sql. A lens must not change while it lives.
Outcome<Statement> recent_sql(const std::shared_ptr<const lens::Lens>& lens,
                              const query::Query& query, const Setting& setting);

}  // namespace dst::sql
