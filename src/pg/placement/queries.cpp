#include "pg/placement/queries.h"

extern "C" {
#include <nodes/makefuncs.h>
}

namespace dst::pg {
namespace {

bool add_queries(::Node* node, List** queries) {
  if (node == nullptr) return false;
  walk_children(node, add_queries, queries);
  if (IsA(node, Query)) *queries = lappend(*queries, node);
  return false;
}

struct ReadsSoFar : Reads {
  Index depth = 0;
};

bool add_reads(::Node* node, ReadsSoFar* reads) {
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

}  // namespace

List* queries_in(::Query* query) {
  List* queries = NIL;
  add_queries(as_node(query), &queries);
  return queries;
}

Reads reads_of(void* node) {
  ReadsSoFar reads;
  add_reads(as_node(node), &reads);
  return reads;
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
  query->jointree = makeFromExpr(NIL, conjunction(conditions));
  if (source == nullptr) return query;
  query->rtable = lappend(NIL, source);
  RangeTblRef* first = makeNode(RangeTblRef);
  first->rtindex = 1;
  query->jointree->fromlist = lappend(NIL, first);
  return query;
}

TargetEntry* add_target(::Query* query, void* value, const char* name) {
  const auto number = static_cast<AttrNumber>(list_length(query->targetList) + 1);
  TargetEntry* target = makeTargetEntry(static_cast<Expr*>(value), number, pstrdup(name), false);
  query->targetList = lappend(query->targetList, target);
  return target;
}

}  // namespace dst::pg
