#include "pg/edge/transaction.h"

#include "pg/edge/postgres.h"

extern "C" {
#include <utils/resowner.h>
}

namespace dst::pg {
namespace {

void in_subtransaction(const std::function<void()>& work, void (*end)()) {
  MemoryContext context = CurrentMemoryContext;
  ResourceOwner owner = CurrentResourceOwner;
  const auto leave = [&](void (*how)()) {
    server(how);
    MemoryContextSwitchTo(context);
    CurrentResourceOwner = owner;
  };
  server([] { BeginInternalSubTransaction(nullptr); });
  MemoryContextSwitchTo(context);
  try {
    work();
  } catch (...) {
    leave(RollbackAndReleaseCurrentSubTransaction);
    throw;
  }
  leave(end);
}

}  // namespace

std::optional<Failure> attempt(const std::function<void()>& work) {
  try {
    in_subtransaction(work, ReleaseCurrentSubTransaction);
    return std::nullopt;
  } catch (const ServerError& error) {
    if (error.is_cancel()) throw;
    return error.failure();
  }
}

void rehearse(const std::function<void()>& work) {
  in_subtransaction(work, RollbackAndReleaseCurrentSubTransaction);
}

bool can_write() { return !XactReadOnly && !RecoveryInProgress(); }

}  // namespace dst::pg
