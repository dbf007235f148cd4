#include "sql/remote.h"

#include "base/quote.h"
#include "base/strings.h"

namespace dst::sql {
namespace {

constexpr std::size_t most_gathered_bytes = std::size_t{8} * 1024 * 1024;

// `pattern` once for each column, with its number in place of each #.
std::string for_each_column(const RemoteSelect& select, std::string_view pattern) {
  std::vector<std::string> items(select.columns);
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (const char c : pattern) items[i] += c == '#' ? std::to_string(i + 1) : std::string(1, c);
  }
  return join(items, ", ");
}

// The remote parser rejects this unless the column's type converts to the other with no loss.
// Nothing reads it, so it is never worked out.
std::string type_check_sql(const StandIn::Column& column) {
  return "ARRAY[coalesce(NULL::" + column.type + ", " + quote_identifier(column.remote_name) +
         ")] = NULL::" + column.type + "[]";
}

std::string stand_in_sql(const StandIn& table) {
  std::vector<std::string> columns;
  std::vector<std::string> checks;
  for (const StandIn::Column& column : table.columns) {
    checks.push_back(type_check_sql(column));
    columns.push_back(quote_identifier(column.remote_name) + "::" + column.type + " AS " +
                      quote_identifier(column.name));
  }
  if (!checks.empty()) columns.push_back(join(checks, " AND ") + " AS \"dst types\"");
  return " AS NOT MATERIALIZED (SELECT " + join(columns, ", ") + " FROM " +
         quote_identifier(table.schema) + "." + quote_identifier(table.table) + ")";
}

std::string settings_expression(const RemoteSettings& settings) {
  std::vector<std::string> calls;
  calls.reserve(settings.size());
  for (const auto& [name, value] : settings) {
    calls.push_back("set_config(" + quote_literal(name) + ", " + quote_literal(value) + ", true)");
  }
  return "left(concat(" + join(calls, ", ") + "), 0)";
}

}  // namespace

std::string stand_in_name(std::size_t place) { return "dst " + std::to_string(place + 1); }

std::string settings_sql(const RemoteSettings& settings) {
  return "SELECT " + settings_expression(settings);
}

std::string streamed_sql(const RemoteSelect& select, std::optional<std::size_t> most_rows) {
  std::vector<std::string> tables;
  tables.reserve(select.tables.size());
  for (const StandIn& table : select.tables) {
    tables.push_back(quote_identifier(stand_in_name(tables.size())) + stand_in_sql(table));
  }
  return "WITH " + join(tables, ",\n") + "\nSELECT * FROM (" + select.sql + ") AS answer (" +
         for_each_column(select, "c#") + ")" +
         (most_rows ? " LIMIT " + std::to_string(*most_rows) : " OFFSET 0");
}

// A row travels as the text of an array, and all of them in base64, which XML leaves alone.
std::string gathered_sql(const RemoteSelect& select, std::optional<std::size_t> most_rows,
                         const RemoteSettings& settings) {
  const std::string lines =
      "SELECT ARRAY[" + for_each_column(select, "CASE num_nulls(c#) WHEN 0 THEN concat(c#) END") +
      "]::text AS line FROM (" + streamed_sql(select, most_rows) + ") AS answer OFFSET 0";
  // Asking for too long a text is the one way to raise that error from plain SQL.
  const std::string bounded =
      "SELECT repeat(line, CASE WHEN sum(octet_length(line)) OVER (ROWS UNBOUNDED PRECEDING) > " +
      std::to_string(most_gathered_bytes) + " THEN 2147483647 ELSE 1 END) AS line FROM (" + lines +
      ") AS lines";
  const std::string packed =
      "SELECT encode(convert_to(coalesce(array_agg(line), '{}')::text, getdatabaseencoding()), "
      "'base64') AS packed FROM (" +
      bounded + ") AS lines";
  const std::string xml = "query_to_xml(" + settings_expression(settings) + " || " +
                          quote_literal(packed) + ", false, true, '')::text";
  return "SELECT " + for_each_column(select, "cells[#]") +
         " FROM (SELECT line::text[] AS cells FROM unnest(convert_from(decode(split_part("
         "split_part(" +
         xml +
         ", '<packed>', 2), '<', 1), 'base64'), getdatabaseencoding())::text[]) AS line OFFSET 0)"
         " AS lines";
}

}  // namespace dst::sql
