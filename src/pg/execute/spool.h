// All the rows of a result, as the server holds them: in work_mem, and past that on disk.
#pragma once

#include "pg/edge/postgres.h"

extern "C" {
#include <executor/tuptable.h>
#include <utils/tuplestore.h>
}

namespace dst::pg {

// It outlives the guard's rollback, in the memory context that was current when it was made. Every
// member calls the server.
class Spool {
 public:
  // The rows are to be those that the snapshot sees.
  void open(Snapshot snapshot);

  // Its snapshot, unless one of the tables was rewritten since: that would see it empty.
  [[nodiscard]] Snapshot snapshot_for(const List* tables) const;

  // Drops the rows of an earlier attempt.
  void start(TupleDesc description);
  void add(TupleTableSlot* row);

  [[nodiscard]] TupleDesc description() const { return row_->tts_tupleDescriptor; }

  // Null after the last row, when the spool is closed.
  TupleTableSlot* next();

 private:
  Snapshot snapshot_ = nullptr;
  MemoryContext context_ = nullptr;
  Tuplestorestate* rows_ = nullptr;
  TupleTableSlot* row_ = nullptr;
};

}  // namespace dst::pg
