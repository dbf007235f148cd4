#include "pg/table/scan.h"

#include <string>
#include <utility>
#include <vector>

#include "answer/output/typed_rows.h"
#include "base/error.h"
#include "pg/ask/ask.h"
#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"
#include "pg/execute/database.h"
#include "pg/inspect/inspect.h"
#include "pg/inspect/tree.h"
#include "pg/table/binding.h"
#include "pg/table/filler.h"
#include "query/stop.h"

extern "C" {
#include <commands/explain.h>
#include <executor/executor.h>
#include <foreign/fdwapi.h>
#if PG_VERSION_NUM >= 180000
#include <commands/explain_format.h>
#endif
}

namespace dst::pg {
namespace {

struct ScanState {
  List* givens;           // The ExprState of each.
  Tuplestorestate* rows;  // Null until the first fetch.
  bool is_filled;
  TupleTableSlot* row;
  List* queries;  // The SQL of the last read, for EXPLAIN.
};

ScanState* state_of(const ForeignScanState* scan) {
  return static_cast<ScanState*>(scan->fdw_state);
}

const ForeignScan* plan_of(const ForeignScanState* scan) {
  return reinterpret_cast<ForeignScan*>(scan->ss.ps.plan);
}

// The hints of dst_rows speak of rewording a question.
void require_rows(const answer::Response& response) {
  try {
    answer::require_whole_answer(response);
  } catch (Error& error) {
    if (response.status == Status::clarification)
      error.hint = "Group by that column, or filter it to one value.";
    if (response.status == Status::declined || response.reason == "query_failed")
      error.hint = "The detail says why. Change the query, or tell the owner of the lens.";
    throw;
  }
}

// With no `rows`, nothing runs. Gives the SQL.
std::string serve_set(const ForeignScanState* scan, Shape shape, const List* set,
                      Tuplestorestate* rows) {
  TableReading reading;
  Spool spool;
  if (rows != nullptr) server([&] { spool.open(scan->ss.ps.state->es_snapshot); });
  const answer::ToolRead tool{
      .build = [&](const lens::Lens& lens) -> Outcome<answer::Candidate> {
        try {
          reading = read_shape(lens, shape, set);
        } catch (query::Stop& stop) {
          return std::move(stop.answer);
        }
        return std::move(reading.candidate);
      },
      .run = [&](const lens::Lens& lens, const std::string& sql,
                 std::size_t kept_rows) { return run_into(spool, lens, sql, kept_rows); }};
  const answer::Response response = ask({.lens = from_server(strVal(linitial(shape[Shape::lens]))),
                                         .explain = rows == nullptr,
                                         .tool = &tool},
                                        rows != nullptr ? Tracing::kept_past_error : Tracing::none);
  require_rows(response);
  if (rows == nullptr) return response.sql;
  warn_unless_verified(response);
  if (reading.has_blanks) {
    notice("a preview shows NULL for metrics, and for columns that its rows have several values of",
           "For figures, use GROUP BY and sum().");
  }
  fill_rows(spool, reading.outputs, state_of(scan)->row->tts_tupleDescriptor, rows);
  return response.sql;
}

// A preview has no sets, and is one query too.
void serve_sets(ForeignScanState* scan, bool is_known, Tuplestorestate* rows) {
  ScanState* state = state_of(scan);
  const Shape shape = server([&] { return bind_shape(scan, state->givens, is_known); });
  std::vector<List*> sets = items<List>(shape[Shape::sets]);
  if (sets.empty()) sets.push_back(NIL);
  for (const List* set : sets) {
    const std::string sql = to_server(serve_set(scan, shape, set, rows));
    server([&] {
      MemoryContext outer = MemoryContextSwitchTo(scan->ss.ps.state->es_query_cxt);
      state->queries = lappend(state->queries, pstrdup(sql.c_str()));
      MemoryContextSwitchTo(outer);
    });
  }
}

void begin_scan(ForeignScanState* scan, int /*flags*/) {
  auto* state = static_cast<ScanState*>(palloc0(sizeof(ScanState)));
  state->givens = ExecInitExprList(plan_of(scan)->fdw_exprs, &scan->ss.ps);
  state->rows = tuplestore_begin_heap(true, false, work_mem);
  state->row = ExecInitExtraTupleSlot(
      scan->ss.ps.state, scan->ss.ss_ScanTupleSlot->tts_tupleDescriptor, &TTSOpsMinimalTuple);
  scan->fdw_state = state;
}

// Tools send LIMIT 0 to learn the columns, so nothing is refused before this.
TupleTableSlot* next_row(ForeignScanState* scan) {
  ScanState* state = state_of(scan);
  if (plan_of(scan)->fdw_private == NIL) refuse_rows();
  if (!state->is_filled) {
    tuplestore_clear(state->rows);
    list_free_deep(state->queries);
    state->queries = NIL;
    entry([&] { serve_sets(scan, true, state->rows); });
    state->is_filled = true;
  }
  TupleTableSlot* slot = scan->ss.ss_ScanTupleSlot;
  if (!tuplestore_gettupleslot(state->rows, true, false, state->row)) return ExecClearTuple(slot);
  return ExecCopySlot(slot, state->row);
}

void restart_scan(ForeignScanState* scan) {
  ScanState* state = state_of(scan);
  if (scan->ss.ps.chgParam != nullptr) state->is_filled = false;
  tuplestore_rescan(state->rows);
}

void end_scan(ForeignScanState* scan) { tuplestore_end(state_of(scan)->rows); }

bool needs_a_run(::Node* node, ParamListInfoData* parameters) {
  if (node == nullptr) return false;
  const auto* parameter = DST_AS(Param, node);
  if (parameter != nullptr) return parameter->paramkind != PARAM_EXTERN || parameters == nullptr;
  return IsA(node, SubPlan) || walk_children(node, needs_a_run, parameters);
}

void explain_scan(ForeignScanState* scan, ExplainState* output) {
  const Shape shape{plan_of(scan)->fdw_private};
  if (shape.parts == NIL)
    return ExplainPropertyText("Refused", "the query reads rows, not groups", output);
  ExplainPropertyText("Lens", strVal(linitial(shape[Shape::lens])), output);
  ScanState* state = state_of(scan);
  if (!state->is_filled) {
    const bool is_known =
        shape[Shape::join_type] == NIL &&
        !needs_a_run(as_node(plan_of(scan)->fdw_exprs), scan->ss.ps.state->es_param_list_info);
    if (!is_known)
      ExplainPropertyText("Values", "NULL stands for those that only a run gives", output);
    entry([&] {
      try {
        serve_sets(scan, is_known, nullptr);
      } catch (const Error&) {
        // The real values may well be served.
        if (is_known) throw;
      }
    });
  }
  StringInfoData queries;
  initStringInfo(&queries);
  for (int i = 0; i < list_length(state->queries); ++i) {
    appendStringInfo(&queries, "%s%s", i > 0 ? ";\n" : "",
                     static_cast<char*>(list_nth(state->queries, i)));
  }
  if (queries.len > 0) ExplainPropertyText("Query", queries.data, output);
}

}  // namespace

void add_scan_callbacks(FdwRoutine* routine) {
  routine->BeginForeignScan = begin_scan;
  routine->IterateForeignScan = next_row;
  routine->ReScanForeignScan = restart_scan;
  routine->EndForeignScan = end_scan;
  routine->ExplainForeignScan = explain_scan;
}

}  // namespace dst::pg
