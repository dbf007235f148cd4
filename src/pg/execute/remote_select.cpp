#include "pg/execute/remote_select.h"

#include "pg/edge/boundary.h"
#include "pg/edge/datum.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"
#include "pg/execute/guarded.h"

extern "C" {
#include <catalog/pg_class.h>
#include <commands/defrem.h>
#include <executor/executor.h>
#include <foreign/foreign.h>
#include <nodes/makefuncs.h>
}

namespace dst::pg {
namespace {

constexpr int rows_per_fetch = 10'000;

const char* option_or(const List* options, const char* name, const char* otherwise) {
  for (int i = 0; i < list_length(options); ++i) {
    DefElem* option = list_nth_node(DefElem, options, i);
    if (std::strcmp(option->defname, name) == 0) return defGetString(option);
  }
  return otherwise;
}

// A wrapper can be renamed, so its handler tells.
const ForeignTable* table_of_postgres_fdw(Oid relation) {
  if (get_rel_relkind(relation) != RELKIND_FOREIGN_TABLE) return nullptr;
  const ForeignTable* table = GetForeignTable(relation);
  const Oid handler = GetForeignDataWrapper(GetForeignServer(table->serverid)->fdwid)->fdwhandler;
  const char* name = get_func_name(handler);
  return name != nullptr && std::strcmp(name, "postgres_fdw_handler") == 0 ? table : nullptr;
}

// The plan that postgres_fdw makes for a join, with other SQL in it.
PlannedStmt* plan_of_text_scan(Oid relation, const char* sql, int width) {
  ForeignScan* scan = makeNode(ForeignScan);
  List* places = NIL;
  for (AttrNumber place = 1; place <= width; ++place) {
    auto* fetched = reinterpret_cast<Expr*>(makeNullConst(TEXTOID, -1, InvalidOid));
    auto* given = reinterpret_cast<Expr*>(makeVar(INDEX_VAR, place, TEXTOID, -1, InvalidOid, 0));
    scan->fdw_scan_tlist =
        lappend(scan->fdw_scan_tlist, makeTargetEntry(fetched, place, nullptr, false));
    scan->scan.plan.targetlist =
        lappend(scan->scan.plan.targetlist, makeTargetEntry(given, place, nullptr, false));
    places = lappend_int(places, place);
  }
  scan->operation = CMD_SELECT;
  scan->fs_server = GetForeignTable(relation)->serverid;
  scan->fs_relids = bms_make_singleton(1);
#if PG_VERSION_NUM >= 160000
  scan->fs_base_relids = scan->fs_relids;
#endif
  scan->fdw_private =
      lappend(lappend(lappend(NIL, makeString(pstrdup(sql))), places), makeInteger(rows_per_fetch));

  RangeTblEntry* table = makeNode(RangeTblEntry);
  table->rtekind = RTE_RELATION;
  table->relid = relation;
  table->relkind = RELKIND_FOREIGN_TABLE;
  table->rellockmode = AccessShareLock;
  table->eref = makeAlias("remote", NIL);

  PlannedStmt* plan = makeNode(PlannedStmt);
  plan->commandType = CMD_SELECT;
  plan->planTree = &scan->scan.plan;
  plan->rtable = lappend(NIL, table);
  return plan;
}

Rows fetch_text(Oid relation, const std::string& sql, int width, std::size_t max_rows) {
  QueryDesc* query = server([&] {
    QueryDesc* started =
        CreateQueryDesc(plan_of_text_scan(relation, sql.c_str(), width), sql.c_str(),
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

std::optional<Rows> select_remotely(unsigned relation, const std::string& sql, int width,
                                    std::size_t max_rows) {
  Rows rows;
  const std::optional<Failure> failure = guarded({.search_path = "pg_catalog, pg_temp"}, [&] {
    rows = fetch_text(relation, to_server(sql), width, max_rows);
  });
  return failure ? std::nullopt : std::optional(std::move(rows));
}

}  // namespace dst::pg
