#include "pg/execute/statement.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "guard/summary.h"
#include "pg/edge/boundary.h"
#include "pg/edge/datum.h"
#include "pg/edge/encoding.h"
#include "pg/edge/executor.h"
#include "pg/execute/guarded.h"
#include "pg/execute/spool.h"
#include "pg/inspect/inspect.h"

extern "C" {
#include <parser/parser.h>
#include <tcop/tcopprot.h>
#include <utils/plancache.h>
}

namespace dst::pg {
namespace {

RawStmt* parse(const char* sql) {
  List* statements = raw_parser(sql, RAW_PARSE_DEFAULT);
  if (list_length(statements) != 1 || !IsA(linitial_node(RawStmt, statements)->stmt, SelectStmt)) {
    ereport(ERROR, (errcode(ERRCODE_SYNTAX_ERROR), errmsg("the query must be a single SELECT")));
  }
  return linitial_node(RawStmt, statements);
}

// The plan cache calls this just before it would analyse the text again.
void refuse_second_analysis(ParseState*, void*) {
  ereport(ERROR, (errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE), errmsg("%s", tables_changed)));
}

guard::Inspection summarize(::Query* query, const std::string& server_sql, const std::string& sql) {
  std::vector<Column> columns;
  for (const TargetEntry* target : items<TargetEntry>(query->targetList)) {
    if (target->resjunk) continue;
    const auto* value = reinterpret_cast<const ::Node*>(target->expr);
    columns.push_back(column_of(target->resname, server([&] { return exprType(value); }),
                                server([&] { return exprTypmod(value); })));
  }
  return guard::summarize(translate(query, server_sql), columns, sql);
}

// Errs towards yes, which only costs a new analysis.
bool mentions_the_time(std::string sql) {
  std::transform(sql.begin(), sql.end(), sql.begin(), pg_ascii_tolower);
  const std::array<std::string_view, 4> words = {"now", "today", "tomorrow", "yesterday"};
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    for (std::size_t at = 0; (at = sql.find(word, at + 1)) != std::string::npos;) {
      const char next = sql[at + word.size()];
      if (next != '(' && next != '_' && (next < 'a' || next > 'z')) return true;
    }
    return false;
  });
}

// Takes rows from the executor, and stops it after one too many. Unlike a LIMIT around the query
// or a row count given to the executor, that leaves the plan and its parallel workers alone.
class Collector : public DestReceiver {
 public:
  Collector(TupleDesc description, std::size_t max_rows, Spool* spool)
      : DestReceiver{receive, [](DestReceiver*, int, TupleDesc) {}, ignore, ignore, DestNone},
        max_rows_(max_rows),
        spool_(spool),
        result_{columns_of(description)} {
    for (int i = 0; i < description->natts; ++i) {
      printers_.emplace_back(TupleDescAttr(description, i)->atttypid);
    }
  }

  Rows take() { return std::move(result_); }

 private:
  static void ignore(DestReceiver*) {}

  static bool receive(TupleTableSlot* slot, DestReceiver* self) {
    slot_getallattrs(slot);
    auto* collector = static_cast<Collector*>(self);
    if (collector->spool_ != nullptr) collector->spool_->add(slot);
    return entry([&] { return collector->add(*slot); });
  }

  bool add(const TupleTableSlot& slot) {
    if (result_.rows.size() == max_rows_) {
      result_.truncated = spool_ == nullptr;
      result_.more += result_.truncated ? 0 : 1;
      return !result_.truncated;
    }
    std::vector<Cell>& row = result_.rows.emplace_back(printers_.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (!slot.tts_isnull[i]) row[i] = printers_[i](slot.tts_values[i]);
      bytes_ += sizeof(Cell) + (row[i] ? row[i]->size() : 0);
      if (bytes_ > max_result_bytes) {
        throw Error(sqlstate::limit_exceeded,
                    "the result is larger than " + std::to_string(max_result_bytes >> 20) + " MB");
      }
    }
    return true;
  }

  std::size_t max_rows_;
  Spool* spool_;
  std::size_t bytes_ = 0;
  Rows result_;
  std::vector<Printer> printers_;
};

QueryDesc* start(const Prepared& prepared, const char* sql, const Spool* spool) {
  PlannedStmt* plan = prepared.plan;
  // Taken after the locks, as for any query: a table reloaded in the meantime is not seen empty.
  PushCopiedSnapshot(spool != nullptr ? spool->snapshot_for(plan->relationOids)
                                      : GetTransactionSnapshot());
  QueryDesc* query = CreateQueryDesc(plan, sql, GetActiveSnapshot(), InvalidSnapshot, None_Receiver,
                                     nullptr, prepared.tables, 0);
  ExecutorStart(query, 0);
  return query;
}

void finish(QueryDesc* query, DestReceiver* receiver, int64 most_rows) {
  query->dest = receiver;
  // Lets a sort keep only the rows that will be taken.
  ExecSetTupleBound(most_rows, query->planstate);
  run_to_end(query);
}

}  // namespace

Statement::Statement(const std::string& sql, Purpose purpose, int way)
    : placement_(way), holds_the_time_(mentions_the_time(sql)) {
  if (sql.size() > max_sql_bytes) {
    throw Error(sqlstate::limit_exceeded,
                "the query is longer than " + std::to_string(max_sql_bytes) + " bytes");
  }
  const std::string text = to_server(sql);
  RawStmt* statement = server([&] { return parse(text.c_str()); });
  CachedPlanSource* source =
      server([&] { return CreateCachedPlan(statement, text.c_str(), CMDTAG_SELECT); });
  ::Query* query = analyse_safely(statement, text.c_str());
  require_plain_select(query);
  guard::Inspection found;
  if (purpose == Purpose::inspect_and_run) found = summarize(query, text, sql);
  collect_uses(query, found);
  for (const guard::FunctionUse& use : found.functions) {
    if (use.kind == guard::FunctionUse::Kind::other && use.oid != InvalidOid) {
      user_functions_.push_back(use);
    }
  }
  if (purpose == Purpose::inspect_and_run) {
    inspection_ = std::make_shared<const guard::Inspection>(std::move(found));
  }
  List* rewritten = placement_.rewrite(query);
  server([&] {
    CompleteCachedPlan(source, rewritten, nullptr, nullptr, 0, refuse_second_analysis, nullptr,
                       CURSOR_OPT_PARALLEL_OK, false);
    SaveCachedPlan(source);
  });
  source_ = source;
}

Statement::~Statement() { DropCachedPlan(source_); }

bool Statement::is_current() const { return CachedPlanIsValid(source_); }

std::size_t Statement::bytes() const {
  std::size_t bytes = MemoryContextMemAllocated(source_->context, true) + placement_.bytes();
  if (inspection_) bytes += inspection_->select->size * sizeof(guard::Node);
  if (source_->gplan != nullptr) bytes += MemoryContextMemAllocated(source_->gplan->context, true);
  return bytes;
}

// The rollback that ends the guard releases the plan and the snapshot.
Rows Statement::run(std::size_t max_rows, Spool* spool) {
  std::optional<std::size_t> most_rows;
  if (spool == nullptr) most_rows = std::min<std::size_t>(max_rows, INT_MAX) + 1;
  const Prepared prepared = placement_.prepare(source_, most_rows);
  QueryDesc* query = server([&] { return start(prepared, source_->query_string, spool); });
  Collector collector(query->tupDesc, max_rows, spool);
  server([&] {
    if (spool != nullptr) spool->start(query->tupDesc);
    finish(query, &collector, most_rows ? static_cast<int64>(*most_rows) : -1);
  });
  return collector.take();
}

}  // namespace dst::pg
