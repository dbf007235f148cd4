// Reporting and running feeds.
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>

#include "base/error.h"
#include "base/strings.h"
#include "pg/edge/encoding.h"
#include "pg/edge/function.h"
#include "pg/edge/grants.h"
#include "pg/edge/spi.h"
#include "pg/edge/transaction.h"
#include "pg/store/feed_failures.h"
#include "pg/store/feed_lock.h"

extern "C" {
#include <executor/spi.h>
#include <tcop/utility.h>
}

namespace dst::pg {
namespace {

constexpr std::size_t max_name_bytes = 1000;
constexpr std::size_t max_state_bytes = std::size_t{1024} * 1024;

struct Run {
  std::string feed;
  Cell key;
  std::string started_at;
};

std::map<std::string, Run> begun_here;  // By dst_feed_begin; each has a kept lock.
std::set<std::string> running_here;     // In dst_feed_run.

bool any(const Rows& result) { return !result.rows.empty(); }

void check_length(const Cell& name, const std::string& what) {
  if (!name || (!name->empty() && name->size() <= max_name_bytes)) return;
  throw Error(name->empty() ? sqlstate::invalid_parameter : sqlstate::limit_exceeded,
              "a feed's " + what + " must have 1 to " + std::to_string(max_name_bytes) + " bytes");
}

// The first argument, once the caller is known to be able to write it.
std::string writable_feed(const Call& call) {
  std::string feed = call.text(0);
  check_length(feed, "name");
  server([] { PreventCommandIfReadOnly("a feed's report"); });
  // dst_feed_grant names its role, whatever else that was granted.
  if (!any(query_as_caller("SELECT 1 FROM dst.feed_grant WHERE feed = $1", {feed}))) {
    require_named_grant(call);
  }
  if (!any(query_as_caller("SELECT 1 WHERE dst.may_report($1)", {feed}))) {
    throw Error(sqlstate::insufficient_privilege, "permission denied for feed " + in_quotes(feed),
                "The extension's owner can grant it with dst_feed_grant.");
  }
  return feed;
}

void create(const std::string& feed) {
  bookkeep("INSERT INTO dst.stored_feed (name) VALUES ($1) ON CONFLICT DO NOTHING", {feed});
}

// One UPDATE, so that two reporters cannot overwrite each other's keys.
void apply_patch(const std::string& feed, const std::string& patch) {
  const Rows size = bookkeep(
      "UPDATE dst.stored_feed SET"
      "  state = CASE WHEN $2::jsonb ? 'generated_at' THEN state - 'refresh' - 'data_quality'"
      "               ELSE state END || $2,"
      "  earlier_good_at = CASE WHEN $2 ?| '{generated_at,refresh}'"
      "    THEN coalesce(dst.good_data_time(state), earlier_good_at) ELSE earlier_good_at END,"
      "  dated_at = CASE WHEN $2 ?| '{generated_at,refresh}' THEN clock_timestamp()"
      "                  ELSE dated_at END,"
      "  assessed_at = CASE WHEN $2 ? 'data_quality' THEN clock_timestamp() ELSE assessed_at END,"
      "  reported_at = clock_timestamp() "
      "WHERE name = $1 RETURNING octet_length(state::text)",
      {feed, patch});
  if (any(size) && std::stoul(size.rows[0][0].value()) > max_state_bytes) {
    throw Error(sqlstate::limit_exceeded, "the state of feed " + in_quotes(feed) + " exceeds 1 MB",
                "Every ask reads it. Report a summary, and keep the details in a table.");
  }
}

// Takes the feed's lock for this transaction. Gives the run, or the word for why there is none.
std::variant<Run, const char*> start(const std::string& feed, const Cell& key) {
  check_length(key, "key");
  if (running_here.contains(feed)) return "skipped";
  const FeedLock lock = lock_feed(feed);
  if (lock == FeedLock::busy) return "skipped";
  if (lock == FeedLock::taken) begun_here.erase(feed);  // DISCARD ALL has let it go.
  if (begun_here.contains(feed) &&
      any(bookkeep("SELECT 1 FROM dst.stored_feed WHERE name = $1 AND loader_pid = $2",
                   {feed, MyProcPid}))) {
    return "skipped";
  }
  if (key && any(bookkeep_latest("SELECT 1 FROM dst.stored_feed_key WHERE feed = $1 AND key = $2",
                                 {feed, key}))) {
    return "duplicate";
  }
  record_dead_loader(feed);
  mark_attempt(feed);
  return Run{feed, key, bookkeep("SELECT clock_timestamp()").rows[0][0].value()};
}

// A run that reported no data time of its own is a scan, dated when it started.
void date_run(const Run& run) {
  const Rows patch = bookkeep(
      "SELECT jsonb_build_object('generated_at', $2::timestamptz) ||"
      "  CASE WHEN assessed_at >= $2 THEN jsonb_build_object('data_quality', state->'data_quality')"
      "       ELSE '{}' END "
      "FROM dst.stored_feed WHERE name = $1 AND (dated_at >= $2) IS NOT TRUE",
      {run.feed, run.started_at});
  if (any(patch)) apply_patch(run.feed, patch.rows[0][0].value());
}

void finish(const Run& run, bool ok, const Cell& reason) {
  create(run.feed);
  bookkeep(
      "UPDATE dst.stored_feed SET"
      "  state = state || dst.run_record($2, clock_timestamp(), left($3, 1000)),"
      "  reported_at = clock_timestamp(), loader_pid = NULL, loading_since = NULL WHERE name = $1",
      {run.feed, ok, reason});
  forget_undone_runs(run.feed);
  if (!ok) return;
  date_run(run);
  if (run.key) bookkeep("INSERT INTO dst.stored_feed_key VALUES ($1, $2)", {run.feed, run.key});
}

// With the caller's own rights and settings. Its rows are thrown away.
void execute(const std::string& command) {
  const std::string sql = to_server(command);
  const int status = server([&] {
    SPIExecuteOptions options{};
    options.dest = None_Receiver;
    SPI_connect();
    const int result = SPI_execute_extended(sql.c_str(), &options);
    SPI_finish();
    return result;
  });
  if (status >= 0) return;
  server([] {
    ereport(ERROR, (errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
                    errmsg("a load cannot control transactions or copy from the client here"),
                    errhint("Run it between dst_feed_begin and dst_feed_end.")));
  });
}

std::optional<Failure> load(const std::string& feed, const std::string& command) {
  running_here.insert(feed);
  const struct Leave {
    const std::string& feed;
    ~Leave() { running_here.erase(feed); }
  } leave{feed};
  return attempt([&] {
    execute(command);
    // A deferred constraint would fail at commit, and take the record of the failure with it.
    rehearse([] { execute("SET CONSTRAINTS ALL IMMEDIATE"); });
  });
}

}  // namespace

DST_FUNCTION(dst_feed_report, call) {
  const std::string feed = writable_feed(call);
  const std::string patch = call.text(1);
  if (!patch.starts_with('{')) {
    throw Error(sqlstate::invalid_parameter, "a feed's patch must be a JSON object",
                "For example: jsonb_build_object('generated_at', now()).");
  }
  create(feed);
  record_dead_loader(feed);
  record_undone_runs(feed);
  apply_patch(feed, patch);
  return Call::nothing();
}

DST_FUNCTION(dst_feed_run, call) {
  const std::string command = call.text(1);
  const auto started = start(writable_feed(call), call.optional_text(2));
  if (const auto* word = std::get_if<const char*>(&started)) return call.result(*word);
  const Run& run = std::get<Run>(started);

  const std::optional<Failure> failure = load(run.feed, command);
  if (failure) {
    warning("the load of feed " + in_quotes(run.feed) + " failed: " + failure->message,
            failure->hint);
  }
  finish(run, !failure, failure ? Cell(failure->message) : std::nullopt);
  return call.result(failure ? "fail" : "ok");
}

DST_FUNCTION(dst_feed_begin, call) {
  const auto started = start(writable_feed(call), call.optional_text(1));
  if (const auto* word = std::get_if<const char*>(&started)) return call.result(*word);
  const Run& run = std::get<Run>(started);

  create(run.feed);
  bookkeep(
      "UPDATE dst.stored_feed SET loader_pid = $2, loading_since = $3, reported_at = $3 "
      "WHERE name = $1",
      {run.feed, MyProcPid, run.started_at});
  if (!begun_here.contains(run.feed)) keep_feed_lock(run.feed);
  begun_here.insert_or_assign(run.feed, run);
  watch_loader_exit();
  return call.result("started");
}

DST_FUNCTION(dst_feed_end, call) {
  const std::string feed = writable_feed(call);
  // The transaction's own lock covers the time until the record is committed.
  if (!begun_here.contains(feed) || lock_feed(feed) != FeedLock::already_mine) {
    throw Error(sqlstate::wrong_state, "this connection has no run of feed " + in_quotes(feed),
                "Call dst_feed_begin first, and load only if it returns \"started\".");
  }
  finish(begun_here.at(feed), call.boolean(1), call.optional_text(2));
  release_kept_feed_lock(feed);
  begun_here.erase(feed);
  return Call::nothing();
}

}  // namespace dst::pg
