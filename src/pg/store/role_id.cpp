// The type dst.role_id, which ties a stored row to one role.
#include "base/error.h"
#include "pg/edge/function.h"

extern "C" {
#include <commands/trigger.h>
#include <executor/spi.h>
#include <utils/rel.h>
}

namespace dst::pg {
namespace {

HeapTuple with_role_id(HeapTuple row, TupleDesc description, const char* name_column) {
  int column = SPI_fnumber(description, "role_id");
  if (!heap_attisnull(row, column, description)) return row;
  const char* name = SPI_getvalue(row, description, SPI_fnumber(description, name_column));
  if (name == nullptr) return row;
  Datum role = ObjectIdGetDatum(get_role_oid(name, true));
  bool is_null = false;
  return heap_modify_tuple_by_cols(row, description, 1, &column, &role, &is_null);
}

}  // namespace

DST_FUNCTION(dst_role_id_in, call) {
  const char* name = DatumGetCString(call.info()->args[0].value);
  return ObjectIdGetDatum(server([name] { return get_role_oid(name, true); }));
}

DST_FUNCTION(dst_role_id_out, call) {
  const Oid role = DatumGetObjectId(call.info()->args[0].value);
  return CStringGetDatum(server([role] {
    const char* name = GetUserNameFromId(role, true);
    return name == nullptr ? pstrdup("") : name;
  }));
}

DST_FUNCTION(dst_identify_role, call) {
  const auto* trigger = reinterpret_cast<const TriggerData*>(call.info()->context);
  if (!CALLED_AS_TRIGGER(call.info()) || !TRIGGER_FIRED_FOR_ROW(trigger->tg_event) ||
      trigger->tg_trigger->tgnargs != 1) {
    throw Error(sqlstate::wrong_state, "function must be called as a row trigger, with a column");
  }
  return PointerGetDatum(server([trigger] {
    return with_role_id(trigger->tg_trigtuple, RelationGetDescr(trigger->tg_relation),
                        trigger->tg_trigger->tgargs[0]);
  }));
}

}  // namespace dst::pg
