#include "pg/execute/table_data.h"

#include <algorithm>
#include <variant>
#include <vector>

#include "base/quote.h"
#include "base/strings.h"
#include "lens/names.h"
#include "pg/edge/boundary.h"
#include "pg/edge/postgres.h"
#include "pg/execute/guarded.h"
#include "pg/execute/table_shape.h"

extern "C" {
#include <catalog/pg_class.h>
}

namespace dst::pg {
namespace {

constexpr std::size_t sampled_rows = 1000;
constexpr std::size_t sampled_cells = 50'000;
constexpr std::size_t sampled_characters = 300;
constexpr std::size_t referring_rows = 10'000;
constexpr std::size_t scanned_rows = 1'000'000;

// Nothing that a user has made can stand in for a function or an operator.
std::optional<Rows> read_rows(const std::string& sql, std::size_t max_rows) {
  static const lens::Lens setting{.search_path = "pg_catalog, pg_temp"};
  std::variant<Rows, Failure> result = run_select(setting, sql, max_rows);
  Rows* rows = std::get_if<Rows>(&result);
  return rows == nullptr ? std::nullopt : std::optional(std::move(*rows));
}

bool holds(const std::string& sql) {
  const std::optional<Rows> result = read_rows(sql, 1);
  return result && result->rows.at(0).at(0) == "true";
}

std::string table_sql(const lens::Table& table) {
  return quote_identifier(table.schema) + "." + quote_identifier(table.name);
}

// About `rows` of them. They come from all over a large table, whose first pages are its oldest.
std::string some_rows(const lens::Table& table, std::size_t rows) {
  const double percent = 100 * static_cast<double>(rows) / std::max(table.estimated_rows, 1.0);
  const Oid relation = find_relation(table.schema, table.name);
  const char kind = server([&] { return get_rel_relkind(relation); });
  const bool is_spread = percent < 10 && kind != RELKIND_VIEW && kind != RELKIND_FOREIGN_TABLE;
  return table_sql(table) + (is_spread
                                 ? " TABLESAMPLE SYSTEM (" +
                                       std::to_string(std::max(percent, 1e-6)) + ") REPEATABLE (0)"
                                 : "");
}

std::string first_rows(const std::string& items, const std::string& source, std::size_t rows) {
  return "(SELECT " + items + " FROM " + source + " LIMIT " + std::to_string(rows) + ")";
}

std::string list_sql(std::vector<std::string> columns) {
  for (std::string& column : columns) column = quote_identifier(column);
  return join(columns, ", ");
}

}  // namespace

std::optional<Rows> TableData::sample(const lens::Table& table) {
  std::vector<std::string> items;
  for (const lens::TableColumn& one : table.columns) {
    // Any other type may be huge as text, or have a cast of somebody's own.
    if (one.is_forbidden || (one.type == Type::other && one.sql_type != "uuid")) continue;
    const std::string column = quote_identifier(one.name);
    items.push_back("substr(" + column + "::text, 1, " + std::to_string(sampled_characters) +
                    ") AS " + column);
  }
  const std::size_t most =
      std::min(sampled_rows, sampled_cells / std::max<std::size_t>(items.size(), 1));
  const auto read_from = [&](const std::string& source) {
    return read_rows(first_rows(join(items, ", "), source, most + 1), most);
  };
  if (const std::string spread = some_rows(table, most); spread != table_sql(table)) {
    std::optional<Rows> rows = read_from(spread);
    if (rows) rows->truncated = true;
    // The planner's count may be out of date, or the rows be on few pages.
    if (!rows || rows->rows.size() > most / 4) return rows;
  }
  return read_from(table_sql(table));
}

std::optional<lens::Overlap> TableData::overlap(const lens::Table& from,
                                                const lens::ForeignKey& key,
                                                const lens::Table& to) {
  const std::string own = list_sql(key.columns);
  std::vector<std::string> filled;
  for (const std::string& column : key.columns)
    filled.push_back(quote_identifier(column) + "::text <> ''");
  // An index finds a value in a table of any size.
  const std::optional<std::size_t> first = lens::find_named(to.columns, key.target_columns.front());
  const bool is_indexed = first && to.columns[*first].indexed;
  const std::string theirs = list_sql(key.target_columns);
  const std::string target = is_indexed ? "(SELECT " + theirs + " FROM " + table_sql(to) + ")"
                                        : first_rows(theirs, table_sql(to), scanned_rows);
  const std::string is_partial = is_indexed ? "false"
                                            : "EXISTS (SELECT FROM " + table_sql(to) + " OFFSET " +
                                                  std::to_string(scanned_rows) + ")";
  const std::optional<Rows> result = read_rows(
      "WITH own AS MATERIALIZED (SELECT DISTINCT " + own + " FROM " +
          first_rows(own, some_rows(from, referring_rows), referring_rows) + " AS sample WHERE " +
          join(filled, " AND ") + " LIMIT " + std::to_string(sampled_rows) +
          ")\nSELECT (SELECT count(*) FROM own), count(*), CASE WHEN count(*) < (SELECT count(*) "
          "FROM own) THEN " +
          is_partial + " END FROM own WHERE (" + own + ") IN " + target,
      1);
  if (!result) return std::nullopt;
  const std::vector<Cell>& row = result->rows.at(0);
  return lens::Overlap{std::stoul(*row[0]), std::stoul(*row[1]), row[2] == "true"};
}

bool TableData::is_unique(const lens::Table& table, const std::vector<std::string>& columns) {
  const std::string key = list_sql(columns);
  return holds("SELECT NOT EXISTS (SELECT FROM " + first_rows(key, table_sql(table), scanned_rows) +
               " AS sample GROUP BY " + key + " HAVING count(*) > 1 OR num_nulls(" + key +
               ") > 0)");
}

bool TableData::is_constant(const lens::Table& table, const std::string& column) {
  return holds("SELECT count(*) < " + std::to_string(scanned_rows) +
               " AND min(value) IS NOT DISTINCT FROM max(value) FROM " +
               first_rows(quote_identifier(column) + "::text", table_sql(table), scanned_rows) +
               " AS sample (value)");
}

}  // namespace dst::pg
