#include "pg/table/join.h"

extern "C" {
#include <optimizer/pathnode.h>
#include <optimizer/paths.h>
}

namespace dst::pg {
namespace {

[[noreturn]] void refuse_join() {
  refuse_shape(
      "a lens's table cannot be joined in this way before it is grouped",
      "Group it in a subquery, and join that. To filter it, write x = ANY (ARRAY(SELECT ...)).");
}

// The outer, semi or anti join that has the table on its left, if any.
SpecialJoinInfo* special_join(const PlannerInfo* root, int table) {
  SpecialJoinInfo* found = nullptr;
  for (int i = 0; i < list_length(root->join_info_list); ++i) {
    auto* join = list_nth_node(SpecialJoinInfo, root->join_info_list, i);
    if (bms_is_member(table, join->syn_righthand)) refuse_join();
    if (!bms_is_member(table, join->min_lefthand)) continue;
    if (found != nullptr || join->jointype == JOIN_FULL) refuse_join();
    found = join;
  }
  return found;
}

// The planner has not joined tables that only the lens links.
RelOptInfo* as_one_relation(PlannerInfo* root, Relids tables) {
  RelOptInfo* rows = find_join_rel(root, tables);
  if (rows != nullptr) return rows;
  if (root->join_info_list != NIL && bms_membership(tables) != BMS_SINGLETON) refuse_join();
  for (int id = bms_next_member(tables, -1); id >= 0; id = bms_next_member(tables, id)) {
    RelOptInfo* next = find_base_rel(root, id);
    rows = rows == nullptr ? next : make_join_rel(root, rows, next);
    if (rows == nullptr || rows->pathlist == NIL) refuse_join();
    set_cheapest(rows);
  }
  return rows;
}

}  // namespace

JoinedSide joined_side(PlannerInfo* root, RelOptInfo* all, RelOptInfo* table) {
  if (all == table) return {};
  SpecialJoinInfo* join = special_join(root, static_cast<int>(table->relid));
  Relids others = bms_difference(all->relids, table->relids);
  if (join == nullptr) {
    join = makeNode(SpecialJoinInfo);
    join->jointype = JOIN_INNER;
  } else {
#if PG_VERSION_NUM >= 160000
    if (join->ojrelid != 0) others = bms_del_member(others, static_cast<int>(join->ojrelid));
#endif
    if (!bms_equal(others, join->syn_righthand)) refuse_join();
  }
  JoinedSide side{as_one_relation(root, others), join->jointype};
  if (side.rows->cheapest_total_path->param_info != nullptr || !bms_is_empty(table->lateral_relids))
    refuse_join();

  List* conditions = NIL;
#if PG_VERSION_NUM >= 160000
  build_join_rel(root, all->relids, table, side.rows, join, NIL, &conditions);
#else
  build_join_rel(root, all->relids, table, side.rows, join, &conditions);
#endif
  for (int i = 0; i < list_length(conditions); ++i) {
    const auto* condition = list_nth_node(RestrictInfo, conditions, i);
    const bool comes_after =
        IS_OUTER_JOIN(side.type) && RINFO_IS_PUSHED_DOWN(condition, all->relids);
    List*& list = comes_after ? side.where : side.on;
    list = lappend(list, condition->clause);
  }
  return side;
}

}  // namespace dst::pg
