#include "pg/store/table_changes.h"

#include <map>
#include <memory>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/lists.h"
#include "lens/drift.h"
#include "pg/edge/boundary.h"
#include "pg/edge/postgres.h"
#include "pg/execute/remote_catalog.h"
#include "pg/execute/table_shape.h"
#include "pg/store/invalidation.h"

extern "C" {
#include <catalog/pg_class.h>
}

namespace dst::pg {
namespace {

std::uint64_t table_changes = 1;

// InvalidOid stands for a table that is gone, which any new one may replace. Never destroyed: the
// server may call back while it exits.
std::unordered_set<Oid>& tables_in_use() {
  static auto* const tables = new std::unordered_set<Oid>;
  return *tables;
}

void note_table_change() {
  tables_in_use().clear();
  ++table_changes;
}

void on_table_change(Datum, Oid table) {
  const std::unordered_set<Oid>& used = tables_in_use();
  if (table == InvalidOid || used.contains(table) || used.contains(InvalidOid)) note_table_change();
}

// Many lenses have the same tables. The caller has put this one among those in use.
std::shared_ptr<const lens::Table> shared_shape(Oid relation) {
  constexpr std::size_t most_shapes = 256;
  static std::map<Oid, std::shared_ptr<const lens::Table>> shapes;
  static std::pair<std::uint64_t, std::uint64_t> read_at;
  const std::uint64_t applies = cache_generation();
  if (const std::pair now(applies, table_changes); std::exchange(read_at, now) != now)
    shapes.clear();
  if (const auto known = shapes.find(relation); known != shapes.end()) return known->second;
  auto shape = std::make_shared<const lens::Table>(table_shape(relation));
  // What a remote catalog says is believed only for a time.
  const bool is_local = server([&] { return get_rel_relkind(relation); }) != RELKIND_FOREIGN_TABLE;
  if (is_local && shapes.size() < most_shapes && tables_in_use().contains(relation))
    shapes.emplace(relation, shape);
  return shape;
}

// A remote column that has outgrown its declaration would be read as other values, with no error.
void add_outgrown_columns(const lens::Lens& applied, lens::EntityId id, const lens::Table& table,
                          const RemoteTable& remote, std::optional<lens::Lens>& drifted) {
  for (const lens::TableColumn& column : table.columns) {
    const auto there = remote.columns.find(column.name);
    if (there == remote.columns.end() ||
        !applied.entities[id].readable_columns.contains(column.name) ||
        !lens::alters_values(column.sql_type, there->second.sql_type)) {
      continue;
    }
    if (!drifted) drifted = applied;
    add_once(drifted->entities[id].unsound_columns, column.name);
  }
}

}  // namespace

std::uint64_t table_generation() {
  static bool registered = false;
  if (registered) return table_changes + remote_generation();
  tables_in_use();
  server([] {
    CacheRegisterRelcacheCallback(on_table_change, 0);
    // Schemas can swap names, and an enum its labels, with no change to any table.
    for (const int catalog : {NAMESPACEOID, ENUMOID}) {
      CacheRegisterSyscacheCallback(
          catalog, [](Datum, int, uint32) { note_table_change(); }, 0);
    }
  });
  registered = true;
  return table_changes + remote_generation();
}

std::optional<lens::Lens> current_drift(const lens::Lens& applied) {
  std::vector<Oid> relations;
  for (const lens::Entity& entity : applied.entities) {
    tables_in_use().insert(relations.emplace_back(find_relation(entity.schema, entity.table)));
  }
  read_remote_tables(relations);
  std::map<Oid, std::shared_ptr<const lens::Table>> shapes;
  std::vector<const lens::Table*> tables;
  for (const Oid relation : relations) {
    check_interrupts();
    if (relation != InvalidOid && !shapes.contains(relation)) {
      shapes[relation] = shared_shape(relation);
    }
    tables.push_back(relation == InvalidOid ? nullptr : shapes[relation].get());
  }
  std::optional<lens::Lens> drifted = lens::with_drift(applied, tables);
  for (lens::EntityId id = 0; id < relations.size(); ++id) {
    const auto remote = tables[id] == nullptr ? nullptr : remote_table(relations[id]);
    if (remote) add_outgrown_columns(applied, id, *tables[id], *remote, drifted);
  }
  return drifted;
}

}  // namespace dst::pg
