#include "pg/table/nesting.h"

#include "pg/inspect/tree.h"

extern "C" {
#include <optimizer/optimizer.h>
#include <optimizer/pathnode.h>
#include <parser/parse_relation.h>
#include <parser/parsetree.h>
}

namespace dst::pg {
namespace {

bool only_shows_rows(const ::Query* query) {
  return !query->hasAggs && !query->hasWindowFuncs && !query->hasTargetSRFs &&
         query->groupClause == NIL && query->groupingSets == NIL && query->distinctClause == NIL &&
         query->sortClause == NIL && query->setOperations == nullptr && query->rowMarks == NIL;
}

bool shows_only_columns(const ::Query* query) {
  for (int i = 0; i < list_length(query->targetList); ++i) {
    if (!IsA(list_nth_node(TargetEntry, query->targetList, i)->expr, Var)) return false;
  }
  return true;
}

struct Level {
  const ::Query* query;
  Shape shape;
  const Level* outer;
};

// The subquery or the WITH query that a column is of, if any.
Level source_of(const Var* column, const Level* level) {
  const RangeTblEntry* entry = rt_fetch(column->varno, level->query->rtable);
  if (entry->rtekind != RTE_CTE) return {entry->subquery, level->shape, level};
  const Level* owner = level;
  for (Index up = 0; owner != nullptr && up < entry->ctelevelsup; ++up) owner = owner->outer;
  for (int i = 0; owner != nullptr && i < list_length(owner->query->cteList); ++i) {
    const auto* named = list_nth_node(CommonTableExpr, owner->query->cteList, i);
    if (!named->cterecursive && strcmp(named->ctename, entry->ctename) == 0)
      return {castNode(Query, named->ctequery), level->shape, owner};
  }
  return {};
}

bool add_metrics(::Node* node, Level* level) {
  if (node == nullptr || IsA(node, Query)) return false;
  CHECK_FOR_INTERRUPTS();
  if (List* column = described_column(node)) {
    List*& columns = level->shape[Shape::columns];
    if (boolVal(linitial(column))) columns = list_append_unique(columns, column);
    return false;
  }
  const auto* var = DST_AS(Var, node);
  if (var == nullptr) return walk_children(node, add_metrics, level);
  Level below = var->varlevelsup == 0 ? source_of(var, level) : Level{};
  if (below.query == nullptr || below.query->hasAggs) return false;
  return add_metrics(as_node(get_tle_by_resno(below.query->targetList, var->varattno)), &below);
}

// The subquery as it was written. It is the first of its parent's that has no plan yet.
const ::Query* as_written(const PlannerInfo* root) {
  const PlannerInfo* parent = root->parent_root;
  for (int id = 1; parent != nullptr && id < parent->simple_rel_array_size; ++id) {
    RelOptInfo* relation = parent->simple_rel_array[id];
    if (relation == nullptr || relation->rtekind != RTE_SUBQUERY || relation->subroot != nullptr ||
        is_dummy_rel(relation))
      continue;
    const ::Query* query = parent->simple_rte_array[id]->subquery;
    if (query != nullptr && query->hasAggs &&
        list_length(query->targetList) == list_length(root->parse->targetList))
      return query;
  }
  return nullptr;
}

PlannerInfo* plan_of_cte(PlannerInfo* root, const RangeTblEntry* entry) {
  PlannerInfo* owner = root;
  for (Index level = 0; level < entry->ctelevelsup; ++level) owner = owner->parent_root;
  for (int i = 0; i < list_length(owner->cte_plan_ids); ++i) {
    const int plan = list_nth_int(owner->cte_plan_ids, i);
    if (plan > 0 && strcmp(list_nth_node(CommonTableExpr, owner->parse->cteList, i)->ctename,
                           entry->ctename) == 0)
      return list_nth_node(PlannerInfo, root->glob->subroots, plan - 1);
  }
  return nullptr;
}

// The parts that are added up when the value is. A product of two figures is a weighting.
List* summands_of(::Node* value) {
  if (const auto* choice = DST_AS(CaseExpr, value))
    return lappend(list_copy(choice->args), choice->defresult);
  if (const auto* branch = DST_AS(CaseWhen, value)) return lappend(NIL, branch->result);
  if (const auto* call = DST_AS(Aggref, value))
    return strcmp(get_func_name(call->aggfnoid), "count") == 0 ? NIL : call->args;
  if (IsA(value, SubPlan) || IsA(value, AlternativeSubPlan) || IsA(value, WindowFunc) ||
      (!IsA(value, TargetEntry) && exprType(value) == BOOLOID))
    return NIL;
  List* parts = direct_parts(value);
  const auto* operation = DST_AS(OpExpr, value);
  const bool multiplies = operation != nullptr && list_length(parts) == 2 &&
                          strpbrk(get_opname(operation->opno), "*/") != nullptr;
  return multiplies && !IsA(linitial(parts), Const) && !IsA(lsecond(parts), Const) ? NIL : parts;
}

// Follows a value that is added up to where it comes from. `kept` are the values, of the same
// query, that the sum is taken for each of.
class SumTrace {
 public:
  explicit SumTrace(bool (*is_lens)(const RelOptInfo*)) : is_lens_(is_lens) {}

  void follow(PlannerInfo* root, ::Node* value, List* kept) {
    check_stack_depth();
    CHECK_FOR_INTERRUPTS();
    if (value == nullptr) return;
    if (const auto* var = DST_AS(Var, value)) return follow_column(root, var, kept);
    const Capture* read = IsA(value, Aggref) ? read_of(root) : nullptr;
    if (read != nullptr) return mark(*read, value, kept);
    const List* parts = summands_of(value);
    for (int i = 0; i < list_length(parts); ++i) follow(root, node_at(parts, i), kept);
  }

 private:
  [[nodiscard]] const Capture* read_of(const PlannerInfo* root) const {
    const List* grouped = root->upper_rels[UPPERREL_GROUP_AGG];
    const RelOptInfo* relation = grouped != NIL ? linitial_node(RelOptInfo, grouped) : nullptr;
    return relation != nullptr && is_lens_(relation) ? static_cast<Capture*>(relation->fdw_private)
                                                     : nullptr;
  }

  static void mark(const Capture& read, const ::Node* figure, const List* kept) {
    List* parted = NIL;
    int output = -1;
    for (int i = 0; i < list_length(read.scanned); ++i) {
      if (equal(list_nth(read.scanned, i), figure)) output = i;
      if (list_member(kept, list_nth(read.scanned, i)))
        parted = lappend_int(parted, leaf_index(node_at(read.shape[Shape::outputs], i), Leaf::key));
    }
    List*& summed = read.shape[Shape::summed];
    for (int key = 0; output >= 0 && key < list_length(read.shape[Shape::keys]); ++key) {
      if (!list_member_int(parted, key)) summed = lappend_int(lappend_int(summed, output), key);
    }
  }

  // `columns` are the values that the relation of `var` has for its columns.
  void follow_into(PlannerInfo* inner, const List* columns, const Var* var, const List* kept) {
    const auto value_of = [&](const Var* column) -> ::Node* {
      if (column == nullptr || column->varno != var->varno || column->varattno < 1 ||
          column->varattno > list_length(columns))
        return nullptr;
      ::Node* value = node_at(columns, column->varattno - 1);
      const auto* entry = DST_AS(TargetEntry, value);
      return entry != nullptr ? as_node(entry->expr) : value;
    };
    List* kept_inside = NIL;
    for (int i = 0; i < list_length(kept); ++i) {
      if (::Node* value = value_of(DST_AS(Var, list_nth(kept, i))))
        kept_inside = lappend(kept_inside, value);
    }
    ::Node* value = value_of(var);
    // Each is followed once, however many ways lead to it.
    for (int i = 0; i < list_length(followed_); i += 2) {
      if (list_nth(followed_, i) == value && equal(list_nth(followed_, i + 1), kept_inside)) return;
    }
    followed_ = lappend(lappend(followed_, value), kept_inside);
    follow(inner, value, kept_inside);
  }

  void follow_subquery(PlannerInfo* inner, const Var* var, const List* kept) {
    check_stack_depth();
    if (inner == nullptr) return;
    if (inner->parse->setOperations == nullptr)
      return follow_into(inner, inner->processed_tlist, var, kept);
    for (int id = 1; id < inner->simple_rel_array_size; ++id) {
      const RelOptInfo* branch = inner->simple_rel_array[id];
      if (branch != nullptr) follow_subquery(branch->subroot, var, kept);
    }
  }

  void follow_column(PlannerInfo* root, const Var* var, List* kept) {
    if (var->varno < 1 || var->varno >= root->simple_rel_array_size) return;
    const RangeTblEntry* entry = root->simple_rte_array[var->varno];
    const RelOptInfo* relation = root->simple_rel_array[var->varno];
    if (entry->rtekind == RTE_CTE && !entry->self_reference)
      return follow_subquery(plan_of_cte(root, entry), var, kept);
    if (entry->rtekind != RTE_SUBQUERY || relation == nullptr) return;
    follow_subquery(relation->subroot, var, kept);
    for (int i = 0; entry->inh && i < list_length(root->append_rel_list); ++i) {
      const auto* branch = list_nth_node(AppendRelInfo, root->append_rel_list, i);
      if (static_cast<int>(branch->parent_relid) == var->varno)
        follow_into(root, branch->translated_vars, var, kept);
    }
  }

  bool (*is_lens_)(const RelOptInfo*);
  List* followed_ = NIL;  // Each value, and then what was kept for it.
};

struct Sums {
  PlannerInfo* root;
  UpperRelationKind stage;
  SumTrace trace;
};

bool is_sum(Oid function) { return strcmp(get_func_name(function), "sum") == 0; }

bool follow_sums(::Node* node, Sums* sums) {
  if (node == nullptr) return false;
  const ::Query* query = sums->root->parse;
  List* results = sums->root->processed_tlist;
  const auto* plain = sums->stage == UPPERREL_GROUP_AGG ? DST_AS(Aggref, node) : nullptr;
  if (plain != nullptr && plain->args != NIL && is_sum(plain->aggfnoid)) {
    List* kept =
        query->groupingSets == NIL ? get_sortgrouplist_exprs(query->groupClause, results) : NIL;
    sums->trace.follow(sums->root, node_at(plain->args, 0), kept);
  }
  const auto* windowed = sums->stage == UPPERREL_WINDOW ? DST_AS(WindowFunc, node) : nullptr;
  for (int i = 0; windowed != nullptr && i < list_length(query->windowClause); ++i) {
    const auto* window = list_nth_node(WindowClause, query->windowClause, i);
    if (window->winref != windowed->winref || windowed->args == NIL || !is_sum(windowed->winfnoid))
      continue;
    sums->trace.follow(sums->root, node_at(windowed->args, 0),
                       get_sortgrouplist_exprs(window->partitionClause, results));
  }
  return walk_children(node, follow_sums, sums);
}

}  // namespace

bool is_preview(const PlannerInfo* root) {
  if (root->parse->limitCount == nullptr || !only_shows_rows(root->parse) ||
      root->parse->havingQual != nullptr || bms_membership(root->all_baserels) != BMS_SINGLETON ||
      root->append_rel_list != NIL)
    return false;
  for (const PlannerInfo* outer = root->parent_root; outer != nullptr; outer = outer->parent_root) {
    const FromExpr* from = outer->parse->jointree;
    // A WITH query or a sublink is planned before its parent has relations, and may be read
    // anywhere.
    if (outer->simple_rel_array == nullptr || !only_shows_rows(outer->parse) ||
        !shows_only_columns(outer->parse) || from->quals != nullptr ||
        list_length(from->fromlist) != 1 || !IsA(linitial(from->fromlist), RangeTblRef))
      return false;
  }
  return true;
}

void keep_dropped_metrics(const PlannerInfo* root, Shape shape) {
  Level level{as_written(root), shape, nullptr};
  for (int i = 0; level.query != nullptr && i < list_length(level.query->targetList); ++i) {
    if (IsA(list_nth_node(TargetEntry, root->parse->targetList, i)->expr, Const))
      add_metrics(node_at(level.query->targetList, i), &level);
  }
}

void note_sums(PlannerInfo* root, UpperRelationKind stage, bool (*is_lens)(const RelOptInfo*)) {
  Sums sums{root, stage, SumTrace(is_lens)};
  follow_sums(as_node(root->processed_tlist), &sums);
  follow_sums(root->parse->havingQual, &sums);
}

}  // namespace dst::pg
