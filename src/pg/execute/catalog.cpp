// Tables, roles and time zones. catalog_sql.cpp has the rest of the Catalog.
#include "pg/execute/catalog.h"

#include <algorithm>

#include "base/error.h"
#include "base/lists.h"
#include "base/strings.h"
#include "lens/names.h"
#include "pg/edge/boundary.h"
#include "pg/edge/clock.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"
#include "pg/edge/spi.h"
#include "pg/execute/remote_catalog.h"
#include "pg/execute/table_shape.h"
#include "pg/placement/citus.h"
#include "text/words.h"

extern "C" {
#include <utils/varlena.h>
}

namespace dst::pg {
namespace {

using Row = std::vector<Cell>;

Oid to_oid(const std::string& text) { return static_cast<Oid>(std::stoul(text)); }

void describe_columns(lens::Table& table, const std::string& oid) {
  const Rows rows = query_as_caller(
      "SELECT attname, attnum, col_description(attrelid, attnum),"
      " has_column_privilege(attrelid, attnum, 'SELECT') FROM pg_attribute"
      " WHERE attrelid = $1::oid AND attnum > 0 AND NOT attisdropped",
      {oid});
  const Oid relation = to_oid(oid);
  std::map<std::string, const Row*> by_name;
  for (const Row& row : rows.rows) by_name[*row[0]] = &row;
  for (lens::TableColumn& column : table.columns) {
    if (!by_name.contains(column.name)) continue;
    const Row& row = *by_name[column.name];
    const auto number = static_cast<AttrNumber>(std::stoi(*row[1]));
    const int width = server([&] { return get_attavgwidth(relation, number); });
    column.comment = row[2].value_or("");
    column.is_forbidden = row[3] != "true";
    if (width > 0) column.average_width = width;
  }
}

// Keys that only the table's partitions declare count as its own.
void add_foreign_keys(lens::Table& table, const std::string& oid) {
  const Rows rows = query_as_caller(
      "SELECT c.oid, n.nspname, t.relname, a.attname, b.attname FROM pg_constraint c"
      " JOIN pg_class t ON t.oid = coalesce(pg_partition_root(confrelid), confrelid)"
      " JOIN pg_namespace n ON n.oid = t.relnamespace"
      " CROSS JOIN unnest(conkey, confkey) WITH ORDINALITY AS k (own, target, place)"
      " JOIN pg_attribute a ON a.attrelid = conrelid AND a.attnum = k.own"
      " JOIN pg_attribute b ON b.attrelid = confrelid AND b.attnum = k.target"
      " WHERE contype = 'f' AND conrelid = ANY ($1::oid"
      "   || ARRAY(SELECT relid::oid FROM pg_partition_tree($1::oid))"
      "   || ARRAY(SELECT inhrelid FROM pg_inherits WHERE inhparent = $1::oid))"
      " ORDER BY c.oid, k.place",
      {oid});
  std::vector<lens::ForeignKey> keys;
  Cell constraint;
  for (const Row& row : rows.rows) {
    if (row[0] != constraint) keys.push_back({.target_schema = *row[1], .target_table = *row[2]});
    keys.back().columns.push_back(*row[3]);
    keys.back().target_columns.push_back(*row[4]);
    constraint = row[0];
  }
  for (const lens::ForeignKey& key : keys) add_once(table.foreign_keys, key);
}

double estimated_rows(const std::string& oid) {
  if (const Oid table = to_oid(oid); server([&] { return is_sharded(table); })) {
    return rows_in_shards(table).value_or(0);
  }
  // pg_partition_tree would lock every partition.
  const Rows sum = query_as_caller(
      "WITH RECURSIVE part (oid) AS (SELECT $1::oid UNION"
      "  SELECT inhrelid FROM pg_inherits JOIN part ON inhparent = part.oid)"
      " SELECT coalesce(sum((SELECT greatest(reltuples, 0)::bigint FROM pg_class"
      "                      WHERE oid = part.oid AND relkind <> 'p')), 0) FROM part",
      {oid});
  return std::stod(*sum.rows.front().front());
}

void add_remote_details(const RemoteTable& remote, lens::Table& table) {
  for (lens::TableColumn& column : table.columns) {
    const auto there = remote.columns.find(column.name);
    if (there == remote.columns.end()) continue;
    column.is_forbidden = column.is_forbidden || !there->second.is_readable;
    if (there->second.average_width > 0) column.average_width = there->second.average_width;
  }
  table.foreign_keys = remote.foreign_keys;
  if (remote.estimated_rows > 0) table.estimated_rows = remote.estimated_rows;
}

// `row` has the table's OID, name and comment.
lens::Table describe_table(const std::string& schema, const Row& row) {
  const auto remote = remote_table_in_detail(to_oid(*row[0]));
  lens::Table table = table_shape(to_oid(*row[0]));
  table.schema = schema;
  table.name = *row[1];
  table.comment = row[2].value_or("");
  describe_columns(table, *row[0]);
  table.estimated_rows = estimated_rows(*row[0]);
  if (remote) add_remote_details(*remote, table);
  return table;
}

std::vector<std::string> schemas_in(const std::string& search_path) {
  std::string written = to_server(search_path);
  List* names = NIL;
  server([&] { SplitIdentifierString(written.data(), ',', &names); });
  std::vector<std::string> schemas(list_length(names));
  for (int i = 0; i < list_length(names); ++i) {
    schemas[i] = from_server(static_cast<const char*>(list_nth(names, i)));
  }
  return schemas;
}

}  // namespace

std::vector<std::string> schemas_named(const std::string& list) {
  const std::vector<std::string> usable = first_column(query_as_caller(
      "SELECT nspname FROM pg_namespace WHERE has_schema_privilege(oid, 'USAGE')"
      " AND nspname !~ '^pg_' AND nspname NOT IN ('information_schema', 'dst') ORDER BY 1"));
  if (lens::contains(usable, list)) return {list};
  std::vector<std::string> schemas;
  for (const std::string& item : split(list, ',')) add_once(schemas, lens::trim(item));
  if (schemas.empty()) schemas = {list};
  for (const std::string& schema : schemas) {
    if (lens::contains(usable, schema)) continue;
    const std::vector<std::string> near = text::nearest(schema, usable, 1);
    throw Error(sqlstate::undefined_object,
                "schema " + in_quotes(schema) + " does not exist or cannot be drafted",
                near.empty() ? "Give the name of a schema that you may use, with no quotes."
                             : "The closest schema is " + in_quotes(near.front()) + ".");
  }
  return schemas;
}

std::vector<lens::Table> describe_schema(const std::string& schema) {
  // A child that adds no column to its parent is a partition in the old style.
  const Rows rows = query_as_caller(
      "SELECT c.oid, relname, obj_description(c.oid, 'pg_class')"
      " FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
      " WHERE nspname = $1 AND relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition"
      "   AND relispopulated AND has_any_column_privilege(c.oid, 'SELECT')"
      "   AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass"
      "                   AND objid = c.oid AND deptype = 'e')"
      "   AND NOT EXISTS (SELECT FROM pg_inherits JOIN pg_class p ON p.oid = inhparent"
      "                   WHERE inhrelid = c.oid AND p.relnatts = c.relnatts)"
      "   AND NOT EXISTS (SELECT FROM pg_rewrite r JOIN pg_depend d ON d.objid = r.oid"
      "                   AND d.classid = 'pg_rewrite'::regclass"
      "                   AND d.refclassid = 'pg_proc'::regclass"
      "                   JOIN pg_proc f ON f.oid = d.refobjid"
      "                   WHERE r.ev_class = c.oid AND f.proname IN ('dst_rows', 'view_rows', "
      "'table_field'))"
      " ORDER BY relname",
      {schema});
  std::vector<lens::Table> tables;
  for (const Row& row : rows.rows) {
    const auto remote = remote_table_in_detail(to_oid(*row[0]));
    if (remote && !remote->is_readable) continue;
    add_foreign_keys(tables.emplace_back(describe_table(schema, row)), *row[0]);
  }
  return tables;
}

std::vector<std::string> Catalog::search_path() {
  if (context_) return schemas_in(context_->search_path);
  std::vector<std::string> schemas;
  const List* path = server([] { return fetch_search_path(false); });
  for (int i = 0; i < list_length(path); ++i) {
    const char* name = server([&] { return get_namespace_name(list_nth_oid(path, i)); });
    if (name != nullptr) schemas.push_back(from_server(name));
  }
  return schemas;
}

std::optional<lens::Table> Catalog::find_table(const std::string& schema, const std::string& name) {
  if (context_ && std::ranges::count(context_->tables, schema + "." + name) == 0)
    return std::nullopt;
  const auto [known, is_new] = tables_.try_emplace({schema, name});
  if (!is_new) return known->second;
  const Rows rows = query_as_caller(
      "SELECT c.oid, relname, obj_description(c.oid, 'pg_class')"
      " FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
      " WHERE nspname = $1::text AND relname = $2::text"
      "   AND relkind IN ('r', 'p', 'v', 'm', 'f') AND relpersistence <> 't'",
      {schema, name});
  if (!rows.rows.empty()) known->second = describe_table(schema, rows.rows.front());
  return known->second;
}

std::vector<std::string> Catalog::table_names() {
  return first_column(query_as_caller(
      "SELECT nspname || '.' || relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace"
      " WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition AND nspname !~ '^pg_'"
      "   AND nspname NOT IN ('information_schema', 'dst') AND has_schema_privilege(n.oid, 'USAGE')"
      " ORDER BY 1"));
}

std::vector<std::string> Catalog::role_names() {
  if (!roles_) roles_ = first_column(query_as_caller("SELECT rolname FROM pg_roles ORDER BY 1"));
  return *roles_;
}

std::optional<std::string> Catalog::find_timezone(const std::string& name) {
  return find_zone(name);
}

std::optional<std::string> session_zone() {
  const std::string setting =
      first_column(query_as_caller("SELECT current_setting('TimeZone')")).at(0);
  return setting == "Etc/UTC" ? "UTC" : find_zone(setting);
}

}  // namespace dst::pg
