#include "pg/execute/remote_rows.h"

#include "pg/edge/boundary.h"
#include "pg/edge/datum.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"
#include "pg/execute/guarded.h"
#include "pg/placement/foreign.h"
#include "pg/placement/remote_plan.h"

extern "C" {
#include <catalog/pg_class.h>
#include <executor/executor.h>
#include <foreign/foreign.h>
}

namespace dst::pg {
namespace {

const ForeignTable* table_of_postgres_fdw(Oid relation) {
  if (get_rel_relkind(relation) != RELKIND_FOREIGN_TABLE) return nullptr;
  const ForeignTable* table = GetForeignTable(relation);
  return is_postgres_fdw(table->serverid) ? table : nullptr;
}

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

std::optional<RemoteName> remote_name(unsigned relation) {
  const ForeignTable* table = server([&] { return table_of_postgres_fdw(relation); });
  if (table == nullptr) return std::nullopt;
  RemoteName name{.server = table->serverid};
  const auto there = [&](const List* options, const char* option, const char* here) {
    const char* written = server([&] { return option_or(options, option, here); });
    name.is_renamed = name.is_renamed || std::strcmp(written, here) != 0;
    return from_server(written);
  };
  const char* schema = server([&] { return get_namespace_name(get_rel_namespace(relation)); });
  const char* own_name = server([&] { return get_rel_name(relation); });
  if (schema == nullptr || own_name == nullptr) return std::nullopt;
  name.schema = there(table->options, "schema_name", schema);
  name.table = there(table->options, "table_name", own_name);
  for (AttrNumber number = 1;; ++number) {
    const char* column = server([&] { return get_attname(relation, number, true); });
    if (column == nullptr) return name;
    name.columns[from_server(column)] = there(
        server([&] { return GetForeignColumnOptions(relation, number); }), "column_name", column);
  }
}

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
