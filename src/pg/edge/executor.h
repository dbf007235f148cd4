// The server's executor, alike in every version. Call it inside server().
#pragma once

#include "pg/edge/postgres.h"

extern "C" {
#include <executor/executor.h>
}

namespace dst::pg {

// Sends the rows of a started query to its receiver, and frees it.
inline void run_to_end(QueryDesc* query) {
#if PG_VERSION_NUM >= 180000
  ExecutorRun(query, ForwardScanDirection, 0);
#else
  ExecutorRun(query, ForwardScanDirection, 0, true);
#endif
  ExecutorFinish(query);
  ExecutorEnd(query);
  FreeQueryDesc(query);
}

}  // namespace dst::pg
