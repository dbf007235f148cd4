// Other forms of a query, with the same rows, for what Citus cannot plan as it was written. Each
// changes an analysed query in place. Call them inside server().
#pragma once

struct Query;

namespace dst::pg {

// Citus runs some subqueries apart. It then fails on one with no columns, and fetches every row of
// an EXISTS.
void complete_subqueries(::Query* query);

// Has each correlated EXISTS compare with a list of distinct keys, which the workers make.
void list_existing_keys(::Query* query);

// The server plans a correlated EXISTS in two ways and drops one, on which Citus 13.2 crashes. This
// leaves it one way. Unlike the others it takes a query whose views and policies are expanded.
void plan_exists_once(::Query* query);

}  // namespace dst::pg
