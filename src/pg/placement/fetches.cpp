#include "pg/placement/fetches.h"

#include "pg/edge/executor.h"
#include "pg/placement/citus.h"
#include "pg/placement/citus_forms.h"
#include "pg/placement/queries.h"

extern "C" {
#include <catalog/pg_class.h>
#include <executor/tstoreReceiver.h>
#include <nodes/makefuncs.h>
#include <optimizer/optimizer.h>
#include <rewrite/rewriteHandler.h>
#include <rewrite/rewriteManip.h>
#include <tcop/tcopprot.h>
#include <utils/queryenvironment.h>
}

namespace dst::pg {
namespace {

// The plan is made before the rows are there. With this many it hashes, which never costs much.
constexpr double supposed_rows = 20'000;

char* store_name(int place) { return psprintf("dst_fetched_%d", place); }

// Those that no outer join may fill with NULLs, which a condition in WHERE could then pass.
Bitmapset* whole_tables(const ::Node* from) {
  if (IsA(from, RangeTblRef)) return bms_make_singleton(castNode(RangeTblRef, from)->rtindex);
  if (IsA(from, JoinExpr)) {
    const JoinExpr* join = castNode(JoinExpr, from);
    const bool is_inner = join->jointype == JOIN_INNER;
    return bms_union(is_inner || join->jointype == JOIN_LEFT ? whole_tables(join->larg) : nullptr,
                     is_inner || join->jointype == JOIN_RIGHT ? whole_tables(join->rarg) : nullptr);
  }
  Bitmapset* tables = nullptr;
  const List* sources = castNode(FromExpr, from)->fromlist;
  for (int i = 0; i < list_length(sources); ++i) {
    tables = bms_union(tables, whole_tables(as_node(list_nth(sources, i))));
  }
  return tables;
}

// Copies, which read the table as the first of a query.
List* own_conditions(const ::Query* query, int table) {
  List* own = NIL;
  if (!bms_is_member(table, whole_tables(as_node(query->jointree)))) return own;
  const List* conditions = conjuncts(query->jointree->quals);
  for (int i = 0; i < list_length(conditions); ++i) {
    ::Node* condition = as_node(copyObjectImpl(list_nth(conditions, i)));
    const Reads reads = reads_of(condition);
    if (reads.outer || !bms_equal(reads.tables, bms_make_singleton(table)) ||
        checkExprHasSubLink(condition) || contain_volatile_functions(condition)) {
      continue;
    }
    ChangeVarNodes(condition, table, 1, 0);
    own = lappend(own, condition);
  }
  return own;
}

// Each column keeps its place, and is NULL unless it is read.
::Query* fetch_of(::Query* query, RangeTblEntry* entry, int table) {
  const Bitmapset* read = rights_on(query, entry)->selectedCols;
  ::Query* rows = select_from(entry, own_conditions(query, table));
#if PG_VERSION_NUM >= 160000
  rows->rteperminfos = lappend(NIL, copyObjectImpl(rights_on(query, entry)));
  entry->perminfoindex = 1;
#endif
  const auto last = static_cast<AttrNumber>(list_length(entry->eref->colnames));
  for (AttrNumber number = 1; number <= last; ++number) {
    if (!is_among(read, number)) {
      add_target(rows, makeBoolConst(false, true), "dst_unread");
      continue;
    }
    Oid type = InvalidOid;
    int32 modifier = 0;
    Oid collation = InvalidOid;
    get_atttypetypmodcoll(entry->relid, number, &type, &modifier, &collation);
    add_target(rows, makeVar(1, number, type, modifier, collation, 0), "dst_read");
  }
  return rows;
}

RangeTblEntry* stored_rows(const RangeTblEntry* table, const ::Query* fetch, int place) {
  RangeTblEntry* store = makeNode(RangeTblEntry);
  store->rtekind = RTE_NAMEDTUPLESTORE;
  store->relid = table->relid;  // So a change of the table still outdates the plan.
  store->eref = table->eref;
  store->enrname = store_name(place);
  store->enrtuples = supposed_rows;
  store->inFromCl = true;
  for (int i = 0; i < list_length(fetch->targetList); ++i) {
    const ::Node* value = as_node(list_nth_node(TargetEntry, fetch->targetList, i)->expr);
    store->coltypes = lappend_oid(store->coltypes, exprType(value));
    store->coltypmods = lappend_int(store->coltypmods, exprTypmod(value));
    store->colcollations = lappend_oid(store->colcollations, exprCollation(value));
  }
  return store;
}

// The whole row and the system columns are only in the table itself.
bool can_be_fetched(::Query* query, RangeTblEntry* entry) {
  if (entry->rtekind != RTE_RELATION) return false;
  const int first = bms_next_member(rights_on(query, entry)->selectedCols, -1);
  return (first < 0 || first + FirstLowInvalidHeapAttributeNumber > 0) &&
         (entry->relkind == RELKIND_VIEW || is_sharded(entry->relid));
}

EphemeralNamedRelation fetch(::Query* query, int place) {
  query = linitial_node(Query, pg_rewrite_query(query));
  plan_exists_once(query);
  auto* store = static_cast<EphemeralNamedRelation>(palloc0(sizeof(EphemeralNamedRelationData)));
  store->md = {.name = store_name(place),
               .tupdesc = ExecCleanTypeFromTL(query->targetList),
               .enrtype = ENR_NAMED_TUPLESTORE};
  Tuplestorestate* rows = tuplestore_begin_heap(false, false, work_mem);
  store->reldata = rows;
  DestReceiver* receiver = CreateDestReceiver(DestTuplestore);
  SetTuplestoreDestReceiverParams(receiver, rows, CurrentMemoryContext, false, nullptr, nullptr);
  QueryDesc* run = CreateQueryDesc(pg_plan_query(query, "", 0, nullptr), "", GetActiveSnapshot(),
                                   InvalidSnapshot, receiver, nullptr, nullptr, 0);
  ExecutorStart(run, 0);
  run_to_end(run);
  return store;
}

}  // namespace

List* take_out_tables(::Query* query) {
  List* fetches = NIL;
  const List* queries = queries_in(query);
  for (int i = 0; i < list_length(queries); ++i) {
    ::Query* part = list_nth_node(Query, queries, i);
    for (int j = 0; j < list_length(part->rtable); ++j) {
      auto* entry = list_nth_node(RangeTblEntry, part->rtable, j);
      if (!can_be_fetched(part, entry)) continue;
      ::Query* rows = fetch_of(part, entry, j + 1);
      fetches = list_append_unique(fetches, rows);
      int place = 0;
      while (!equal(list_nth(fetches, place), rows)) ++place;
      lfirst(list_nth_cell(part->rtable, j)) = stored_rows(entry, rows, place);
    }
  }
  return fetches;
}

void lock_tables(const List* fetches) {
  for (int i = 0; i < list_length(fetches); ++i) {
    AcquireRewriteLocks(list_nth_node(Query, fetches, i), true, false);
  }
}

QueryEnvironment* fetch_tables(const List* fetches) {
  QueryEnvironment* stores = create_queryEnv();
  for (int i = 0; i < list_length(fetches); ++i) {
    register_ENR(stores, fetch(list_nth_node(Query, fetches, i), i));
  }
  return stores;
}

}  // namespace dst::pg
