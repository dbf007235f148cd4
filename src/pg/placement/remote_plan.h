// Plans that have postgres_fdw send a statement of dst's making, on its own connection and under
// its own user mapping, transaction and cancel. Call these inside server().
#pragma once

struct List;
struct PlannedStmt;

namespace dst::pg {

// `local` with one foreign scan for its whole tree, so it still checks the caller's grants. `sql`
// gives the columns of `targets`. Null if `local` reads no foreign table after all.
PlannedStmt* remote_plan(const PlannedStmt* local, const List* targets, const char* sql);

// Sends `sql`, which gives `width` texts, to the server of that foreign table. It checks no grant.
PlannedStmt* remote_text_plan(unsigned table, const char* sql, int width);

// Runs `sql`, which gives one text, on the server that `local` reads.
void run_remotely(const PlannedStmt* local, const char* sql);

}  // namespace dst::pg
