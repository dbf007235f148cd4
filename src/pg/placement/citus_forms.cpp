#include "pg/placement/citus_forms.h"

#include "pg/placement/queries.h"

extern "C" {
#include <nodes/makefuncs.h>
#include <optimizer/clauses.h>
#include <optimizer/optimizer.h>
#include <parser/parse_clause.h>
#include <parser/parse_oper.h>
#include <rewrite/rewriteManip.h>
}

namespace dst::pg {
namespace {

::Node* bigint(int64 value) {
  return as_node(makeConst(INT8OID, -1, InvalidOid, sizeof(int64), Int64GetDatum(value), false,
                           FLOAT8PASSBYVAL));
}

bool is_correlated(::Query* subquery) {
  const Reads reads = reads_of(subquery);
  return reads.outer || reads.tables != nullptr;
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

struct ExistsTests {
  List* all = NIL;     // The innermost first.
  List* joined = NIL;  // Those that WHERE requires or forbids, which the planner makes joins of.
};

bool add_exists_tests(::Node* node, ExistsTests* tests) {
  if (node == nullptr) return false;
  walk_children(node, add_exists_tests, tests);
  if (IsA(node, SubLink) && castNode(SubLink, node)->subLinkType == EXISTS_SUBLINK) {
    tests->all = lappend(tests->all, node);
  }
  const List* required = IsA(node, FromExpr) ? conjuncts(castNode(FromExpr, node)->quals) : NIL;
  for (int i = 0; i < list_length(required); ++i) {
    void* condition = list_nth(required, i);
    tests->joined =
        lappend(tests->joined, is_notclause(condition) ? get_notclausearg(condition) : condition);
  }
  return false;
}

// `change` takes the subquery, and whether it will be joined.
template <class Change>
void change_exists_tests(::Query* query, Change change) {
  ExistsTests tests;
  add_exists_tests(as_node(query), &tests);
  for (int i = 0; i < list_length(tests.all); ++i) {
    SubLink* test = list_nth_node(SubLink, tests.all, i);
    test->subselect =
        as_node(change(castNode(Query, test->subselect), list_member_ptr(tests.joined, test)));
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

::Query* first_row(::Query* subquery, bool /*is_joined*/) {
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

// The `links` as one IN, which is hashed where an EXISTS would read the keys again for each row.
::Query* select_where_in(::Query* keys, const List* links) {
  List* equations = NIL;
  for (int i = 0; i < list_length(links); ++i) {
    OpExpr* equation = list_nth_node(OpExpr, links, i);
    if (!reads_of(linitial(equation->args)).outer) CommuteOpExpr(equation);
    const auto* key = static_cast<const ::Node*>(lsecond(equation->args));
    auto* listed = static_cast<::Param*>(palloc0(sizeof(::Param)));
    listed->xpr.type = T_Param;
    listed->paramkind = PARAM_SUBLINK;
    listed->paramid = i + 1;
    listed->paramtype = exprType(key);
    listed->paramtypmod = exprTypmod(key);
    listed->paramcollid = exprCollation(key);
    lsecond(equation->args) = listed;
    equations = lappend(equations, equation);
  }
  SubLink* test = makeNode(SubLink);
  test->subLinkType = ANY_SUBLINK;
  test->testexpr = conjunction(equations);
  test->subselect = as_node(keys);
  ::Query* query = select_from(nullptr, lappend(NIL, test));
  query->hasSubLinks = true;
  return query;
}

::Query* among_keys(::Query* subquery, bool is_joined) {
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
  ::Query* lookup =
      is_joined ? select_from(as_source(keys, "dst_keys"), links) : select_where_in(keys, links);
  add_first_column(lookup);
  return lookup;
}

// A test of an outer row that its equation implies.
::Query* with_one_plan(::Query* subquery, bool /*is_joined*/) {
  List* conditions = conjuncts(subquery->jointree->quals);
  for (int i = list_length(conditions) - 1; i >= 0; --i) {
    const auto* equation = static_cast<const OpExpr*>(list_nth(conditions, i));
    if (!IsA(equation, OpExpr) || !op_strict(equation->opno)) continue;
    for (int side = 0; side < list_length(equation->args); ++side) {
      if (!reads_of(list_nth(equation->args, side)).outer) continue;
      NullTest* test = makeNode(NullTest);
      test->arg = static_cast<Expr*>(copyObjectImpl(list_nth(equation->args, side)));
      test->nulltesttype = IS_NOT_NULL;
      conditions = lappend(conditions, test);
    }
  }
  subquery->jointree->quals = conjunction(conditions);
  return subquery;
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

void plan_exists_once(::Query* query) { change_exists_tests(query, with_one_plan); }

}  // namespace dst::pg
