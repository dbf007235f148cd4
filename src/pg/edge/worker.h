// Short-lived background workers. They need no preloading, and nobody waits for one.
#pragma once

#include <functional>

#include "pg/edge/postgres.h"

namespace dst::pg {

// Asks the server to run that exported function, with the database as its argument. False if the
// server has no room for another worker. It raises no error.
bool call_worker(const char* name, const char* function, Oid database);

// These two are for the worker itself.
void connect_worker(Oid database);

// Commits the work. It is left undone if the database has no dst.
void in_worker_transaction(const std::function<void()>& work);

}  // namespace dst::pg
