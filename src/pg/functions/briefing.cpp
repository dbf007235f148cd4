// dst_briefing, and the snapshots that it keeps.
#include "gate/briefing.h"

#include "answer/output/terminal.h"
#include "base/error.h"
#include "base/strings.h"
#include "pg/ask/ask.h"
#include "pg/ask/gate.h"
#include "pg/edge/function.h"
#include "pg/edge/spi.h"
#include "pg/edge/transaction.h"

namespace dst::pg {
namespace {

gate::BriefingLine ask_line(const std::string& question, const std::string& lens) {
  const answer::Response response = ask({.question = question, .lens = lens}, Tracing::kept);
  if (response.status != Status::answered) return {question, response.status, response.answer};
  // A briefing is often mailed or stored, so it keeps to characters that survive that.
  const auto now = std::chrono::floor<std::chrono::seconds>(feeds().now());
  return {question, response.status, answer::to_terminal(response, answer::Glyphs::ascii, now)};
}

gate::Briefing make_briefing(const std::string& name) {
  const Rows saved = query_as_caller(
      "SELECT coalesce(title, name), lens, unnest(questions) FROM dst.briefing WHERE name = $1",
      {name});
  if (saved.rows.empty()) {
    throw Error(sqlstate::undefined_object, "briefing " + in_quotes(name) + " does not exist",
                "dst.briefing lists those that you may read.");
  }
  gate::Briefing briefing{name, saved.rows[0][0].value(), feeds().now()};
  for (const std::vector<Cell>& row : saved.rows) {
    briefing.lines.push_back(ask_line(row[2].value(), row[1].value_or("")));
  }
  return briefing;
}

std::optional<calendar::Instant> snapshot_time(const std::string& name) {
  const Rows kept = query_as_caller(
      "SELECT made_at AT TIME ZONE 'UTC' FROM dst.briefing_snapshot WHERE name = $1", {name});
  return kept.rows.empty() ? std::nullopt : calendar::parse_instant(kept.rows[0][0].value());
}

void keep_snapshot(const std::string& name, const std::string& body) {
  const std::string caller = caller_name();
  // Clearing may fail under REPEATABLE READ. The next briefing clears what is left.
  attempt([&] {
    bookkeep(
        "DELETE FROM dst.stored_briefing_snapshot WHERE ctid = ANY (ARRAY("
        "  SELECT kept.ctid FROM dst.stored_briefing_snapshot AS kept"
        "  WHERE role_id = $2::dst.role_id"
        "    AND briefing = (SELECT id FROM dst.stored_briefing WHERE name = $1)"
        "  FOR UPDATE SKIP LOCKED))",
        {name, caller});
  });
  bookkeep(
      "INSERT INTO dst.stored_briefing_snapshot"
      " SELECT id, $2::name, clock_timestamp(), $3::text FROM dst.stored_briefing WHERE name = $1",
      {name, caller, body});
}

}  // namespace

DST_FUNCTION(dst_briefing, call) {
  const gate::Briefing briefing = make_briefing(call.text(0));
  const std::string text = gate::to_text(briefing, snapshot_time(briefing.name));
  if (gate::is_good(briefing) && can_write()) keep_snapshot(briefing.name, text);
  return call.result(text);
}

}  // namespace dst::pg
