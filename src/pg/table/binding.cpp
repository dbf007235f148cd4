#include "pg/table/binding.h"

#include "pg/inspect/tree.h"

extern "C" {
#include <executor/executor.h>
#include <nodes/pathnodes.h>
#include <optimizer/optimizer.h>
#include <utils/datum.h>
#include <utils/typcache.h>
}

namespace dst::pg {
namespace {

// They become part of the SQL.
constexpr int max_joined_rows = 10'000;

::Node* constant_like(const ::Node* expression, Datum value, bool is_null) {
  const Oid type = exprType(expression);
  int16 length = 0;
  bool by_value = false;
  get_typlenbyval(type, &length, &by_value);
  return as_node(makeConst(type, exprTypmod(expression), exprCollation(expression), length,
                           is_null ? 0 : datumCopy(value, by_value, length), is_null, by_value));
}

struct Values {
  Leaf kind;
  const List* values;  // By index.
};

::Node* substitute(::Node* node, Values* values) {
  if (node == nullptr) return nullptr;
  const int index = leaf_index(node, values->kind);
  return index >= 0 ? node_at(values->values, index) : mutate_children(node, substitute, values);
}

::Node* substituted(::Node* node, Leaf kind, const List* values) {
  Values state{kind, values};
  return substitute(node, &state);
}

bool reads_leaf(::Node* node, Leaf* kind) {
  return node != nullptr && (leaf_index(node, *kind) >= 0 || walk_children(node, reads_leaf, kind));
}

bool reads(::Node* node, Leaf kind) { return reads_leaf(node, &kind); }

// The planner's estimate also calls stable functions, which is exact once the statement runs.
::Node* folded(::Node* node) {
  PlannerInfo* root = makeNode(PlannerInfo);
  root->glob = makeNode(PlannerGlobal);
  return estimate_expression_value(root, node);
}

bool never_holds(const ::Node* condition) {
  const auto* fixed = DST_AS(Const, condition);
  return fixed != nullptr && (fixed->constisnull || !DatumGetBool(fixed->constvalue));
}

::Node* with_nulls(::Node* node, const List* columns) {
  if (node == nullptr) return nullptr;
  return list_member_int(columns, leaf_index(node, Leaf::column))
             ? constant_like(node, 0, true)
             : mutate_children(node, with_nulls, columns);
}

// Of `a = b`, `a IS NOT DISTINCT FROM b` or `a = b OR (a IS NULL AND b IS NULL)`.
const OpExpr* equality_in(::Node* condition) {
  const auto* logic = DST_AS(BoolExpr, condition);
  if (logic != nullptr && logic->boolop == NOT_EXPR)
    return DST_AS(DistinctExpr, linitial(logic->args));
  if (logic != nullptr && logic->boolop == OR_EXPR && list_length(logic->args) == 2) {
    const OpExpr* equality = equality_in(node_at(logic->args, 0));
    const auto* both = DST_AS(BoolExpr, lsecond(logic->args));
    if (equality == nullptr || both == nullptr || both->boolop != AND_EXPR) return nullptr;
    List* nulls = NIL;
    for (int i = 0; i < list_length(both->args); ++i) {
      const auto* test = DST_AS(NullTest, list_nth(both->args, i));
      if (test != nullptr && test->nulltesttype == IS_NULL)
        nulls = lappend(nulls, without_casts(as_node(test->arg)));
    }
    return list_member(nulls, without_casts(node_at(equality->args, 0))) &&
                   list_member(nulls, without_casts(node_at(equality->args, 1)))
               ? equality
               : nullptr;
  }
  const auto* test = DST_AS(OpExpr, condition);
  return test != nullptr && list_length(test->args) == 2 && strcmp(get_opname(test->opno), "=") == 0
             ? test
             : nullptr;
}

// The side that reads only the joined row, where the other does not read it.
::Node* joined_operand(const OpExpr* equality) {
  for (int side = 0; equality != nullptr && side < 2; ++side) {
    ::Node* theirs = node_at(equality->args, side);
    if (!reads(theirs, Leaf::column) && !reads(node_at(equality->args, 1 - side), Leaf::joined))
      return theirs;
  }
  return nullptr;
}

// Of two lists of constants.
int compare_keys(const ListCell* left, const ListCell* right) {
  const auto* ours = static_cast<const List*>(lfirst(left));
  const auto* theirs = static_cast<const List*>(lfirst(right));
  for (int i = 0; i < list_length(ours); ++i) {
    const auto* a = DST_AS(Const, list_nth(ours, i));
    const auto* b = DST_AS(Const, list_nth(theirs, i));
    if (a == nullptr || b == nullptr) continue;
    TypeCacheEntry* type = lookup_type_cache(a->consttype, TYPECACHE_CMP_PROC_FINFO);
    if (!OidIsValid(type->cmp_proc)) continue;
    const int order = a->constisnull || b->constisnull
                          ? static_cast<int>(a->constisnull) - static_cast<int>(b->constisnull)
                          : DatumGetInt32(FunctionCall2Coll(&type->cmp_proc_finfo, a->constcollid,
                                                            a->constvalue, b->constvalue));
    if (order != 0) return order;
  }
  return 0;
}

// The rows that the table is joined to, each with the test that a row of the lens meets it.
class JoinedRows {
 public:
  JoinedRows(List* on, bool is_known) : on_(on), is_known_(is_known) {}

  void read(PlanState* plan) {
    const List* columns = plan->plan->targetlist;
    for (int count = 0; is_known_ || count == 0; ++count) {
      MemoryContext ours = MemoryContextSwitchTo(plan->state->es_query_cxt);
      TupleTableSlot* slot = is_known_ ? ExecProcNode(plan) : nullptr;
      MemoryContextSwitchTo(ours);
      if (is_known_ && TupIsNull(slot)) return;
      if (count == max_joined_rows) {
        refuse_shape(
            psprintf("a lens's table is joined to more than %d rows", max_joined_rows),
            "Add that table to the lens, or group the lens's table in a subquery and join that.");
      }
      List* row = NIL;
      for (int i = 0; i < list_length(columns); ++i) {
        bool is_null = true;
        const Datum value = is_known_ ? slot_getattr(slot, i + 1, &is_null) : 0;
        row = lappend(row, constant_like(as_node(list_nth_node(TargetEntry, columns, i)->expr),
                                         value, is_null));
      }
      ::Node* match = at(row, as_node(make_ands_explicit(on_)));
      if (never_holds(match)) continue;
      rows_ = lappend(rows_, row);
      matches_ = lappend(matches_, match);
    }
  }

  // SQL would count a row of the lens once for each row that it meets.
  void require_one_match() const {
    List* operands = NIL;
    for (int i = 0; i < list_length(on_); ++i) {
      if (::Node* operand = joined_operand(equality_in(node_at(on_, i))))
        operands = lappend(operands, operand);
    }
    List* keys = NIL;
    for (int i = 0; i < list_length(rows_); ++i)
      keys = lappend(keys, at(row(i), as_node(operands)));
    list_sort(keys, compare_keys);
    for (int i = 1; i < list_length(keys); ++i) {
      if (compare_keys(list_nth_cell(keys, i - 1), list_nth_cell(keys, i)) != 0) continue;
      refuse_shape("the join could meet a row of the lens more than once",
                   "Join with = to columns whose values do not repeat, or filter with IN.");
    }
  }

  [[nodiscard]] ::Node* any_match() const {
    List* all = NIL;
    for (int i = 0; i < list_length(rows_); ++i) all = lappend_int(all, i);
    return any_match(all);
  }

  // Of the rows with these indexes. One equality becomes a list of values, which an index can serve
  // and the guards can read.
  [[nodiscard]] ::Node* any_match(const List* indexes) const {
    if (indexes == NIL) return makeBoolConst(false, false);
    if (list_length(indexes) == 1) return node_at(matches_, linitial_int(indexes));
    const auto* equality = list_length(on_) == 1 ? DST_AS(OpExpr, linitial(on_)) : nullptr;
    ::Node* theirs = joined_operand(equality != nullptr ? equality_in(as_node(equality)) : nullptr);
    const bool is_flipped = theirs != nullptr && theirs == linitial(equality->args);
    const Oid op = theirs == nullptr ? InvalidOid
                   : is_flipped      ? get_commutator(equality->opno)
                                     : equality->opno;
    if (!OidIsValid(op) || !OidIsValid(get_array_type(exprType(theirs)))) {
      List* choices = NIL;
      for (int i = 0; i < list_length(indexes); ++i)
        choices = lappend(choices, list_nth(matches_, list_nth_int(indexes, i)));
      return as_node(make_orclause(choices));
    }
    ArrayExpr* values = makeNode(ArrayExpr);
    values->element_typeid = exprType(theirs);
    values->array_typeid = get_array_type(values->element_typeid);
    values->array_collid = exprCollation(theirs);
    for (int i = 0; i < list_length(indexes); ++i)
      values->elements = lappend(values->elements, at(row(list_nth_int(indexes, i)), theirs));
    ScalarArrayOpExpr* among = makeNode(ScalarArrayOpExpr);
    among->opno = op;
    among->useOr = true;
    among->inputcollid = equality->inputcollid;
    among->args = lappend(lappend(NIL, list_nth(equality->args, is_flipped ? 1 : 0)), values);
    return as_node(among);
  }

  // Each joined column becomes its value in the row that is met.
  static ::Node* look_up(::Node* node, const JoinedRows* joined) {
    if (node == nullptr) return nullptr;
    const int column = leaf_index(node, Leaf::joined);
    if (column < 0) return mutate_children(node, look_up, joined);
    CaseExpr* choice = makeNode(CaseExpr);
    choice->casetype = exprType(node);
    choice->casecollid = exprCollation(node);
    choice->defresult = reinterpret_cast<Expr*>(constant_like(node, 0, true));
    List* values = NIL;
    List* holders = NIL;  // For each value, the indexes of its rows.
    for (int i = 0; i < list_length(joined->rows_); ++i) {
      CHECK_FOR_INTERRUPTS();
      const int value = index_in(values, list_nth(joined->row(i), column));
      if (value == list_length(holders)) holders = lappend(holders, NIL);
      void*& rows = lfirst(list_nth_cell(holders, value));
      rows = lappend_int(static_cast<List*>(rows), i);
    }
    for (int i = 0; i < list_length(values); ++i) {
      CaseWhen* met = makeNode(CaseWhen);
      met->expr =
          reinterpret_cast<Expr*>(joined->any_match(static_cast<List*>(list_nth(holders, i))));
      met->result = static_cast<Expr*>(list_nth(values, i));
      choice->args = lappend(choice->args, met);
    }
    return choice->args == NIL ? as_node(choice->defresult) : as_node(choice);
  }

 private:
  [[nodiscard]] const List* row(int index) const {
    return static_cast<List*>(list_nth(rows_, index));
  }

  [[nodiscard]] ::Node* at(const List* row, ::Node* expression) const {
    ::Node* value = substituted(expression, Leaf::joined, row);
    return is_known_ ? folded(value) : value;
  }

  List* on_;
  bool is_known_;
  List* rows_ = NIL;
  List* matches_ = NIL;
};

template <class Change>
void change_expressions(Shape shape, const Change& change) {
  for (const Shape::Part part :
       {Shape::conditions, Shape::keys, Shape::outputs, Shape::limits, Shape::join_conditions}) {
    List* changed = NIL;
    for (int i = 0; i < list_length(shape[part]); ++i) {
      ::Node* node = node_at(shape[part], i);
      changed = lappend(changed, IsA(node, IntList) ? node : change(node));
    }
    shape[part] = changed;
  }
}

void bind_join(Shape shape, PlanState* plan, bool is_known) {
  const auto type = static_cast<JoinType>(linitial_int(shape[Shape::join_type]));
  JoinedRows joined(shape[Shape::join_conditions], is_known);
  shape[Shape::join_conditions] = NIL;
  joined.read(plan);
  if (type == JOIN_INNER || type == JOIN_LEFT) joined.require_one_match();
  for (int i = 0; i < list_length(shape[Shape::outputs]); ++i) {
    const auto* aggregate = DST_AS(Aggref, list_nth(shape[Shape::outputs], i));
    if (aggregate != nullptr && aggregate->args != NIL &&
        !reads(as_node(aggregate->args), Leaf::column) &&
        reads(as_node(aggregate->args), Leaf::joined)) {
      refuse_shape("a column of a table that is joined to a lens cannot be aggregated",
                   "Add it to GROUP BY.");
    }
  }
  change_expressions(shape, [&](::Node* node) { return JoinedRows::look_up(node, &joined); });
  if (type == JOIN_INNER || type == JOIN_SEMI) shape.add(Shape::conditions, joined.any_match());
  if (type == JOIN_ANTI) {
    BooleanTest* none = makeNode(BooleanTest);
    none->arg = reinterpret_cast<Expr*>(joined.any_match());
    none->booltesttype = IS_NOT_TRUE;
    shape.add(Shape::conditions, none);
  }
}

}  // namespace

bool may_hold_with_nulls(::Node* condition, const List* columns) {
  return !never_holds(folded(with_nulls(condition, columns)));
}

Shape bind_shape(ForeignScanState* scan, List* givens, bool is_known) {
  const auto* plan = castNode(ForeignScan, scan->ss.ps.plan);
  const Shape shape{list_copy(plan->fdw_private)};
  if (givens == NIL && shape[Shape::join_type] == NIL) return shape;
  List* values = NIL;
  for (int i = 0; i < list_length(givens); ++i) {
    bool is_null = true;
    const Datum value = is_known ? ExecEvalExpr(list_nth_node(ExprState, givens, i),
                                                scan->ss.ps.ps_ExprContext, &is_null)
                                 : 0;
    values = lappend(values, constant_like(node_at(plan->fdw_exprs, i), value, is_null));
  }
  change_expressions(shape, [&](::Node* node) { return substituted(node, Leaf::given, values); });
  if (shape[Shape::join_type] != NIL) bind_join(shape, outerPlanState(scan), is_known);
  if (is_known) change_expressions(shape, folded);
  return shape;
}

}  // namespace dst::pg
