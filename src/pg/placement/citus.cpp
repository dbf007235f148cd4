#include "pg/placement/citus.h"

#include "base/quote.h"
#include "base/strings.h"
#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"
#include "pg/edge/settings.h"
#include "pg/edge/spi.h"
#include "pg/edge/transaction.h"
#include "pg/inspect/inspect.h"

extern "C" {
#include <access/genam.h>
#include <access/table.h>
#include <catalog/index.h>
#include <catalog/pg_namespace.h>
#include <commands/extension.h>
#include <executor/spi.h>
#include <utils/fmgroids.h>
#include <utils/guc_tables.h>
#include <utils/varlena.h>
}

namespace dst::pg {
namespace {

// Those that no library has defined, such as app.tenant.
List* custom_setting_names() {
#if PG_VERSION_NUM >= 160000
  int count = 0;
  config_generic** all = get_guc_variables(&count);
#else
  const int count = GetNumConfigOptions();
  config_generic** all = get_guc_variables();
#endif
  List* names = NIL;
  for (int i = 0; i < count; ++i) {
    if ((all[i]->flags & GUC_CUSTOM_PLACEHOLDER) != 0 && all[i]->source > PGC_S_FILE) {
      names = lappend(names, pstrdup(all[i]->name));
    }
  }
  return names;
}

// SET would take one literal for one schema.
std::string search_path_sql() {
  List* schemas = NIL;
  server([&] { SplitIdentifierString(pstrdup(namespace_search_path), ',', &schemas); });
  std::vector<std::string> names;
  for (const char* schema : items<char>(schemas))
    names.push_back(quote_literal(from_server(schema)));
  return names.empty() ? "''" : join(names, ", ");
}

// Citus passes on the text of a SET LOCAL statement, and no other change of a setting.
void set_local(const std::string& name, const std::string& value_sql) {
  const std::string sql = to_server("SET LOCAL " + quote_identifier(name) + " TO " + value_sql);
  server([&] {
    SPI_connect();
    SPI_execute(sql.c_str(), false, 0);
    SPI_finish();
  });
}

void fail_on_lost_rows(void* /*state*/) {
  if (geterrcode() == MAKE_SQLSTATE('C', 'I', 'I', 'N', 'F')) {
    elog(ERROR, "Citus lost the rows of a subquery");
  }
}

}  // namespace

bool has_citus() {
  return server([] {
    return GetConfigOption("citus.version", true, false) != nullptr &&
           get_extension_oid("citus", true) != InvalidOid;
  });
}

bool is_sharded(unsigned table) {
  const Oid index =
      get_relname_relid("pg_dist_partition_logical_relid_index", PG_CATALOG_NAMESPACE);
  if (index == InvalidOid) return false;
  Relation catalog = table_open(IndexGetRelation(index, false), AccessShareLock);
  ScanKeyData key;
  ScanKeyInit(&key, 1, BTEqualStrategyNumber, F_OIDEQ, ObjectIdGetDatum(table));
  SysScanDesc scan = systable_beginscan(catalog, index, true, nullptr, 1, &key);
  const bool is_listed = systable_getnext(scan) != nullptr;
  systable_endscan(scan);
  table_close(catalog, AccessShareLock);
  return is_listed;
}

std::optional<double> rows_in_shards(unsigned table) {
  std::optional<double> rows;
  attempt([&] {
    const Rows sum = query_as_caller(
        "SELECT coalesce(sum(result::float8), 0) FROM run_command_on_shards($1::oid,"
        " 'SELECT sum(greatest(reltuples, 0)) FROM pg_catalog.pg_class WHERE relkind <> ''p'' AND"
        "  (oid = %1$L::regclass OR oid IN (SELECT relid FROM "
        "pg_catalog.pg_partition_tree(%1$L)))')",
        {table});
    rows = std::stod(sum.rows.at(0).at(0).value());
  });
  return rows;
}

void set_on_workers(std::vector<std::pair<std::string, std::string>> settings) {
  for (const char* name : items<char>(server(custom_setting_names))) {
    settings.emplace_back(from_server(name),
                          from_server(server([&] { return GetConfigOption(name, false, false); })));
  }
  set_local("citus.propagate_set_commands", "'local'");
  set_local("search_path", search_path_sql());
  for (const auto& [name, value] : settings) set_local(name, quote_literal(value));
}

LostRowsWatch::LostRowsWatch()
    : callback_(server([] {
        // The server calls back only about a message that goes somewhere.
        if (!message_level_is_interesting(WARNING)) pin_setting("client_min_messages", "warning");
        return static_cast<ErrorContextCallback*>(palloc(sizeof(ErrorContextCallback)));
      })) {
  *callback_ = {error_context_stack, fail_on_lost_rows, nullptr};
  error_context_stack = callback_;
}

LostRowsWatch::~LostRowsWatch() { error_context_stack = callback_->previous; }

}  // namespace dst::pg
