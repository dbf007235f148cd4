#include "pg/edge/worker.h"

#include "pg/edge/boundary.h"

extern "C" {
#include <commands/extension.h>
#include <postmaster/bgworker.h>
#include <tcop/tcopprot.h>
}

namespace dst::pg {

bool call_worker(const char* name, const char* function, Oid database) {
  BackgroundWorker worker{};
  worker.bgw_flags = BGWORKER_SHMEM_ACCESS | BGWORKER_BACKEND_DATABASE_CONNECTION;
  worker.bgw_start_time = BgWorkerStart_RecoveryFinished;
  worker.bgw_restart_time = BGW_NEVER_RESTART;
  worker.bgw_main_arg = ObjectIdGetDatum(database);
  std::strcpy(worker.bgw_library_name, "dst");
  std::strcpy(worker.bgw_function_name, function);
  std::strcpy(worker.bgw_name, name);
  std::strcpy(worker.bgw_type, name);
  return RegisterDynamicBackgroundWorker(&worker, nullptr);
}

void connect_worker(Oid database) {
  server([database] {
    pqsignal(SIGTERM, die);
    BackgroundWorkerUnblockSignals();
    BackgroundWorkerInitializeConnectionByOid(database, InvalidOid, 0);
    SetConfigOption("default_transaction_read_only", "off", PGC_SUSET, PGC_S_OVERRIDE);
    SetConfigOption("default_transaction_isolation", "read committed", PGC_SUSET, PGC_S_OVERRIDE);
    SetConfigOption("lock_timeout", "10s", PGC_SUSET, PGC_S_OVERRIDE);
  });
}

void in_worker_transaction(const std::function<void()>& work) {
  const bool installed = server([] {
    SetCurrentStatementStartTimestamp();
    StartTransactionCommand();
    PushActiveSnapshot(GetTransactionSnapshot());
    return OidIsValid(get_extension_oid("dst", true));
  });
  if (installed) work();
  server([] {
    PopActiveSnapshot();
    CommitTransactionCommand();
  });
}

}  // namespace dst::pg
