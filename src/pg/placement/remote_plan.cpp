#include "pg/placement/remote_plan.h"

#include "pg/edge/executor.h"

extern "C" {
#include <catalog/pg_class.h>
#include <foreign/foreign.h>
#include <nodes/makefuncs.h>
#include <nodes/nodeFuncs.h>
#include <parser/parse_relation.h>
}

static_assert(PG_VERSION_NUM < 190000, "check the scan's private list against postgres_fdw.c");

namespace dst::pg {
namespace {

constexpr int rows_per_fetch = 2000;

// Its place in the range table, from 1; else 0.
int first_foreign_table(const PlannedStmt* plan) {
  for (int i = 0; i < list_length(plan->rtable); ++i) {
    const auto* entry = list_nth_node(RangeTblEntry, plan->rtable, i);
#if PG_VERSION_NUM >= 160000
    if (entry->perminfoindex == 0) continue;
#endif
    if (entry->rtekind == RTE_RELATION && entry->relkind == RELKIND_FOREIGN_TABLE) return i + 1;
  }
  return 0;
}

// Gives the new column's number.
AttrNumber add_column(ForeignScan* scan, const TargetEntry* target) {
  const auto* value = reinterpret_cast<const ::Node*>(target->expr);
  const auto number = static_cast<AttrNumber>(list_length(scan->fdw_scan_tlist) + 1);
  Const* fetched = makeNullConst(exprType(value), exprTypmod(value), exprCollation(value));
  TargetEntry* entry = makeTargetEntry(&fetched->xpr, number, target->resname, false);
  scan->fdw_scan_tlist = lappend(scan->fdw_scan_tlist, entry);
  Var* shown = makeVarFromTargetEntry(INDEX_VAR, entry);
  scan->scan.plan.targetlist = lappend(
      scan->scan.plan.targetlist, makeTargetEntry(&shown->xpr, number, target->resname, false));
  return number;
}

// As postgres_fdw plans a join that it pushes down. It takes the user mapping from `table`.
ForeignScan* foreign_scan(const PlannedStmt* local, int table, const List* targets,
                          const char* sql) {
  auto* entry = list_nth_node(RangeTblEntry, local->rtable, table - 1);
  ForeignScan* scan = makeNode(ForeignScan);
  scan->operation = CMD_SELECT;
  scan->fs_server = GetForeignTable(entry->relid)->serverid;
  scan->fs_relids = bms_make_singleton(table);
#if PG_VERSION_NUM >= 160000
  scan->fs_base_relids = scan->fs_relids;
  if (entry->perminfoindex != 0) {
    scan->checkAsUser = getRTEPermissionInfo(local->permInfos, entry)->checkAsUser;
  }
#endif
  List* fetched = NIL;
  for (int i = 0; i < list_length(targets); ++i) {
    const auto* target = list_nth_node(TargetEntry, targets, i);
    if (!target->resjunk) fetched = lappend_int(fetched, add_column(scan, target));
  }
  scan->fdw_private = lappend(NIL, makeString(pstrdup(sql)));
  scan->fdw_private = lappend(scan->fdw_private, fetched);
  scan->fdw_private = lappend(scan->fdw_private, makeInteger(rows_per_fetch));
  return scan;
}

List* text_targets(int width) {
  List* targets = NIL;
  for (int i = 0; i < width; ++i) {
    const auto number = static_cast<AttrNumber>(i + 1);
    Const* result = makeNullConst(TEXTOID, -1, InvalidOid);
    targets = lappend(targets, makeTargetEntry(&result->xpr, number, nullptr, false));
  }
  return targets;
}

}  // namespace

PlannedStmt* remote_plan(const PlannedStmt* local, const List* targets, const char* sql) {
  const int table = first_foreign_table(local);
  if (table == 0) return nullptr;
  PlannedStmt* plan = makeNode(PlannedStmt);
  *plan = *local;
  plan->planTree = &foreign_scan(local, table, targets, sql)->scan.plan;
  plan->subplans = NIL;
  plan->rewindPlanIDs = nullptr;
  plan->parallelModeNeeded = false;
  plan->jitFlags = 0;
#if PG_VERSION_NUM >= 180000
  plan->partPruneInfos = NIL;
#endif
  return plan;
}

PlannedStmt* remote_text_plan(unsigned table, const char* sql, int width) {
  RangeTblEntry* entry = makeNode(RangeTblEntry);
  entry->rtekind = RTE_RELATION;
  entry->relid = table;
  entry->relkind = RELKIND_FOREIGN_TABLE;
  entry->rellockmode = AccessShareLock;
  entry->eref = makeAlias("remote", NIL);
  PlannedStmt* plan = makeNode(PlannedStmt);
  plan->commandType = CMD_SELECT;
  plan->rtable = lappend(NIL, entry);
  plan->planTree = &foreign_scan(plan, 1, text_targets(width), sql)->scan.plan;
  return plan;
}

void run_remotely(const PlannedStmt* local, const char* sql) {
  PlannedStmt* plan = remote_plan(local, text_targets(1), sql);
  if (plan == nullptr) return;
  QueryDesc* query = CreateQueryDesc(plan, sql, GetActiveSnapshot(), InvalidSnapshot, None_Receiver,
                                     nullptr, nullptr, 0);
  ExecutorStart(query, 0);
  run_to_end(query);
}

}  // namespace dst::pg
