// Other forms of a query, with the same rows, for what Citus cannot plan as it was written. Each
// changes an analysed query in place, before its views are expanded. Call them inside server().
#pragma once

struct Query;

namespace dst::pg {

// Citus runs some subqueries apart. It then fails on one with no columns, and fetches every row of
// an EXISTS.
void complete_subqueries(::Query* query);

// Has each correlated EXISTS compare with a list of distinct keys, which the workers make.
void list_existing_keys(::Query* query);

// Has the coordinator fetch what is read of each table, filtered by that table's own conditions.
void fetch_tables(::Query* query);

}  // namespace dst::pg
