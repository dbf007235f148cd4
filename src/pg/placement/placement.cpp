#include "pg/placement/placement.h"

#include "base/error.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"
#include "pg/placement/citus_forms.h"
#include "pg/placement/fetches.h"
#include "pg/placement/remote_plan.h"
#include "pg/placement/remote_select.h"

extern "C" {
#include <nodes/plannodes.h>
#include <tcop/tcopprot.h>
#include <utils/plancache.h>
#include <utils/resowner.h>
}

namespace dst::pg {
namespace {

enum RemoteWay { gathered, streamed, by_table };
enum CitusWay { as_written, with_keys_listed, with_tables_fetched };

PlannedStmt* plan_of(CachedPlanSource* source) {
  const CachedPlan* cached = GetCachedPlan(source, nullptr, CurrentResourceOwner, nullptr);
  return linitial_node(PlannedStmt, cached->stmt_list);
}

// Those of the guard that another server needs, to give the same rows as this one would.
sql::RemoteSettings shared_settings() {
  sql::RemoteSettings settings;
  for (const char* name : {"transaction_read_only", "timezone", "datestyle", "intervalstyle",
                           "standard_conforming_strings", "transform_null_equals", "array_nulls"}) {
    settings.emplace_back(name, server([&] { return GetConfigOption(name, false, false); }));
  }
  if (strcmp(server([] { return GetConfigOption("jit", false, false); }), "off") == 0) {
    settings.emplace_back("jit", "off");
  }
  return settings;
}

// Not supported, not understood, an unknown schema, an internal error or one of Citus. A fault in
// the data, a lost connection or a timeout would only come again.
bool is_of_the_form(const Failure& failure) {
  const std::string kind = failure.code.substr(0, 2);
  return kind == "0A" || kind == "42" || kind == "3F" || kind == "XX" || kind == "CI";
}

}  // namespace

List* Placement::rewrite(::Query* query) {
  is_on_citus_ = has_citus();
  if (is_on_citus_) {
    server([&] { complete_subqueries(query); });
    if (way_ >= with_keys_listed) server([&] { list_existing_keys(query); });
    if (way_ >= with_tables_fetched)
      fetches_ = server([&] { return nodeToString(take_out_tables(query)); });
  }
  List* rewritten = server([&] { return pg_rewrite_query(query); });
  ::Query* expanded = linitial_node(Query, rewritten);
  if (way_ < by_table) remote_ = remote_select(expanded);
  if (is_on_citus_) server([&] { plan_exists_once(expanded); });
  return rewritten;
}

Prepared Placement::prepare_on_citus(CachedPlanSource* source) const {
  set_on_workers(shared_settings());
  Prepared prepared{.watch = std::make_unique<LostRowsWatch>()};
  server([&] {
    const auto* fetches = static_cast<List*>(stringToNode(fetches_.c_str()));
    lock_tables(fetches);
    prepared.plan = plan_of(source);
    prepared.tables = fetch_tables(fetches);
  });
  return prepared;
}

Prepared Placement::prepare(CachedPlanSource* source, std::optional<std::size_t> most_rows) const {
  if (is_on_citus_ && !remote_) return prepare_on_citus(source);
  PlannedStmt* plan = server([&] { return plan_of(source); });
  if (!remote_) return {plan};
  sql::RemoteSettings settings = shared_settings();
  if (way_ == streamed) {
    settings.emplace_back("cursor_tuple_fraction", "1");
    const std::string sql = to_server(sql::settings_sql(settings));
    server([&] { run_remotely(plan, sql.c_str()); });
  }
  const std::string sql = to_server(way_ == gathered ? gathered_sql(*remote_, most_rows, settings)
                                                     : streamed_sql(*remote_, most_rows));
  PlannedStmt* whole =
      server([&] { return remote_plan(plan, plan->planTree->targetlist, sql.c_str()); });
  return {whole != nullptr ? whole : plan};
}

// A remote role may lack the right to a function or a schema that only the whole statement names,
// and the server may not know the time zone.
std::optional<int> Placement::way_after(const Failure& failure) const {
  const bool is_worth_it =
      remote_ ? is_of_the_form(failure) || failure.code == sqlstate::invalid_parameter ||
                    (way_ == gathered && failure.code == sql::too_large_to_gather)
              : is_on_citus_ && way_ < with_tables_fetched && is_of_the_form(failure) &&
                    failure.code != sqlstate::insufficient_privilege;
  return is_worth_it ? std::optional(way_ + 1) : std::nullopt;
}

}  // namespace dst::pg
