#include "pg/placement/citus.h"

#include "base/quote.h"
#include "base/strings.h"
#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"
#include "pg/edge/spi.h"
#include "pg/inspect/inspect.h"

extern "C" {
#include <commands/extension.h>
#include <executor/spi.h>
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

}  // namespace

bool has_citus() {
  return server([] {
    return GetConfigOption("citus.version", true, false) != nullptr &&
           get_extension_oid("citus", true) != InvalidOid;
  });
}

bool is_sharded(unsigned table) {
  return has_citus() &&
         !bookkeep("SELECT FROM pg_dist_partition WHERE logicalrelid = $1::oid", {table})
              .rows.empty();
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

}  // namespace dst::pg
