// The scope guard: SQL may read only what the lens shows, and call only allow-listed functions.
#pragma once

#include <optional>

#include "base/database.h"
#include "base/outcome.h"
#include "guard/inspection.h"
#include "lens/lens.h"
#include "query/query.h"

namespace dst::guard {

// Who wrote the SQL. Code writes it from a Query, whether the resolver or a model made that.
enum class Author { code, certifier, model };

// An `out_of_scope` refusal, whose `term` is the table, column or function; or nothing.
std::optional<NonAnswer> check_scope(const lens::Lens& lens, const Inspection& inspection,
                                     Author author);

// What a tool wrote inside a Query may call no more than a model's SQL.
std::optional<NonAnswer> check_written(const lens::Lens& lens, const query::Query& query,
                                       Database& database);

}  // namespace dst::guard
