// dst_purge.
#include "pg/edge/function.h"
#include "pg/edge/grants.h"
#include "pg/edge/spi.h"

namespace dst::pg {

DST_FUNCTION(dst_purge, call) {
  require_named_grant(call);
  const Rows purged = bookkeep(
      "WITH purged AS ("
      "  DELETE FROM dst.stored_trace WHERE id IN ("
      "    SELECT id FROM dst.stored_trace"
      "    WHERE asked_at < (SELECT clock_timestamp() - $1::interval)"
      "    EXCEPT SELECT id FROM dst.queued_trace WHERE state = 'open')"
      "  RETURNING 1) "
      "SELECT count(*) FROM purged",
      {call.text(0)});
  return call.result(purged.rows[0][0]);
}

}  // namespace dst::pg
