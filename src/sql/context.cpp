#include "sql/context.h"

#include <algorithm>
#include <set>

#include "base/quote.h"
#include "base/strings.h"

namespace dst::sql {
namespace {

constexpr std::size_t max_tables_in_all = 1000;
constexpr std::size_t max_definitions = 200;
constexpr std::size_t max_definition_bytes = 4'000'000;

}  // namespace

Path Context::path(EntityId from, EntityId to, const std::vector<EntityId>& via) {
  if (from == to && via.empty()) return {};
  std::vector<EntityId> stops = via;
  stops.insert(stops.end(), {from, to});
  const auto known = std::ranges::find(paths_, stops, &KnownPath::stops);
  if (known != paths_.end()) return known->path;

  paths_.push_back({std::move(stops), one_path(lens, from, to, via)});
  return paths_.back().path;
}

void Context::count_table() {
  if (++tables_ > max_tables_in_all) cannot_express("its SQL would be too long; ask it in pieces");
}

std::string Context::define(const std::string& wish, const Select& select) {
  std::string sql = select.text("\n  ");
  const auto equal = std::ranges::find(definitions_, sql, &Definition::sql);
  if (equal != definitions_.end()) return quote_identifier(equal->name);

  bytes_ += sql.size();
  if (definitions_.size() == max_definitions || bytes_ > max_definition_bytes) {
    cannot_express("its SQL would be too long; ask it in pieces");
  }

  // The name must hide neither an alias nor a table that a lens's subquery reads.
  std::set<std::string> taken;
  for (const Definition& definition : definitions_) taken.insert(definition.name);
  for (const lens::Entity& other : lens.entities) {
    if (other.name.starts_with(wish)) taken.insert(other.name);
    if (other.table.starts_with(wish)) taken.insert(other.table);
  }
  definitions_.push_back({unused_name(wish, taken), std::move(sql), select.runs_once});
  return quote_identifier(definitions_.back().name);
}

std::string Context::text(const Select& main) const {
  std::vector<std::string> queries;
  for (const Definition& definition : definitions_) {
    queries.push_back(quote_identifier(definition.name) +
                      (definition.runs_once ? " AS MATERIALIZED" : " AS") + " (\n  " +
                      definition.sql + "\n)");
  }
  return (queries.empty() ? "" : "WITH " + join(queries, ", ") + "\n") + main.text("\n");
}

}  // namespace dst::sql
