#include "pg/placement/placement.h"

#include "base/error.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"
#include "pg/placement/citus.h"
#include "pg/placement/citus_forms.h"
#include "pg/placement/remote_plan.h"
#include "pg/placement/remote_select.h"

extern "C" {
#include <nodes/plannodes.h>
#include <tcop/tcopprot.h>
}

namespace dst::pg {
namespace {

enum RemoteWay { gathered, streamed, by_table };
enum CitusWay { as_written, with_keys_listed, with_tables_fetched };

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

// Not supported, not understood, an unknown schema or an internal error. A fault in the data, a
// lost connection or a timeout would only come again.
bool is_of_the_form(const Failure& failure) {
  const std::string kind = failure.code.substr(0, 2);
  return kind == "0A" || kind == "42" || kind == "3F" || kind == "XX";
}

}  // namespace

List* Placement::rewrite(::Query* query) {
  is_on_citus_ = has_citus();
  List* rewritten = server([&] {
    if (is_on_citus_) {
      complete_subqueries(query);
      if (way_ >= with_keys_listed) list_existing_keys(query);
      if (way_ >= with_tables_fetched) fetch_tables(query);
    }
    return pg_rewrite_query(query);
  });
  if (way_ < by_table) remote_ = remote_select(linitial_node(Query, rewritten));
  return rewritten;
}

PlannedStmt* Placement::prepare(PlannedStmt* plan, std::optional<std::size_t> most_rows) const {
  if (!remote_) {
    if (is_on_citus_) set_on_workers(shared_settings());
    return plan;
  }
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
  return whole != nullptr ? whole : plan;
}

// A remote role may lack the right to a function or a schema that only the whole statement names.
std::optional<int> Placement::way_after(const Failure& failure) const {
  const bool is_worth_it =
      remote_ ? is_of_the_form(failure) ||
                    (way_ == gathered && failure.code == sql::too_large_to_gather)
              : is_on_citus_ && way_ < with_tables_fetched && is_of_the_form(failure) &&
                    failure.code != sqlstate::insufficient_privilege;
  return is_worth_it ? std::optional(way_ + 1) : std::nullopt;
}

}  // namespace dst::pg
