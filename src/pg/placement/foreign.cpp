#include "pg/placement/foreign.h"

#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"

extern "C" {
#include <catalog/pg_class.h>
#include <commands/defrem.h>
#include <foreign/foreign.h>
}

namespace dst::pg {
namespace {

const char* option_or(const List* options, const char* name, const char* otherwise) {
  for (int i = 0; i < list_length(options); ++i) {
    DefElem* option = list_nth_node(DefElem, options, i);
    if (strcmp(option->defname, name) == 0) return defGetString(option);
  }
  return otherwise;
}

const ForeignTable* table_of_postgres_fdw(Oid relation) {
  if (get_rel_relkind(relation) != RELKIND_FOREIGN_TABLE) return nullptr;
  const ForeignTable* table = GetForeignTable(relation);
  return is_postgres_fdw(table->serverid) ? table : nullptr;
}

}  // namespace

// A wrapper can be renamed, so its handler tells.
bool is_postgres_fdw(unsigned server) {
  const Oid handler = GetForeignDataWrapper(GetForeignServer(server)->fdwid)->fdwhandler;
  return handler != InvalidOid && strcmp(get_func_name(handler), "postgres_fdw_handler") == 0;
}

std::optional<RemoteName> remote_name(unsigned relation) {
  const ForeignTable* table = server([&] { return table_of_postgres_fdw(relation); });
  if (table == nullptr) return std::nullopt;
  RemoteName name{.server = table->serverid};
  const auto there = [&](const List* options, const char* option, const char* here) {
    const char* written = server([&] { return option_or(options, option, here); });
    name.is_renamed = name.is_renamed || std::strcmp(written, here) != 0;
    return from_server(written);
  };
  const char* schema = server([&] { return get_namespace_name(get_rel_namespace(relation)); });
  const char* own_name = server([&] { return get_rel_name(relation); });
  if (schema == nullptr || own_name == nullptr) return std::nullopt;
  name.schema = there(table->options, "schema_name", schema);
  name.table = there(table->options, "table_name", own_name);
  for (AttrNumber number = 1;; ++number) {
    const char* column = server([&] { return get_attname(relation, number, true); });
    if (column == nullptr) return name;
    name.columns[from_server(column)] = there(
        server([&] { return GetForeignColumnOptions(relation, number); }), "column_name", column);
  }
}

}  // namespace dst::pg
