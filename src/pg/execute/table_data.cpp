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
#include "pg/execute/remote_catalog.h"
#include "pg/execute/remote_rows.h"
#include "pg/execute/table_shape.h"
#include "pg/placement/foreign.h"

extern "C" {
#include <catalog/pg_class.h>
#include <catalog/pg_inherits.h>
}

namespace dst::pg {
namespace {

constexpr std::size_t sampled_rows = 1000;
constexpr std::size_t sampled_cells = 50'000;
constexpr std::size_t sampled_characters = 300;
constexpr std::size_t referring_rows = 10'000;
constexpr std::size_t scanned_rows = 1'000'000;

std::string table_sql(const lens::Table& table) {
  return quote_identifier(table.schema) + "." + quote_identifier(table.name);
}

// Reads one table or two. Those of one postgres_fdw server are read there, where TABLESAMPLE works.
class Reader {
 public:
  explicit Reader(const lens::Table& table) : Reader(table, table) {}

  Reader(const lens::Table& table, const lens::Table& other)
      : table_(table), relation_(find_relation(table.schema, table.name)) {
    const Oid server = server_that_reads(relation_);
    is_remote_ = server != InvalidOid &&
                 server == server_that_reads(find_relation(other.schema, other.name));
  }

  // `sql` gives `width` columns, of text or integers.
  [[nodiscard]] std::optional<Rows> rows(const std::string& sql, std::size_t width,
                                         std::size_t max_rows) const {
    // Nothing that a user has made can stand in for a function or an operator.
    static const lens::Lens setting{.search_path = "pg_catalog, pg_temp"};
    std::variant<Rows, Failure> result =
        is_remote_ && width > 0 ? select_remotely(relation_, sql, static_cast<int>(width), max_rows)
                                : run_select(setting, sql, max_rows);
    Rows* found = std::get_if<Rows>(&result);
    return found == nullptr ? std::nullopt : std::optional(std::move(*found));
  }

  [[nodiscard]] bool holds(const std::string& select) const {
    const std::optional<Rows> result = rows("SELECT (" + select + ")::text", 1, 1);
    return result && result->rows.at(0).at(0) == "true";
  }

  // About so many rows of the first table. They come from all over a large one, whose first pages
  // are its oldest.
  [[nodiscard]] std::string some_rows(std::size_t count) const {
    const double percent = 100 * static_cast<double>(count) / std::max(table_.estimated_rows, 1.0);
    if (percent >= 10 || !has_pages()) return table_sql(table_);
    return table_sql(table_) + " TABLESAMPLE SYSTEM (" + std::to_string(std::max(percent, 1e-6)) +
           ") REPEATABLE (0)";
  }

 private:
  // InvalidOid unless SQL means the same there, and no local grant on a column would be skipped.
  static Oid server_that_reads(Oid relation) {
    const std::optional<RemoteName> name = remote_name(relation);
    const bool may_go =
        name && !name->is_renamed && server([&] {
          return !has_subclass(relation) &&
                 pg_class_aclcheck(relation, GetUserId(), ACL_SELECT) == ACLCHECK_OK;
        });
    return may_go ? name->server : InvalidOid;
  }

  [[nodiscard]] bool has_pages() const {
    if (const auto remote = is_remote_ ? remote_table(relation_) : nullptr)
      return remote->is_stored;
    const char kind = server([&] { return get_rel_relkind(relation_); });
    return kind != RELKIND_VIEW && kind != RELKIND_FOREIGN_TABLE;
  }

  const lens::Table& table_;
  Oid relation_;
  bool is_remote_ = false;
};

std::string first_rows(const std::string& items, const std::string& source, std::size_t rows) {
  return "(SELECT " + items + " FROM " + source + " LIMIT " + std::to_string(rows) + ")";
}

std::string list_sql(std::vector<std::string> columns) {
  for (std::string& column : columns) column = quote_identifier(column);
  return join(columns, ", ");
}

}  // namespace

std::optional<Rows> TableData::sample(const lens::Table& table) {
  std::vector<std::string> names;
  std::vector<std::string> items;
  for (const lens::TableColumn& one : table.columns) {
    // Any other type may be huge as text, or have a cast of somebody's own.
    if (one.is_forbidden || (one.type == Type::other && one.sql_type != "uuid")) continue;
    const std::string column = quote_identifier(names.emplace_back(one.name));
    items.push_back("substr(" + column + "::text, 1, " + std::to_string(sampled_characters) +
                    ") AS " + column);
  }
  const std::size_t most =
      std::min(sampled_rows, sampled_cells / std::max<std::size_t>(items.size(), 1));
  const Reader reader(table);
  const auto read_from = [&](const std::string& source) {
    std::optional<Rows> rows =
        reader.rows(first_rows(join(items, ", "), source, most + 1), items.size(), most);
    for (std::size_t i = 0; rows && i < names.size(); ++i) rows->columns[i].name = names[i];
    return rows;
  };
  if (const std::string spread = reader.some_rows(most); spread != table_sql(table)) {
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
  const Reader reader(from, to);
  const std::optional<Rows> result = reader.rows(
      "WITH own AS MATERIALIZED (SELECT DISTINCT " + own + " FROM " +
          first_rows(own, reader.some_rows(referring_rows), referring_rows) + " AS sample WHERE " +
          join(filled, " AND ") + " LIMIT " + std::to_string(sampled_rows) +
          ")\nSELECT (SELECT count(*) FROM own), count(*), CASE WHEN count(*) < (SELECT count(*) "
          "FROM own) THEN " +
          is_partial + " END::text FROM own WHERE (" + own + ") IN " + target,
      3, 1);
  if (!result) return std::nullopt;
  const std::vector<Cell>& row = result->rows.at(0);
  return lens::Overlap{std::stoul(*row[0]), std::stoul(*row[1]), row[2] == "true"};
}

bool TableData::is_unique(const lens::Table& table, const std::vector<std::string>& columns) {
  const std::string key = list_sql(columns);
  return Reader(table).holds(
      "SELECT NOT EXISTS (SELECT FROM " + first_rows(key, table_sql(table), scanned_rows) +
      " AS sample GROUP BY " + key + " HAVING count(*) > 1 OR num_nulls(" + key + ") > 0)");
}

bool TableData::is_constant(const lens::Table& table, const std::string& column) {
  return Reader(table).holds(
      "SELECT count(*) < " + std::to_string(scanned_rows) +
      " AND min(value) IS NOT DISTINCT FROM max(value) FROM " +
      first_rows(quote_identifier(column) + "::text", table_sql(table), scanned_rows) +
      " AS sample (value)");
}

}  // namespace dst::pg
