#include "pg/store/dictionary_access.h"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"
#include "pg/execute/remote_catalog.h"
#include "pg/execute/table_shape.h"
#include "pg/placement/citus.h"
#include "text/word_list.h"

extern "C" {
#include <catalog/pg_class.h>
#include <catalog/pg_inherits.h>
#include <catalog/pg_proc.h>
#include <pgstat.h>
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

bool is_denied_remotely(const ColumnRead& read) {
  const auto remote = remote_table(find_relation(read.schema, read.table));
  if (!remote) return false;
  const auto column = remote->columns.find(read.column);
  return !(column == remote->columns.end() ? remote->is_readable : column->second.is_readable);
}

// InvalidOid for one that is gone.
std::set<Oid> relations_of(const Provenance& provenance) {
  std::set<Oid> relations;
  for (const ColumnRead& read : provenance.reads) {
    relations.insert(find_relation(read.schema, read.table));
  }
  return relations;
}

struct RelationRow {
  Oid owner = InvalidOid;
  Oid file = InvalidOid;
  char kind = 0;
};

RelationRow relation_row(Oid relation) {
  HeapTuple tuple = SearchSysCache1(RELOID, ObjectIdGetDatum(relation));
  if (!HeapTupleIsValid(tuple)) return {};
  const auto* row = reinterpret_cast<Form_pg_class>(GETSTRUCT(tuple));
  const RelationRow found{row->relowner, row->relfilenode, row->relkind};
  ReleaseSysCache(tuple);
  return found;
}

// Those that this backend has yet to report too.
std::int64_t counted_writes(Oid table) {
  std::int64_t rows = 0;
  for (const PGFunction counter :
       {pg_stat_get_tuples_inserted, pg_stat_get_tuples_updated, pg_stat_get_xact_tuples_inserted,
        pg_stat_get_xact_tuples_updated}) {
    rows += DatumGetInt64(DirectFunctionCall1(counter, ObjectIdGetDatum(table)));
  }
  return rows;
}

// The transaction's own snapshot of the statistics is neither read nor filled.
std::int64_t rows_written(Oid table) {
  struct Restore {
    int consistency = std::exchange(pgstat_fetch_consistency, PGSTAT_FETCH_CONSISTENCY_NONE);
    ~Restore() { pgstat_fetch_consistency = consistency; }
  } const restore;
  return server([table] { return counted_writes(table); });
}

}  // namespace

bool owns_sources(const Provenance& provenance) {
  return std::ranges::all_of(relations_of(provenance), [](Oid relation) {
    return server([&] { return has_privs_of_role(GetUserId(), relation_row(relation).owner); });
  });
}

std::string write_mark(const Provenance& provenance) {
  if (!pgstat_track_counts || RecoveryInProgress()) return "";
  std::uint64_t files = 0;
  std::int64_t rows = 0;
  for (const Oid relation : relations_of(provenance)) {
    if (relation == InvalidOid || server([&] { return is_sharded(relation); })) return "";
    const List* parts = server([&] { return find_all_inheritors(relation, NoLock, nullptr); });
    for (int i = 0; i < list_length(parts); ++i) {
      const Oid part = list_nth_oid(parts, i);
      const RelationRow row = server([&] { return relation_row(part); });
      if (row.kind == RELKIND_PARTITIONED_TABLE) continue;
      if (row.kind != RELKIND_RELATION && row.kind != RELKIND_MATVIEW) return "";
      files += row.file;
      rows += rows_written(part);
    }
  }
  return std::to_string(files) + " " + std::to_string(rows);
}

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
    if (sight == Sight::unsure && is_denied_remotely(read)) return Sight::none;
  }
  return sight;
}

}  // namespace dst::pg
