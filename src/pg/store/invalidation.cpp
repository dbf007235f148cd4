#include "pg/store/invalidation.h"

#include "pg/edge/boundary.h"
#include "pg/edge/extension.h"

namespace dst::pg {
namespace {

std::uint64_t current_generation = 1;
Oid watched_table = InvalidOid;

Oid stored_lens_table() {
  return get_relname_relid("stored_lens", get_namespace_oid("dst", false));
}

// The table is looked up afresh, since the extension may have been dropped and created again.
void on_invalidation(Datum, Oid table) {
  if (table != watched_table && table != InvalidOid) return;
  watched_table = InvalidOid;
  ++current_generation;
}

}  // namespace

std::uint64_t cache_generation() {
  server([] {
    static bool registered = false;
    if (!registered) CacheRegisterRelcacheCallback(on_invalidation, 0);
    registered = true;
    AcceptInvalidationMessages();
  });
  if (watched_table == InvalidOid) {
    require_same_version();
    watched_table = server(stored_lens_table);
  }
  return current_generation;
}

void invalidate_caches() {
  ++current_generation;
  server([] { CacheInvalidateRelcacheByRelid(stored_lens_table()); });
}

}  // namespace dst::pg
