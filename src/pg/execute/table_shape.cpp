#include "pg/execute/table_shape.h"

#include <algorithm>
#include <map>
#include <vector>

#include "pg/edge/boundary.h"
#include "pg/edge/datum.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"
#include "pg/execute/remote_catalog.h"
#include "pg/placement/citus.h"

extern "C" {
#include <access/genam.h>
#include <access/table.h>
#include <catalog/pg_am.h>
#include <catalog/pg_attribute.h>
#include <catalog/pg_class.h>
#include <catalog/pg_collation.h>
#include <catalog/pg_constraint.h>
#include <catalog/pg_enum.h>
#include <catalog/pg_index.h>
#include <catalog/pg_inherits.h>
#include <utils/fmgroids.h>
}

namespace dst::pg {
namespace {

// Copies of a catalog's rows in which the first column of the index is `key`, in the index's order.
std::vector<HeapTuple> catalog_rows(Oid catalog, Oid index, AttrNumber column, Oid key) {
  const List* copies = server([&] {
    ScanKeyData equal;
    ScanKeyInit(&equal, column, BTEqualStrategyNumber, F_OIDEQ, ObjectIdGetDatum(key));
    Relation table = table_open(catalog, AccessShareLock);
    SysScanDesc scan = systable_beginscan(table, index, true, nullptr, 1, &equal);
    List* found = NIL;
    while (HeapTuple row = systable_getnext(scan)) found = lappend(found, heap_copytuple(row));
    systable_endscan(scan);
    table_close(table, AccessShareLock);
    return found;
  });
  std::vector<HeapTuple> rows(list_length(copies));
  for (int i = 0; i < list_length(copies); ++i)
    rows[i] = static_cast<HeapTuple>(list_nth(copies, i));
  return rows;
}

template <class Form>
const Form& form_of(HeapTuple row) {
  return *reinterpret_cast<const Form*>(GETSTRUCT(row));
}

bool is_btree(Oid index) {
  return server([&] {
    HeapTuple row = SearchSysCache1(RELOID, ObjectIdGetDatum(index));
    if (!HeapTupleIsValid(row)) return false;
    const bool btree = form_of<FormData_pg_class>(row).relam == BTREE_AM_OID;
    ReleaseSysCache(row);
    return btree;
  });
}

// A foreign table's NOT NULL is not enforced, and from version 18 on, one may be NOT VALID.
bool enforces_not_null(Oid relation, char kind) {
  if (kind == RELKIND_FOREIGN_TABLE) return false;
  const auto is_unchecked = [](HeapTuple row) {
    const auto& constraint = form_of<FormData_pg_constraint>(row);
    return constraint.contype == 'n' && !constraint.convalidated;
  };
  return PG_VERSION_NUM < 180000 ||
         std::ranges::none_of(catalog_rows(ConstraintRelationId, ConstraintRelidTypidNameIndexId,
                                           Anum_pg_constraint_conrelid, relation),
                              is_unchecked);
}

std::string collation_name(Oid collation) {
  if (collation == InvalidOid || collation == DEFAULT_COLLATION_OID) return "";
  return from_server(server([&]() -> const char* {
    HeapTuple row = SearchSysCache1(COLLOID, ObjectIdGetDatum(collation));
    if (!HeapTupleIsValid(row)) return "";
    const auto& form = form_of<FormData_pg_collation>(row);
    const char* name =
        quote_qualified_identifier(get_namespace_name(form.collnamespace), NameStr(form.collname));
    ReleaseSysCache(row);
    return name;
  }));
}

// Gives each column's place in the table, by its number.
std::map<AttrNumber, std::size_t> read_columns(Oid relation, char kind, lens::Table& table) {
  const bool trusts_not_null = enforces_not_null(relation, kind);
  std::map<AttrNumber, std::size_t> places;
  for (HeapTuple row : catalog_rows(AttributeRelationId, AttributeRelidNumIndexId,
                                    Anum_pg_attribute_attrelid, relation)) {
    const auto& column = form_of<FormData_pg_attribute>(row);
    if (column.attnum <= 0 || column.attisdropped) continue;
    places[column.attnum] = table.columns.size();
    table.columns.push_back({.name = from_server(NameStr(column.attname)),
                             .sql_type = declared_type(column.atttypid, column.atttypmod),
                             .type = type_of(column.atttypid),
                             .not_null = column.attnotnull && trusts_not_null,
                             .enumeration = describe_enum(column.atttypid),
                             .collation = collation_name(column.attcollation)});
  }
  return places;
}

bool has_heirs(Oid relation) {
  return !catalog_rows(InheritsRelationId, InheritsParentIndexId, Anum_pg_inherits_inhparent,
                       relation)
              .empty();
}

// An index proves nothing of the rows that it skips, or of those in an inheriting table.
void read_indexes(Oid relation, char kind, const std::map<AttrNumber, std::size_t>& places,
                  lens::Table& table) {
  const bool is_inherited = kind == RELKIND_RELATION && has_heirs(relation);
  // Citus cannot plan the many small reads that make an index worth knowing of.
  const bool can_seek = !server([&] { return is_sharded(relation); });
  std::map<Oid, HeapTuple> by_age;
  for (HeapTuple row :
       catalog_rows(IndexRelationId, IndexIndrelidIndexId, Anum_pg_index_indrelid, relation)) {
    by_age[form_of<FormData_pg_index>(row).indexrelid] = row;
  }
  for (const auto& [oid, row] : by_age) {
    const auto& index = form_of<FormData_pg_index>(row);
    const HeapTuple whole = row;
    const bool is_partial =
        server([&] { return !heap_attisnull(whole, Anum_pg_index_indpred, nullptr); });
    if (!index.indisvalid || is_partial || !places.contains(index.indkey.values[0])) continue;
    if (can_seek && is_btree(oid)) table.columns[places.at(index.indkey.values[0])].indexed = true;
    std::vector<std::string> key;
    for (int i = 0; i < index.indnkeyatts && places.contains(index.indkey.values[i]); ++i) {
      key.push_back(table.columns[places.at(index.indkey.values[i])].name);
    }
    if (!index.indisunique || index.indisexclusion || std::ssize(key) < index.indnkeyatts) continue;
    if (index.indisprimary) table.primary_key = key;
    if (!is_inherited) table.unique_keys.push_back(key);
  }
}

// Values that differ there may be equal here, if the column is declared with another type.
void read_remote_keys(const RemoteTable& remote, lens::Table& table) {
  std::map<std::string, lens::TableColumn*> alike;
  for (lens::TableColumn& column : table.columns) {
    const auto there = remote.columns.find(column.name);
    if (there == remote.columns.end()) continue;
    column.not_null = there->second.not_null;
    if (column.sql_type == there->second.sql_type &&
        (column.collation.empty() || column.collation == there->second.collation)) {
      alike[column.name] = &column;
    }
  }
  const auto is_alike = [&](const std::string& column) { return alike.contains(column); };
  for (const RemoteIndex& index : remote.indexes) {
    if (index.is_btree && is_alike(index.columns.at(0))) alike[index.columns[0]]->indexed = true;
    if (!index.is_unique || !std::ranges::all_of(index.columns, is_alike)) continue;
    if (index.is_primary) table.primary_key = index.columns;
    if (!remote.is_inherited) table.unique_keys.push_back(index.columns);
  }
}

}  // namespace

unsigned find_relation(const std::string& schema, const std::string& name) {
  const std::string in_schema = to_server(schema);
  const std::string named = to_server(name);
  return server(
      [&] { return get_relname_relid(named.c_str(), get_namespace_oid(in_schema.c_str(), true)); });
}

lens::Table table_shape(unsigned relation) {
  const char kind = server([&] { return get_rel_relkind(relation); });
  lens::Table table;
  read_indexes(relation, kind, read_columns(relation, kind, table), table);
  if (kind != RELKIND_FOREIGN_TABLE || has_heirs(relation)) return table;
  if (const auto remote = remote_table(relation)) read_remote_keys(*remote, table);
  return table;
}

lens::EnumType describe_enum(unsigned type) {
  if (!server([&] { return type_is_enum(getBaseType(type)); })) return {};
  lens::EnumType enumeration{.is_enum = true};
  for (HeapTuple row :
       catalog_rows(EnumRelationId, EnumTypIdSortOrderIndexId, Anum_pg_enum_enumtypid, type)) {
    enumeration.labels.push_back(from_server(NameStr(form_of<FormData_pg_enum>(row).enumlabel)));
  }
  return enumeration;
}

}  // namespace dst::pg
