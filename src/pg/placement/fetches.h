// The last resort on Citus: each distributed table is read by a query of its own, and this server
// does the rest. Call these inside server().
#pragma once

struct List;
struct Query;
struct QueryEnvironment;

namespace dst::pg {

// Has an analysed query read stored rows in place of its distributed tables and its views. Gives
// the queries for those rows, each with only its table's own conditions and the columns in use.
List* take_out_tables(::Query* query);

// Call it before the plan is checked, which no longer locks these tables itself.
void lock_tables(const List* fetches);

// The rows last until the subtransaction ends.
QueryEnvironment* fetch_tables(const List* fetches);

}  // namespace dst::pg
