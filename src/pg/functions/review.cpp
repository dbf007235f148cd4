// dst_flag, dst_certify, and writes to dst.review_queue.
#include <chrono>
#include <variant>

#include "base/error.h"
#include "base/same_rows.h"
#include "base/strings.h"
#include "calendar/zone.h"
#include "certified/slots.h"
#include "certified/validate.h"
#include "guard/scope/scope.h"
#include "lens/calendar_table.h"
#include "pg/edge/function.h"
#include "pg/edge/grants.h"
#include "pg/edge/settings.h"
#include "pg/edge/spi.h"
#include "pg/edge/view_write.h"
#include "pg/execute/database.h"
#include "pg/functions/certify.h"
#include "pg/store/lenses.h"
#include "pg/store/rebuild.h"
#include "pg/store/rulings.h"

namespace dst::pg {
namespace {

constexpr std::size_t max_note_bytes = 4000;

struct Traced {
  ReviewEntry entry;
  bool own = false;
  bool answered = false;
  bool fragment = false;  // A follow-up that has no reading which stands alone.
  std::chrono::sys_seconds as_of;
  guard::Author author = guard::Author::code;
  bool is_request = false;  // JSON, which no question would ever match.
};

void check_note(const Cell& note) {
  if (!note || note->size() <= max_note_bytes) return;
  throw Error(sqlstate::limit_exceeded, "note is too long",
              "Write at most " + std::to_string(max_note_bytes) + " bytes.");
}

Rows rule(const ReviewEntry& entry, const std::string& state, const std::optional<Cell>& note) {
  rebuild_if_outdated(entry.lens);
  return save_ruling(entry, state, note);
}

bool may_review(const std::string& lens) {
  const Cell named = lens.empty() ? Cell() : lens;
  return query_as_caller("SELECT dst.may_review($1)", {named}).rows[0][0] == "true";
}

// A trace that the caller may not see is the same as none.
Traced find_trace(const std::string& id, bool reviewers_too) {
  const Rows found = bookkeep(
      "SELECT coalesce(home, ''), subject, served_sql, role_id = $2::dst.role_id, "
      "  status = 'answered', "
      "  follows IS NOT NULL AND subject = question, "
      "  floor(extract(epoch FROM coalesce(as_of, asked_at)))::bigint, "
      "  source IN ('resolver', 'model_plan', 'query'), source = 'query' "
      "FROM dst.reviewable_trace WHERE id = $1",
      {id, caller_name()});
  for (const std::vector<Cell>& row : found.rows) {
    Traced trace{{*row[0], *row[1], *row[2]},
                 row[3] == "true",
                 row[4] == "true",
                 row[5] == "true",
                 std::chrono::sys_seconds(std::chrono::seconds(std::stoll(*row[6]))),
                 row[7] == "true" ? guard::Author::code : guard::Author::certifier,
                 row[8] == "true"};
    if (!trace.own && !(reviewers_too && may_review(trace.entry.lens))) continue;
    if (!trace.entry.question.empty()) return trace;
    throw Error(sqlstate::wrong_state, "the trace has no question",
                "It was asked while dst.trace_questions was off.");
  }
  throw Error(sqlstate::undefined_object,
              "trace " + in_quotes(id) + " does not exist, or is not yours",
              "Give the trace_id of a response. Old traces may have been purged.");
}

void check_certifiable(const Traced& trace, bool has_new_sql) {
  const std::string insert =
      "Certify it with INSERT INTO dst.certified_answer (lens, question, sql).";
  if (trace.is_request) {
    throw Error(sqlstate::wrong_state,
                "the trace is of a request to dst_query, and only a question can be certified",
                "Rule on it in dst.review_queue, or certify its SQL under a question with INSERT "
                "INTO dst.certified_answer (lens, question, sql).");
  }
  if (trace.entry.lens.empty()) {
    throw Error(sqlstate::wrong_state, "the traced question went to no lens", insert);
  }
  if (trace.fragment) {
    throw Error(sqlstate::wrong_state, "the traced question is a follow-up that cannot stand alone",
                insert);
  }
  // Only reviewers may see SQL that was not served.
  if (!has_new_sql &&
      (trace.entry.sql.empty() || !(trace.answered || may_review(trace.entry.lens)))) {
    throw Error(sqlstate::wrong_state, "the traced question has no SQL to certify",
                "Give the SQL as the second argument.");
  }
}

// What was in scope when it was traced may not be now.
bool may_run_again(const lens::Lens& lens, const Traced& trace) {
  const auto inspected = database().inspect(lens, trace.entry.sql);
  return !std::holds_alternative<NonAnswer>(inspected) &&
         !guard::check_scope(lens, *std::get<0>(inspected), trace.author);
}

// Corrected SQL shows the traced answer to be wrong only if it gives other rows.
bool gave_same_rows(const lens::Lens& lens, const Traced& trace, const std::string& sql) {
  if (sql == trace.entry.sql) return true;
  if (!trace.answered || !may_run_again(lens, trace)) return false;
  const std::size_t most = settings().max_rows;
  const Outcome<Rows> wanted = database().run(lens, sql, most);
  const Outcome<Rows> served = database().run(lens, trace.entry.sql, most);
  return std::holds_alternative<Rows>(wanted) && std::holds_alternative<Rows>(served) &&
         same_rows(std::get<Rows>(wanted), std::get<Rows>(served));
}

}  // namespace

DST_FUNCTION(dst_entry_key, call) {
  return call.result(std::to_string(entry_key({call.text(0), call.text(1), call.text(2)})));
}

DST_FUNCTION(dst_write_ruling, call) {
  const ViewWrite write(call);
  write.allow_only("state note");
  const NamedCells& row = write.after();
  const std::string state = row.at("state").value_or("");
  if (state != "open" && state != "approved" && state != "rejected") {
    throw Error(sqlstate::invalid_parameter, "invalid review state " + in_quotes(state),
                "A review is open, approved or rejected.");
  }
  std::optional<Cell> note;
  if (write.changes("note")) check_note(note.emplace(row.at("note")));
  return write.result(
      rule({*row.at("lens"), *row.at("question"), row.at("sql").value_or("")}, state, note));
}

DST_FUNCTION(dst_flag, call) {
  const std::string id = call.text(0);
  const Cell note = call.optional_text(1);
  check_note(note);
  if (find_trace(id, false).entry.lens.empty()) {
    throw Error(sqlstate::wrong_state, "the traced question went to no lens, so it has no reviewer",
                "Questions that no lens covers are listed in dst.surface.");
  }
  bookkeep(
      "INSERT INTO dst.stored_flag VALUES ($1, clock_timestamp(), $2) ON CONFLICT (trace_id) "
      "DO UPDATE SET flagged_at = excluded.flagged_at, note = excluded.note",
      {id, note});
  return Call::nothing();
}

DST_FUNCTION(dst_certify, call) {
  require_named_grant(call);
  const Traced trace = find_trace(call.text(0), true);
  const Cell new_sql = call.optional_text(1);
  check_certifiable(trace, new_sql.has_value());
  const auto lens = find_lens(trace.entry.lens);
  Certification certification{lens->name,
                              {trace.entry.question, new_sql.value_or(trace.entry.sql)}};
  // SQL with fixed dates answers "last month" only for as long as that is the same month.
  if (certified::goes_stale(certification.entry)) {
    const auto calendar = lens::calendar_for(database(), *lens, trace.entry.question);
    if (const auto* failure = std::get_if<NonAnswer>(&calendar)) {
      throw Error(sqlstate::invalid_parameter, "the calendar table could not be read",
                  failure->message);
    }
    certification.entry.question = certified::with_exact_dates(
        trace.entry.question, calendar::local_date(trace.as_of, lens->timezone),
        std::get<calendar::Calendar>(calendar));
  }
  if (certification.entry.question != trace.entry.question) {
    certification.asked_as = trace.entry.question;
    notice("certified as " + in_quotes(certification.entry.question),
           "The SQL has fixed dates, so it answers the question only for this period.");
  }
  const Rows stored = certify(*lens, certification);
  if (may_review(lens->name)) {
    const bool right = gave_same_rows(*lens, trace, certification.entry.sql);
    rule(trace.entry, right ? "approved" : "rejected", std::nullopt);
  }
  return call.result(stored.rows[0][0]);
}

}  // namespace dst::pg
