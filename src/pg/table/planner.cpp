#include "pg/table/planner.h"

#include "pg/edge/function.h"
#include "pg/table/join.h"
#include "pg/table/nesting.h"
#include "pg/table/scan.h"

extern "C" {
#include <access/transam.h>
#include <foreign/fdwapi.h>
#include <optimizer/optimizer.h>
#include <optimizer/pathnode.h>
#include <optimizer/planmain.h>
#include <optimizer/planner.h>
#include <optimizer/tlist.h>
}

namespace dst::pg {
namespace {

// Nothing is known of the lens while planning, and no other path competes.
constexpr double nominal_rows = 1000;
constexpr Cost nominal_cost = 100;
// Each is a query of its own.
constexpr int max_grouping_sets = 64;

create_upper_paths_hook_type outer_paths_hook = nullptr;

void estimate_size(PlannerInfo* /*root*/, RelOptInfo* table, Oid /*id*/) {
  table->rows = nominal_rows;
}

bool is_lens(const RelOptInfo* relation) {
  return relation != nullptr && relation->fdwroutine != nullptr &&
         relation->fdwroutine->GetForeignRelSize == estimate_size;
}

// Filled in here, because the server's constructors differ in each version.
ForeignPath* add_scan(RelOptInfo* relation, PathTarget* target, double rows) {
  ForeignPath* scan = makeNode(ForeignPath);
  scan->path.pathtype = T_ForeignScan;
  scan->path.parent = relation;
  scan->path.pathtarget = target;
  scan->path.rows = rows;
  scan->path.startup_cost = scan->path.total_cost = nominal_cost;
  add_path(relation, &scan->path);
  return scan;
}

Capture* new_capture(const RelOptInfo* table, const ::Path* joined) {
  return new (palloc(sizeof(Capture))) Capture(table, joined);
}

// Any other scan of rows has no Capture, and refuses at its first fetch.
void add_row_paths(PlannerInfo* root, RelOptInfo* table, Oid /*id*/) {
  add_scan(table, table->reltarget, table->rows)->path.param_info =
      get_baserel_parampathinfo(root, table, table->lateral_relids);
  if (!is_preview(root)) return;
  Capture* preview = new_capture(table, nullptr);
  preview->take_columns(root->processed_tlist);
  for (::Node* limit : {root->parse->limitCount, root->parse->limitOffset}) {
    if (limit != nullptr) preview->shape.add(Shape::limits, preview->of_row(limit));
  }
  table->fdw_private = preview;
}

// `fdw_private` of the path is the HAVING clause.
ForeignScan* make_plan(PlannerInfo* /*root*/, RelOptInfo* relation, Oid /*id*/, ForeignPath* path,
                       List* targets, List* /*conditions*/, Plan* joined) {
  const auto* read = static_cast<Capture*>(relation->fdw_private);
  if (read == nullptr)
    return make_foreignscan(targets, NIL, relation->relid, NIL, NIL, NIL, NIL, nullptr);
  return make_foreignscan(targets, path->fdw_private, relation->relid, read->givens,
                          read->shape.parts, add_to_flat_tlist(NIL, read->scanned), NIL, joined);
}

bool is_number(::Node* node, const char* digits) {
  const auto* constant = DST_AS(Const, node);
  if (constant == nullptr || constant->constisnull) return false;
  Oid output = InvalidOid;
  bool is_varlena = false;
  getTypeOutputInfo(constant->consttype, &output, &is_varlena);
  return strcmp(OidOutputFunctionCall(output, constant->constvalue), digits) == 0;
}

// count(*) > 0, in any of the spellings that tools use.
bool asks_for_rows(::Node* condition) {
  const auto* test = DST_AS(OpExpr, condition);
  if (test == nullptr || test->opno >= FirstGenbkiObjectId || list_length(test->args) != 2)
    return false;
  const bool is_flipped = IsA(linitial(test->args), Const);
  ::Node* limit = node_at(test->args, is_flipped ? 0 : 1);
  const auto* count = DST_AS(Aggref, without_casts(node_at(test->args, is_flipped ? 1 : 0)));
  if (count == nullptr || count->aggfilter != nullptr || count->aggfnoid >= FirstGenbkiObjectId)
    return false;
  const char* name = get_func_name(count->aggfnoid);
  const char* sign = get_opname(is_flipped ? get_commutator(test->opno) : test->opno);
  if (sign == nullptr) return false;
  const bool is_of_rows =
      count->args == NIL || is_number(as_node(linitial_node(TargetEntry, count->args)->expr), "1");
  const bool is_any =
      strcmp(sign, ">=") == 0
          ? is_number(limit, "1")
          : (strcmp(sign, ">") == 0 || strcmp(sign, "<>") == 0) && is_number(limit, "0");
  return is_of_rows && is_any && (strcmp(name, "count") == 0 || strcmp(name, "sum") == 0);
}

RelOptInfo* lens_table_in(const PlannerInfo* root, const RelOptInfo* from) {
  if (from->reloptkind != RELOPT_BASEREL && from->reloptkind != RELOPT_JOINREL) return nullptr;
  for (int id = bms_next_member(from->relids, -1); id >= 0;
       id = bms_next_member(from->relids, id)) {
    if (id < root->simple_rel_array_size && is_lens(root->simple_rel_array[id]))
      return root->simple_rel_array[id];
  }
  return nullptr;
}

// Puts one scan in place of all the server's own ways to make `groups`.
void take_over(PlannerInfo* root, RelOptInfo* from, RelOptInfo* table, RelOptInfo* groups,
               List* group_clauses) {
  const JoinedSide side = joined_side(root, from, table);
  ::Path* joined = side.rows != nullptr ? side.rows->cheapest_total_path : nullptr;
  Capture* read = new_capture(table, joined);
  const Shape shape = read->shape;
  if (joined != nullptr) shape[Shape::join_type] = lappend_int(NIL, side.type);
  for (int i = 0; i < list_length(side.on); ++i)
    shape.add(Shape::join_conditions, read->of_row(node_at(side.on, i)));
  for (int i = 0; i < list_length(side.where); ++i)
    shape.add(Shape::conditions, read->of_row(node_at(side.where, i)));

  List* having = NIL;
  const auto* tests = reinterpret_cast<const List*>(root->parse->havingQual);
  for (int i = 0; i < list_length(tests); ++i) {
    if (asks_for_rows(node_at(tests, i))) {
      shape.add(Shape::if_rows, makeBoolean(true));
    } else {
      having = lappend(having, node_at(tests, i));
    }
  }
  const auto* usual = static_cast<::Path*>(linitial(groups->pathlist));
  PathTarget* target = usual->pathtarget;
  read->take_groups(
      root, group_clauses,
      list_concat_copy(list_concat_copy(target->exprs, having), root->processed_tlist));
  if (list_length(shape[Shape::sets]) > max_grouping_sets) {
    refuse_shape(psprintf("the query has more than %d grouping sets", max_grouping_sets),
                 "Ask for fewer at once.");
  }
  keep_dropped_metrics(root, shape);

  // The server fills this list only after planning, so till then it says that the statement has a
  // read.
  root->glob->relationOids =
      lappend_oid(root->glob->relationOids, root->simple_rte_array[table->relid]->relid);
  groups->fdwroutine = table->fdwroutine;
  groups->serverid = table->serverid;
  groups->fdw_private = read;
  groups->pathlist = groups->partial_pathlist = NIL;
  ForeignPath* scan = add_scan(groups, target, usual->rows);
  scan->fdw_outerpath = joined;
  scan->fdw_private = having;
  if (joined != nullptr) scan->path.startup_cost = scan->path.total_cost += joined->total_cost;
}

// GetForeignUpperPaths would do for the table alone, but is not called for a join with other
// tables.
void add_upper_paths(PlannerInfo* root, UpperRelationKind stage, RelOptInfo* input,
                     RelOptInfo* output, void* extra) {
  if (outer_paths_hook != nullptr) outer_paths_hook(root, stage, input, output, extra);
  const ::Query* query = root->parse;
  const bool groups_rows =
      stage == UPPERREL_GROUP_AGG ||
      (stage == UPPERREL_DISTINCT && !query->hasDistinctOn && !query->hasTargetSRFs);
  RelOptInfo* table = groups_rows ? lens_table_in(root, input) : nullptr;
  if (table != nullptr && !is_dummy_rel(input) && output->pathlist != NIL) {
    take_over(root, input, table, output,
              stage == UPPERREL_DISTINCT ? query->distinctClause : query->groupClause);
  } else if (root->glob->relationOids != NIL &&
             (stage == UPPERREL_GROUP_AGG || stage == UPPERREL_WINDOW)) {
    note_sums(root, stage, is_lens);
  }
}

}  // namespace

void hook_into_planner() {
  outer_paths_hook = create_upper_paths_hook;
  create_upper_paths_hook = add_upper_paths;
}

DST_FUNCTION(dst_table_handler, call) {
  return PointerGetDatum(server([] {
    FdwRoutine* routine = makeNode(FdwRoutine);
    routine->GetForeignRelSize = estimate_size;
    routine->GetForeignPaths = add_row_paths;
    routine->GetForeignPlan = make_plan;
    add_scan_callbacks(routine);
    return routine;
  }));
}

// The view's columns, and measure(). They run only where the planner has left the rows to the
// server.
DST_FUNCTION(dst_refuse_rows, call) {
  server([] { refuse_rows(); });
  return call.null();
}

}  // namespace dst::pg
