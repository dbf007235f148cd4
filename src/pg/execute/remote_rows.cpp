#include "pg/execute/remote_rows.h"

#include "pg/edge/boundary.h"
#include "pg/edge/datum.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"
#include "pg/execute/guarded.h"
#include "pg/placement/remote_plan.h"

extern "C" {
#include <executor/executor.h>
}

namespace dst::pg {
namespace {

Rows fetch_text(Oid relation, const std::string& sql, int width, std::size_t max_rows) {
  QueryDesc* query = server([&] {
    QueryDesc* started =
        CreateQueryDesc(remote_text_plan(relation, sql.c_str(), width), sql.c_str(),
                        GetActiveSnapshot(), InvalidSnapshot, None_Receiver, nullptr, nullptr, 0);
    standard_ExecutorStart(started, 0);
    return started;
  });
  Rows result{std::vector<Column>(width, {"", "text", Type::text})};
  Printer print(TEXTOID);
  const auto next_row = [&] {
    TupleTableSlot* slot = ExecProcNode(query->planstate);
    if (TupIsNull(slot)) return static_cast<TupleTableSlot*>(nullptr);
    slot_getallattrs(slot);
    return slot;
  };
  while (const TupleTableSlot* slot = server(next_row)) {
    result.truncated = result.rows.size() == max_rows;
    if (result.truncated) break;
    std::vector<Cell>& row = result.rows.emplace_back(width);
    for (int i = 0; i < width; ++i) {
      if (!slot->tts_isnull[i]) row[i] = print(slot->tts_values[i]);
    }
  }
  server([&] {
    standard_ExecutorFinish(query);
    standard_ExecutorEnd(query);
    FreeQueryDesc(query);
  });
  return result;
}

}  // namespace

std::variant<Rows, Failure> select_remotely(unsigned relation, const std::string& sql, int width,
                                            std::size_t max_rows) {
  Rows rows;
  const std::optional<Failure> failure = guarded({.search_path = "pg_catalog, pg_temp"}, [&] {
    rows = fetch_text(relation, to_server(sql), width, max_rows);
  });
  if (failure) return *failure;
  return rows;
}

}  // namespace dst::pg
