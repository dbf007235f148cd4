#include "pg/placement/citus_forms.h"

#include "pg/placement/tables.h"

extern "C" {
#include <nodes/makefuncs.h>
#include <optimizer/optimizer.h>
#include <parser/parse_clause.h>
#include <parser/parse_oper.h>
#include <rewrite/rewriteManip.h>
}

namespace dst::pg {
namespace {

::Node* as_node(void* node) { return static_cast<::Node*>(node); }

::Node* bigint(int64 value) {
  return as_node(makeConst(INT8OID, -1, InvalidOid, sizeof(int64), Int64GetDatum(value), false,
                           FLOAT8PASSBYVAL));
}

TargetEntry* add_target(::Query* query, void* value, const char* name) {
  const auto number = static_cast<AttrNumber>(list_length(query->targetList) + 1);
  TargetEntry* target = makeTargetEntry(static_cast<Expr*>(value), number, pstrdup(name), false);
  query->targetList = lappend(query->targetList, target);
  return target;
}

// Which columns an expression or a query reads, of those that it does not make itself.
struct Reads {
  Index depth = 0;
  Bitmapset* tables = nullptr;  // Of the query that it stands in.
  bool outer = false;
};

bool add_reads(::Node* node, Reads* reads) {
  if (node == nullptr) return false;
  if (IsA(node, Var)) {
    const Var* column = castNode(Var, node);
    reads->outer |= column->varlevelsup > reads->depth;
    if (column->varlevelsup == reads->depth) {
      reads->tables = bms_add_member(reads->tables, column->varno);
    }
  }
  const Index step = IsA(node, Query) ? 1 : 0;
  reads->depth += step;
  walk_children(node, add_reads, reads);
  reads->depth -= step;
  return false;
}

Reads reads_of(void* node) {
  Reads reads;
  add_reads(as_node(node), &reads);
  return reads;
}

bool is_correlated(::Query* subquery) {
  const Reads reads = reads_of(subquery);
  return reads.outer || reads.tables != nullptr;
}

List* conjuncts(::Node* condition) {
  if (condition == nullptr) return NIL;
  if (!is_andclause(condition)) return lappend(NIL, condition);
  List* all = NIL;
  const List* parts = castNode(BoolExpr, condition)->args;
  for (int i = 0; i < list_length(parts); ++i) {
    all = list_concat(all, conjuncts(as_node(list_nth(parts, i))));
  }
  return all;
}

::Node* conjunction(List* conditions) {
  return conditions == NIL ? nullptr : as_node(make_ands_explicit(conditions));
}

::Query* select_from(RangeTblEntry* source, List* conditions) {
  ::Query* query = makeNode(Query);
  query->commandType = CMD_SELECT;
  query->canSetTag = true;
  query->rtable = lappend(NIL, source);
  RangeTblRef* first = makeNode(RangeTblRef);
  first->rtindex = 1;
  query->jointree = makeFromExpr(lappend(NIL, first), conjunction(conditions));
  return query;
}

RangeTblEntry* as_source(::Query* subquery, const char* name) {
  List* columns = NIL;
  for (int i = 0; i < list_length(subquery->targetList); ++i) {
    const char* column = list_nth_node(TargetEntry, subquery->targetList, i)->resname;
    columns = lappend(columns, makeString(pstrdup(column)));
  }
  RangeTblEntry* source = makeNode(RangeTblEntry);
  source->rtekind = RTE_SUBQUERY;
  source->subquery = subquery;
  source->alias = makeAlias(name, NIL);
  source->eref = makeAlias(name, columns);
  source->inFromCl = true;
  return source;
}

// The innermost first.
bool add_exists_tests(::Node* node, List** tests) {
  if (node == nullptr) return false;
  walk_children(node, add_exists_tests, tests);
  if (IsA(node, SubLink) && castNode(SubLink, node)->subLinkType == EXISTS_SUBLINK) {
    *tests = lappend(*tests, node);
  }
  return false;
}

void change_exists_tests(::Query* query, ::Query* (*change)(::Query*)) {
  List* tests = NIL;
  add_exists_tests(as_node(query), &tests);
  for (int i = 0; i < list_length(tests); ++i) {
    SubLink* test = list_nth_node(SubLink, tests, i);
    test->subselect = as_node(change(castNode(Query, test->subselect)));
  }
}

// Before any that are there only to be grouped or sorted by.
void add_first_column(::Query* query) {
  for (int i = 0; i < list_length(query->targetList); ++i) {
    ++list_nth_node(TargetEntry, query->targetList, i)->resno;
  }
  auto* one = reinterpret_cast<Expr*>(bigint(1));
  query->targetList = lcons(makeTargetEntry(one, 1, pstrdup("dst_one"), false), query->targetList);
}

::Query* first_row(::Query* subquery) {
  if (subquery->setOperations != nullptr) return subquery;
  if (count_nonjunk_tlist_entries(subquery->targetList) == 0) add_first_column(subquery);
  if (subquery->limitCount == nullptr && !is_correlated(subquery)) {
    subquery->limitCount = bigint(1);
    subquery->limitOption = LIMIT_OPTION_COUNT;
  }
  return subquery;
}

bool only_joins_and_filters(const ::Query* query) {
  return !query->hasAggs && !query->hasWindowFuncs && !query->hasTargetSRFs &&
         query->groupClause == NIL && query->groupingSets == NIL && query->havingQual == nullptr &&
         query->setOperations == nullptr && query->cteList == NIL && query->limitCount == nullptr &&
         query->limitOffset == nullptr;
}

// Of an equation between the subquery's own rows and outer ones, the place of its own side.
ListCell* own_side(::Node* condition) {
  if (!IsA(condition, OpExpr) || checkExprHasSubLink(condition)) return nullptr;
  const OpExpr* comparison = castNode(OpExpr, condition);
  if (get_mergejoin_opfamilies(comparison->opno) == NIL) return nullptr;
  for (int side = 0; side < 2; ++side) {
    if (!reads_of(list_nth(comparison->args, side)).outer &&
        reads_of(list_nth(comparison->args, 1 - side)).tables == nullptr) {
      return list_nth_cell(comparison->args, side);
    }
  }
  return nullptr;
}

Var* add_distinct_key(::Query* keys, ::Node* value) {
  TargetEntry* target =
      add_target(keys, value, psprintf("key_%d", list_length(keys->targetList) + 1));
  SortGroupClause* clause = makeNode(SortGroupClause);
  clause->tleSortGroupRef = assignSortGroupRef(target, keys->targetList);
  get_sort_group_operators(exprType(value), false, true, false, &clause->sortop, &clause->eqop,
                           nullptr, &clause->hashable);
  keys->distinctClause = lappend(keys->distinctClause, clause);
  return makeVarFromTargetEntry(1, target);
}

::Query* among_keys(::Query* subquery) {
  if (!only_joins_and_filters(subquery)) return subquery;
  auto* keys = static_cast<::Query*>(copyObjectImpl(subquery));
  keys->targetList = keys->sortClause = keys->distinctClause = NIL;
  keys->hasDistinctOn = false;
  List* own = NIL;
  List* links = NIL;
  const List* conditions = conjuncts(keys->jointree->quals);
  for (int i = 0; i < list_length(conditions); ++i) {
    ::Node* condition = as_node(list_nth(conditions, i));
    if (!reads_of(condition).outer) {
      own = lappend(own, condition);
      continue;
    }
    ListCell* side = own_side(condition);
    if (side == nullptr) return subquery;
    lfirst(side) = add_distinct_key(keys, as_node(lfirst(side)));
    links = lappend(links, condition);
  }
  keys->jointree->quals = conjunction(own);
  if (links == NIL || is_correlated(keys)) return subquery;
  IncrementVarSublevelsUp(as_node(keys), 1, 1);  // It may read an outer WITH query.
  ::Query* lookup = select_from(as_source(keys, "dst_keys"), links);
  add_first_column(lookup);
  return lookup;
}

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

// Citus never pushes an OFFSET down. Each column keeps its place, and is NULL unless it is read.
RangeTblEntry* fetched(::Query* query, int table) {
  auto* entry = list_nth_node(RangeTblEntry, query->rtable, table - 1);
  if (entry->rtekind != RTE_RELATION) return entry;
  const Bitmapset* read = rights_on(query, entry)->selectedCols;
  if (!are_plain(read)) return entry;
  ::Query* rows = select_from(entry, own_conditions(query, table));
  rows->limitOffset = bigint(0);
  rows->limitOption = LIMIT_OPTION_COUNT;
#if PG_VERSION_NUM >= 160000
  rows->rteperminfos = lappend(NIL, copyObjectImpl(rights_on(query, entry)));
  entry->perminfoindex = 1;
#endif
  for (AttrNumber number = 1; number <= list_length(entry->eref->colnames); ++number) {
    if (!is_among(read, number)) {
      add_target(rows, makeBoolConst(false, true), psprintf("dst_unread_%d", number));
      continue;
    }
    Oid type = InvalidOid;
    int32 modifier = 0;
    Oid collation = InvalidOid;
    get_atttypetypmodcoll(entry->relid, number, &type, &modifier, &collation);
    add_target(rows, makeVar(1, number, type, modifier, collation, 0),
               strVal(list_nth(entry->eref->colnames, number - 1)));
  }
  return as_source(rows, entry->eref->aliasname);
}

}  // namespace

void complete_subqueries(::Query* query) {
  const List* queries = queries_in(query);
  for (int i = 0; i < list_length(queries); ++i) {
    ::Query* part = list_nth_node(Query, queries, i);
    for (int j = 0; j < list_length(part->rtable); ++j) {
      const auto* source = list_nth_node(RangeTblEntry, part->rtable, j);
      if (source->rtekind != RTE_SUBQUERY || source->eref->colnames != NIL) continue;
      if (part->setOperations != nullptr || source->subquery->setOperations != nullptr) continue;
      add_first_column(source->subquery);
      source->eref->colnames = lappend(NIL, makeString(pstrdup("dst_one")));
    }
  }
  change_exists_tests(query, first_row);
}

void list_existing_keys(::Query* query) { change_exists_tests(query, among_keys); }

void fetch_tables(::Query* query) {
  const List* queries = queries_in(query);
  for (int i = 0; i < list_length(queries); ++i) {
    ::Query* part = list_nth_node(Query, queries, i);
    for (int table = 1; table <= list_length(part->rtable); ++table) {
      lfirst(list_nth_cell(part->rtable, table - 1)) = fetched(part, table);
    }
  }
}

}  // namespace dst::pg
