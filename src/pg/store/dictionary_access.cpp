#include "pg/store/dictionary_access.h"

#include <algorithm>

#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"
#include "text/word_list.h"

extern "C" {
#include <catalog/pg_class.h>
#include <catalog/pg_proc.h>
#include <utils/rls.h>
}

namespace dst::pg {
namespace {

// Not immutable, but only because of the clock or of settings that dst pins.
constexpr std::string_view impersonal_functions =
    "now concat concat_ws format to_char date_trunc date_part extract age timezone array_to_string";

bool is_impersonal(const guard::FunctionUse& function) {
  using Kind = guard::FunctionUse::Kind;
  if (function.kind == Kind::standard) return true;
  if (function.kind != Kind::built_in || function.oid == InvalidOid) return false;
  return text::is_one_of(function.name, impersonal_functions) ||
         server([&] { return func_volatile(function.oid); }) == PROVOLATILE_IMMUTABLE;
}

bool may_read(Oid schema, Oid table, const char* column) {
  if (!DatumGetBool(DirectFunctionCall2(has_schema_privilege_id, ObjectIdGetDatum(schema),
                                        CStringGetTextDatum("USAGE")))) {
    return false;
  }
  const AttrNumber attribute = get_attnum(table, column);
  if (*column != '\0' && attribute == InvalidAttrNumber) return false;
  if (pg_class_aclcheck(table, GetUserId(), ACL_SELECT) == ACLCHECK_OK) return true;
  const AclResult by_column =
      *column == '\0' ? pg_attribute_aclcheck_all(table, GetUserId(), ACL_SELECT, ACLMASK_ANY)
                      : pg_attribute_aclcheck(table, attribute, GetUserId(), ACL_SELECT);
  return by_column == ACLCHECK_OK;
}

Sight sight_of_column(const char* schema_name, const char* table_name, const char* column) {
  const Oid schema = get_namespace_oid(schema_name, true);
  const Oid table = schema == InvalidOid ? InvalidOid : get_relname_relid(table_name, schema);
  if (table == InvalidOid || !may_read(schema, table, column)) return Sight::none;
  if (check_enable_rls(table, InvalidOid, true) == RLS_ENABLED) return Sight::some_rows;
  const char kind = get_rel_relkind(table);
  const bool holds_own_rows =
      kind == RELKIND_RELATION || kind == RELKIND_PARTITIONED_TABLE || kind == RELKIND_MATVIEW;
  return holds_own_rows ? Sight::all_rows : Sight::unsure;
}

}  // namespace

Provenance provenance_of(const guard::Inspection& inspection) {
  Provenance provenance{.same_for_all = std::ranges::all_of(inspection.functions, is_impersonal)};
  for (const guard::TableRead& table : inspection.tables) {
    if (table.columns.empty()) provenance.reads.push_back({table.schema, table.table, ""});
    for (const std::string& column : table.columns) {
      provenance.reads.push_back({table.schema, table.table, column});
    }
  }
  return provenance;
}

Sight sight_of(const Provenance& provenance) {
  Sight sight = provenance.same_for_all ? Sight::all_rows : Sight::unsure;
  for (const ColumnRead& read : provenance.reads) {
    const std::string schema = to_server(read.schema);
    const std::string table = to_server(read.table);
    const std::string column = to_server(read.column);
    sight = std::min(sight, server([&] {
                       return sight_of_column(schema.c_str(), table.c_str(), column.c_str());
                     }));
  }
  return sight;
}

}  // namespace dst::pg
