#include "pg/execute/remote_catalog.h"

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>

#include "base/json.h"
#include "base/lists.h"
#include "base/quote.h"
#include "base/strings.h"
#include "pg/edge/boundary.h"
#include "pg/edge/postgres.h"
#include "pg/edge/spi.h"
#include "pg/execute/remote_rows.h"
#include "pg/placement/foreign.h"

namespace dst::pg {
namespace {

using SteadyClock = std::chrono::steady_clock;
using Names = std::vector<std::string>;

constexpr std::chrono::seconds believed_for(10);

// These speak of table `c`, and run on PostgreSQL 12 and later.
constexpr const char* shape_sql = R"(json_build_object(
  'kind', c.relkind, 'pages', c.relpages, 'is_parent', c.relhassubclass
    AND EXISTS (SELECT FROM pg_inherits WHERE inhparent = c.oid),
  'may_use', has_schema_privilege(c.relnamespace, 'USAGE'),
  'columns', (SELECT json_agg(json_build_array(attnum, attname, format_type(atttypid, atttypmod),
      attnotnull, has_column_privilege(c.oid, attnum, 'SELECT'),
      CASE WHEN attcollation IN (0, 100) THEN '' ELSE (
        SELECT format('%s.%I', collnamespace::regnamespace, collname) FROM pg_collation
        WHERE oid = attcollation) END))
    FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped),
  'indexes', (SELECT json_agg(json_build_array((indkey::int2[])[0:indnkeyatts - 1],
      indisunique AND NOT indisexclusion, indisprimary,
      (SELECT json_build_array(opcmethod = 403, opcdefault AND indcollation[0] =
         (SELECT attcollation FROM pg_attribute WHERE attrelid = c.oid AND attnum = indkey[0]),
         format_type(opcintype, -1)) FROM pg_opclass WHERE oid = indclass[0])) ORDER BY indexrelid)
    FROM pg_index WHERE indrelid = c.oid AND indisvalid AND indpred IS NULL AND indkey[0] > 0),
  'constraints', (SELECT json_agg(json_build_array(contype, conkey)) FROM pg_constraint
    WHERE conrelid = c.oid AND (contype = 'f' OR contype = 'n' AND NOT convalidated)),
  'partition_key', (SELECT partattrs::int2[] FROM pg_partitioned_table WHERE partrelid = c.oid)))";

// As catalog.cpp reads them of a local table.
constexpr const char* details_sql = R"((
  WITH RECURSIVE part (oid) AS (
    SELECT c.oid UNION SELECT inhrelid FROM pg_inherits JOIN part ON inhparent = part.oid)
  SELECT json_build_object(
    'rows', (SELECT sum((SELECT greatest(reltuples, 0)::bigint FROM pg_class
                         WHERE oid = part.oid AND relkind <> 'p')) FROM part),
    'statistics', (SELECT json_agg(json_build_array(attname, avg_width,
        CASE WHEN n_distinct < 0 THEN -n_distinct * c.reltuples ELSE n_distinct END, inherited))
      FROM pg_stats WHERE schemaname = w.schema_name AND tablename = c.relname),
    'foreign_keys', (SELECT json_agg(json_build_array(n.nspname, t.relname,
        ARRAY(SELECT (SELECT attname FROM pg_attribute WHERE attrelid = conrelid AND attnum = own)
              FROM unnest(conkey) AS own),
        ARRAY(SELECT (SELECT attname FROM pg_attribute WHERE attrelid = confrelid AND attnum = far)
              FROM unnest(confkey) AS far)) ORDER BY k.oid)
      FROM pg_constraint k
      JOIN pg_class t ON t.oid = coalesce(pg_partition_root(confrelid), confrelid)
      JOIN pg_namespace n ON n.oid = t.relnamespace
      WHERE contype = 'f' AND conrelid = ANY (ARRAY(SELECT oid FROM part))))))";

struct Wanted {
  Oid relation = InvalidOid;
  RemoteName name;
};

std::string catalog_sql(const std::vector<Wanted>& tables, bool with_details) {
  Names rows;
  for (const Wanted& table : tables) {
    rows.push_back("(" + std::to_string(rows.size()) + ", " + quote_literal(table.name.schema) +
                   "::name, " + quote_literal(table.name.table) + "::name)");
  }
  return std::string("SELECT w.place, ") + shape_sql + ", " + (with_details ? details_sql : "0") +
         " FROM (VALUES " + join(rows, ", ") +
         ") AS w (place, schema_name, table_name), LATERAL (SELECT * FROM pg_class"
         " WHERE relname = w.table_name AND relnamespace ="
         " (SELECT oid FROM pg_namespace WHERE nspname = w.schema_name) LIMIT 1) AS c";
}

// Empty for a column that the foreign table leaves out.
class LocalNames {
 public:
  explicit LocalNames(const RemoteName& name) {
    for (const auto& [here, there] : name.columns) by_remote_.emplace(there, here);
  }

  [[nodiscard]] std::string of(const std::string& remote) const {
    const auto found = by_remote_.find(remote);
    return found == by_remote_.end() ? "" : found->second;
  }

  [[nodiscard]] Names of_all(const nlohmann::json& remote) const {
    Names names;
    for (const nlohmann::json& one : remote) names.push_back(of(one.get<std::string>()));
    return names;
  }

 private:
  std::map<std::string, std::string> by_remote_;
};

RemoteTable table_from(const nlohmann::json& shape, const RemoteName& name) {
  const std::string kind = shape.at("kind");
  const bool is_parent = shape.at("is_parent");
  const bool may_use = shape.at("may_use");
  RemoteTable table{.is_inherited = is_parent && kind != "p",
                    .is_stored = kind == "r" || kind == "p" || kind == "m"};
  if (table.is_stored && !is_parent) table.pages = shape.at("pages");

  const LocalNames local(name);
  std::map<int, std::string> by_number;
  for (const nlohmann::json& column : shape.at("columns")) {
    const bool is_readable = may_use && column.at(4).get<bool>();
    table.is_readable = table.is_readable || is_readable;
    const std::string here = local.of(column.at(1));
    if (here.empty()) continue;
    by_number[column.at(0)] = here;
    table.columns[here] = {.sql_type = column.at(2),
                           .collation = column.at(5),
                           .not_null = table.is_stored && column.at(3).get<bool>(),
                           .is_readable = is_readable};
  }
  const auto named = [&](const nlohmann::json& numbers) {
    Names names;
    for (const nlohmann::json& number : numbers) names.push_back(by_number[number]);
    return names;
  };
  for (const nlohmann::json& index : shape.at("indexes")) {
    const nlohmann::json& order = index.at(3);
    const bool is_btree = order.at(0);
    table.indexes.push_back({named(index.at(0)), index.at(1), index.at(2), is_btree,
                             is_btree && order.at(1) == true ? order.at(2) : ""});
  }
  for (const nlohmann::json& constraint : shape.at("constraints")) {
    const Names columns = named(constraint.at(1));
    if (constraint.at(0) == "f") {
      table.referring_columns.push_back(columns);
    } else if (table.columns.contains(columns.at(0))) {
      table.columns[columns[0]].not_null = false;
    }
  }
  for (const std::string& column : named(shape.at("partition_key"))) {
    if (!column.empty()) table.columns[column].is_partition_key = true;
  }
  return table;
}

// The foreign tables that a remote key may refer to, by their remote schema and name.
class Targets {
 public:
  explicit Targets(const Wanted& beside) {
    const Rows rows = query_as_caller(
        "SELECT ftrelid, nspname, relname FROM pg_foreign_table JOIN pg_class c ON c.oid = ftrelid"
        " JOIN pg_namespace n ON n.oid = relnamespace WHERE ftserver = $1::oid"
        " ORDER BY relnamespace <> (SELECT relnamespace FROM pg_class WHERE oid = $2::oid), 1",
        {beside.name.server, beside.relation});
    for (const std::vector<Cell>& row : rows.rows) {
      if (const auto name = remote_name(std::stoul(*row[0]))) {
        known_.try_emplace({name->schema, name->table}, *row[1], *row[2], LocalNames(*name));
      }
    }
  }

  [[nodiscard]] std::optional<lens::ForeignKey> key_from(const nlohmann::json& key,
                                                         const LocalNames& local) const {
    const auto found = known_.find({key.at(0), key.at(1)});
    if (found == known_.end()) return std::nullopt;
    const auto& [schema, table, names] = found->second;
    lens::ForeignKey here{local.of_all(key.at(2)), schema, table, names.of_all(key.at(3))};
    const bool is_whole = std::ranges::count(here.columns, "") == 0 &&
                          std::ranges::count(here.target_columns, "") == 0;
    return is_whole ? std::optional(std::move(here)) : std::nullopt;
  }

 private:
  std::map<std::pair<std::string, std::string>, std::tuple<std::string, std::string, LocalNames>>
      known_;
};

void add_details(const nlohmann::json& details, const RemoteName& name, const Targets& targets,
                 RemoteTable& table) {
  const LocalNames local(name);
  table.has_details = true;
  if (details.at("rows").is_number()) table.estimated_rows = details.at("rows");
  for (const nlohmann::json& statistic : details.at("statistics")) {
    const auto column = table.columns.find(local.of(statistic.at(0)));
    if (column == table.columns.end()) continue;
    if (statistic.at(3) == false) column->second.average_width = statistic.at(1);
    column->second.distinct_values =
        std::max(column->second.distinct_values, statistic.at(2).get<double>());
  }
  for (const nlohmann::json& key : details.at("foreign_keys")) {
    if (const auto here = targets.key_from(key, local)) add_once(table.foreign_keys, *here);
  }
}

// What one user has read lately.
struct Beliefs {
  std::map<Oid, std::shared_ptr<const RemoteTable>> tables;  // Null where nothing was found.
  std::map<Oid, std::string> failures;  // By server. Emptied once it has been reported.
  Oid user = InvalidOid;
  SteadyClock::time_point since;
  bool is_void = false;
  std::uint64_t generation = 0;
};

// Never destroyed: the server may call back while it exits.
Beliefs& held_beliefs() {
  static auto* const beliefs = new Beliefs;
  return *beliefs;
}

Beliefs& current_beliefs() {
  Beliefs& held = held_beliefs();
  if (!held.tables.empty() && (held.is_void || held.user != GetUserId() ||
                               SteadyClock::now() - held.since > believed_for)) {
    held = {.generation = held.generation + 1};
  }
  return held;
}

void void_beliefs_on_local_changes() {
  static bool registered = false;
  if (std::exchange(registered, true)) return;
  server([] {
    CacheRegisterRelcacheCallback(
        [](Datum, Oid table) {
          Beliefs& held = held_beliefs();
          if (table == InvalidOid || held.tables.contains(table)) held.is_void = true;
        },
        0);
    for (const int catalog : {FOREIGNSERVEROID, USERMAPPINGOID}) {
      CacheRegisterSyscacheCallback(
          catalog, [](Datum, int, uint32) { held_beliefs().is_void = true; }, 0);
    }
  });
}

void read_from_server(const std::vector<Wanted>& tables, bool with_details, Beliefs& held) {
  const Wanted& first = tables.front();
  std::optional<Rows> rows;
  if (!held.failures.contains(first.name.server)) {
    auto result =
        select_remotely(first.relation, catalog_sql(tables, with_details), 3, tables.size());
    if (const Failure* failure = std::get_if<Failure>(&result)) {
      held.failures[first.name.server] = failure->message;
    } else {
      rows = std::get<Rows>(std::move(result));
    }
  }
  const auto targets = rows && with_details ? std::optional<Targets>(first) : std::nullopt;
  if (held.tables.empty()) {
    held.user = GetUserId();
    held.since = SteadyClock::now();
    held.is_void = false;
  }
  for (const Wanted& wanted : tables) held.tables.try_emplace(wanted.relation);
  if (!rows) return;
  for (const std::vector<Cell>& row : rows->rows) {
    const Wanted& wanted = tables.at(std::stoul(row[0].value()));
    RemoteTable table = table_from(parse_json(row[1].value()), wanted.name);
    if (targets) add_details(parse_json(row[2].value()), wanted.name, *targets, table);
    held.tables[wanted.relation] = std::make_shared<const RemoteTable>(std::move(table));
  }
}

const Beliefs& read_missing(const std::vector<Oid>& relations, bool with_details) {
  Beliefs& held = current_beliefs();
  std::map<Oid, std::vector<Wanted>> by_server;
  for (const Oid relation : relations) {
    const auto known = held.tables.find(relation);
    const bool is_known = known != held.tables.end() &&
                          (!with_details || !known->second || known->second->has_details);
    std::optional<RemoteName> name = is_known ? std::nullopt : remote_name(relation);
    if (name) by_server[name->server].push_back({relation, *name});
  }
  for (const auto& [server, tables] : by_server) {
    void_beliefs_on_local_changes();
    read_from_server(tables, with_details, held);
  }
  return held;
}

// The foreign tables of its schema and server.
std::vector<Oid> neighbours_of(Oid relation) {
  const Rows rows = query_as_caller(
      "SELECT ftrelid FROM pg_foreign_table JOIN pg_class c ON c.oid = ftrelid"
      " WHERE (ftserver, relnamespace) = (SELECT ftserver, relnamespace FROM pg_foreign_table"
      "   JOIN pg_class c ON c.oid = ftrelid WHERE ftrelid = $1::oid)",
      {relation});
  std::vector<Oid> neighbours;
  neighbours.reserve(rows.rows.size());
  for (const std::string& oid : first_column(rows)) neighbours.push_back(std::stoul(oid));
  return neighbours;
}

std::shared_ptr<const RemoteTable> believed_of(const Beliefs& beliefs, Oid relation) {
  const auto found = beliefs.tables.find(relation);
  return found == beliefs.tables.end() ? nullptr : found->second;
}

}  // namespace

std::shared_ptr<const RemoteTable> remote_table(unsigned relation) {
  return believed_of(read_missing({relation}, false), relation);
}

std::shared_ptr<const RemoteTable> remote_table_in_detail(unsigned relation) {
  if (!remote_name(relation)) return nullptr;
  Beliefs& held = current_beliefs();
  const auto known = believed_of(held, relation);
  if (known ? !known->has_details : !held.tables.contains(relation)) {
    read_missing(neighbours_of(relation), true);
  }
  for (auto& [server, message] : held.failures) {
    if (message.empty()) continue;
    warning("could not read the catalog of a foreign server: " + std::exchange(message, ""),
            "The keys and sizes of its tables are not known.");
  }
  return believed_of(held, relation);
}

void read_remote_tables(const std::vector<unsigned>& relations) { read_missing(relations, false); }

std::uint64_t remote_generation() { return current_beliefs().generation; }

}  // namespace dst::pg
