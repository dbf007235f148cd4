// The functions behind the views and triggers of a lens's tables.
#include "base/error.h"
#include "lens/listing.h"
#include "pg/edge/function.h"
#include "pg/store/dictionary.h"
#include "pg/store/invalidation.h"
#include "pg/store/lenses.h"

extern "C" {
#include <commands/trigger.h>
}

namespace dst::pg {
namespace {

Datum list(Call& call, std::vector<std::vector<Cell>> (*rows_of)(const lens::Lens&)) {
  const std::string name = call.text(0);
  return skip_with_warning(name) ? call.rows({}) : call.rows(rows_of(*find_lens(name)));
}

}  // namespace

DST_FUNCTION(dst_list_metrics, call) { return list(call, lens::list_metrics); }
DST_FUNCTION(dst_list_dimensions, call) { return list(call, lens::list_dimensions); }
DST_FUNCTION(dst_list_terms, call) { return list(call, lens::list_terms); }

DST_FUNCTION(dst_may_use, call) {
  return call.result(may_use_lens(call.text(0)) ? "true" : "false");
}

DST_FUNCTION(dst_invalidate_cache, call) {
  if (!CALLED_AS_TRIGGER(call.info())) {
    throw Error(sqlstate::wrong_state, "this function can only be called as a trigger");
  }
  invalidate_caches();
  return Call::nothing();
}

// A superuser could read the private tables anyway.
DST_FUNCTION(dst_may_see_dictionary, call) {
  const std::string lens = call.text(0);
  const bool may_see = server([] { return superuser(); }) ||
                       (may_use_lens(lens) && may_see_dictionary(lens, call.text(1), call.text(2)));
  return call.result(may_see ? "true" : "false");
}

}  // namespace dst::pg
