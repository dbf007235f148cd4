#include "pg/execute/spool.h"

extern "C" {
#include <access/detoast.h>
}

namespace dst::pg {

Snapshot Spool::snapshot_for(const List* tables) const {
  for (int i = 0; i < list_length(tables); ++i) {
    HeapTuple table = SearchSysCache1(RELOID, ObjectIdGetDatum(list_nth_oid(tables, i)));
    if (!HeapTupleIsValid(table)) continue;
    const TransactionId writer = HeapTupleHeaderGetXmin(table->t_data);
    ReleaseSysCache(table);
    if (!TransactionIdIsCurrentTransactionId(writer) && XidInMVCCSnapshot(writer, snapshot_))
      return GetTransactionSnapshot();
  }
  return snapshot_;
}

void Spool::open(Snapshot snapshot) {
  snapshot_ = snapshot;
  context_ = CurrentMemoryContext;
  rows_ = tuplestore_begin_heap(false, false, work_mem);
}

void Spool::start(TupleDesc description) {
  tuplestore_clear(rows_);
  MemoryContext outer = MemoryContextSwitchTo(context_);
  row_ = MakeSingleTupleTableSlot(CreateTupleDescCopy(description), &TTSOpsMinimalTuple);
  MemoryContextSwitchTo(outer);
}

// The rollback releases the tables' locks, so a value that is kept apart from its row is fetched
// now.
void Spool::add(TupleTableSlot* row) {
  Datum* values = row_->tts_values;
  const int count = description()->natts;
  for (int i = 0; i < count; ++i) {
    values[i] = row->tts_values[i];
    if (row->tts_isnull[i] || TupleDescAttr(description(), i)->attlen != -1) continue;
    auto* value = reinterpret_cast<varlena*>(DatumGetPointer(values[i]));
    if (VARATT_IS_EXTERNAL(value)) values[i] = PointerGetDatum(detoast_external_attr(value));
  }
  tuplestore_putvalues(rows_, description(), values, row->tts_isnull);
  for (int i = 0; i < count; ++i) {
    if (values[i] != row->tts_values[i]) pfree(DatumGetPointer(values[i]));
  }
}

TupleTableSlot* Spool::next() {
  if (!tuplestore_gettupleslot(rows_, true, false, row_)) {
    tuplestore_end(rows_);
    return nullptr;
  }
  slot_getallattrs(row_);
  return row_;
}

}  // namespace dst::pg
