#include "pg/table/capture.h"

#include "pg/inspect/tree.h"

extern "C" {
#include <optimizer/optimizer.h>
#include <optimizer/tlist.h>
}

namespace dst::pg {
namespace {

bool reads_rows(::Node* node, void* state) {
  if (node == nullptr) return false;
  return IsA(node, Var) || IsA(node, PlaceHolderVar) || IsA(node, Aggref) ||
         IsA(node, GroupingFunc) || IsA(node, CaseTestExpr) ||
         walk_children(node, reads_rows, state);
}

// It is the same for every row, so the caller's statement can work it out under its own settings.
bool is_given(::Node* node) {
  const bool is_expression = !IsA(node, List) && !IsA(node, CaseWhen) && !IsA(node, TargetEntry) &&
                             !IsA(node, SortGroupClause);
  return is_expression && !reads_rows(node, nullptr);
}

}  // namespace

List* described_column(const ::Node* node) {
  const auto* call = DST_AS(FuncExpr, node);
  if (call == nullptr || list_length(call->args) != 3 || !IsA(linitial(call->args), Var))
    return NIL;
  const char* name = get_func_name(call->funcid);
  const bool is_metric = strcmp(name, "table_metric") == 0;
  char* path = text_of(node_at(call->args, 1));
  if (path == nullptr || (!is_metric && strcmp(name, "table_field") != 0) ||
      get_func_namespace(call->funcid) != get_namespace_oid("dst", false))
    return NIL;
  List* column = lappend(lappend(NIL, makeBoolean(is_metric)), makeString(path));
  return lappend(column, makeString(format_type_be(call->funcresulttype)));
}

char* named_lens(const ::Node* condition) {
  const auto* test = DST_AS(OpExpr, condition);
  if (test == nullptr || list_length(test->args) != 2 || !IsA(linitial(test->args), Var) ||
      strcmp(get_opname(test->opno), "=") != 0)
    return nullptr;
  return text_of(node_at(test->args, 1));
}

Capture::Capture(const RelOptInfo* table, const ::Path* joined) : table_(table), joined_(joined) {
  for (int i = 0; i < list_length(table->baserestrictinfo); ++i) {
    ::Node* condition = as_node(list_nth_node(RestrictInfo, table->baserestrictinfo, i)->clause);
    char* lens = shape[Shape::lens] == NIL ? named_lens(condition) : nullptr;
    if (lens != nullptr) shape.add(Shape::lens, makeString(lens));
    if (lens == nullptr) shape.add(Shape::conditions, of_row(condition));
  }
  if (shape[Shape::lens] == NIL) {
    refuse_shape("dst.lens_table is read only through a view", "Make one with dst_create_table.");
  }
}

::Node* Capture::of_row(::Node* expression) {
  if (contain_volatile_functions(expression) || expression_returns_set(expression)) {
    refuse_shape("a volatile or set-returning function cannot choose or group a lens's rows",
                 "Apply it to the groups, in a query around this one.");
  }
  return rewrite(expression, this);
}

::Node* Capture::joined_leaf(const ::Node* node) const {
  const List* columns = joined_ != nullptr ? joined_->pathtarget->exprs : NIL;
  const auto* var = DST_AS(Var, node);
  const auto* holder = DST_AS(PlaceHolderVar, node);
  for (int i = 0; i < list_length(columns); ++i) {
    const auto* their_var = DST_AS(Var, list_nth(columns, i));
    const auto* their_holder = DST_AS(PlaceHolderVar, list_nth(columns, i));
    if ((var != nullptr && their_var != nullptr && var->varno == their_var->varno &&
         var->varattno == their_var->varattno) ||
        (holder != nullptr && their_holder != nullptr && holder->phid == their_holder->phid))
      return make_leaf(Leaf::joined, i, node);
  }
  return nullptr;
}

::Node* Capture::rewrite(::Node* node, Capture* capture) {
  if (node == nullptr || IsA(node, Const)) return node;
  if (List* column = described_column(node)) {
    const auto* line = linitial_node(Var, castNode(FuncExpr, node)->args);
    if (line->varno != static_cast<int>(capture->table_->relid)) refuse_rows();
    return make_leaf(Leaf::column, index_in(capture->shape[Shape::columns], column), node);
  }
  if (::Node* joined = capture->joined_leaf(node)) return joined;
  if (IsA(node, Var)) refuse_rows();
  if (const auto* holder = DST_AS(PlaceHolderVar, node))
    return rewrite(as_node(holder->phexpr), capture);
  if (is_given(node)) return make_leaf(Leaf::given, index_in(capture->givens, node), node);
  if (IsA(node, SubPlan) || IsA(node, AlternativeSubPlan)) {
    refuse_shape("a subquery cannot be run for each row of a lens",
                 "Compare with an array, as in x <> ALL (ARRAY(SELECT ...)).");
  }
  return mutate_children(node, rewrite, capture);
}

::Node* Capture::output(::Node* expression, ::Node* meaning) {
  const int index = index_in(scanned, expression);
  if (index == list_length(shape[Shape::outputs])) shape.add(Shape::outputs, meaning);
  return make_leaf(Leaf::output, index, expression);
}

List* Capture::key_indexes(const List* references) const {
  List* indexes = NIL;
  for (int i = 0; i < list_length(references); ++i) {
    for (int key = 0; key < list_length(keys_); ++key) {
      const auto reference =
          static_cast<int>(list_nth_node(TargetEntry, keys_, key)->ressortgroupref);
      if (reference == list_nth_int(references, i)) indexes = lappend_int(indexes, key);
    }
  }
  return indexes;
}

void Capture::add_key(TargetEntry* key) {
  List* sets = shape[Shape::sets];
  if (sets != NIL)
    linitial(sets) = lappend_int(static_cast<List*>(linitial(sets)), list_length(keys_));
  keys_ = lappend(keys_, key);
  shape.add(Shape::keys, of_row(as_node(key->expr)));
}

// From the outside in, as the server will later match these expressions with the scan's.
::Node* Capture::gather(::Node* node, Capture* capture) {
  if (node == nullptr) return node;
  for (int key = 0; key < list_length(capture->keys_); ++key) {
    if (equal(node, list_nth_node(TargetEntry, capture->keys_, key)->expr))
      return capture->output(node, make_leaf(Leaf::key, key, node));
  }
  if (IsA(node, Aggref)) return capture->output(node, capture->of_row(node));
  if (const auto* grouping = DST_AS(GroupingFunc, node)) {
    List* keys = capture->key_indexes(grouping->refs);
    if (list_length(keys) < list_length(grouping->refs)) {
      refuse_shape("grouping() of a constant is not served", "Leave the constant out of GROUP BY.");
    }
    return capture->output(node, as_node(keys));
  }
  // The planner drops a group that follows from a joined table's key.
  if (capture->joined_leaf(node) != nullptr && list_length(capture->shape[Shape::sets]) == 1) {
    capture->add_key(makeTargetEntry(reinterpret_cast<Expr*>(node), 0, nullptr, false));
    return gather(node, capture);
  }
  if (IsA(node, Var)) {
    refuse_shape("the planner has taken apart an expression that the query groups by",
                 "Select it just as GROUP BY has it, and work on it in a query around this one.");
  }
  return mutate_children(node, gather, capture);
}

void Capture::take_groups(PlannerInfo* root, List* group_clauses, List* results) {
  const List* sets = root->parse->groupingSets;
  if (sets == NIL) shape.add(Shape::sets, NIL);
  for (int i = 0; i < list_length(group_clauses); ++i) {
    TargetEntry* key = get_sortgroupclause_tle(list_nth_node(SortGroupClause, group_clauses, i),
                                               root->processed_tlist);
    if (contain_volatile_functions(as_node(key->expr)) ||
        pull_varnos(root, as_node(key->expr)) != nullptr) {
      add_key(key);
    } else if (sets != NIL) {
      refuse_shape("a grouping set cannot hold a constant", "Leave the constant out of GROUP BY.");
    } else {
      shape.add(Shape::if_rows, makeBoolean(true));
    }
  }

  for (int i = 0; i < list_length(sets); ++i) {
    shape.add(Shape::sets, key_indexes(static_cast<List*>(list_nth(sets, i))));
  }
  shape[Shape::formulas] = castNode(List, gather(as_node(results), this));
}

void Capture::take_columns(List* results) {
  // The plan may ask for the column that is really there.
  ::Node* line = as_node(
      makeVar(static_cast<int>(table_->relid), 1, TEXTOID, -1, get_typcollation(TEXTOID), 0));
  output(line, as_node(makeNullConst(TEXTOID, -1, InvalidOid)));
  for (int i = 0; i < list_length(results); ++i) {
    ::Node* result = as_node(list_nth_node(TargetEntry, results, i)->expr);
    if (described_column(result) != NIL) {
      output(result, of_row(result));
    } else {
      gather_columns(result, this);
    }
  }
}

bool Capture::gather_columns(::Node* node, Capture* capture) {
  if (node == nullptr) return false;
  const List* column = described_column(node);
  if (column == NIL) return walk_children(node, gather_columns, capture);
  // What is worked out from a metric's NULL could pass for a figure.
  if (boolVal(linitial(column))) refuse_rows();
  capture->output(node, capture->of_row(node));
  return false;
}

}  // namespace dst::pg
