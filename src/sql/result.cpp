#include "sql/result.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "base/quote.h"
#include "base/strings.h"

namespace dst::sql {

// Arrays are equal where both hold a NULL, and unlike IS NOT DISTINCT FROM they can be hashed.
std::string same_group(const ResultColumn& left, const ResultColumn& right) {
  if (left.never_null || right.never_null) return left.value.sql + " = " + right.value.sql;
  // A key that reads each measure's own time may be whole days in one pass and not in another.
  const bool differ = left.value.type != right.value.type && is_numeric(left.value.type);
  const std::string cast = differ ? "::numeric[]" : "";
  return "ARRAY[" + left.value.sql + "]" + cast + " = ARRAY[" + right.value.sql + "]" + cast;
}

std::string Result::nest(Context& context, const std::string& name) {
  name_columns();
  for (ResultColumn& column : columns) {
    select.items.push_back(named(column.value.sql, column.output.name));
    column.value.sql = quote_identifier(column.output.name);
  }
  select = {.from = {context.define(name, select)}};
  aggregated = false;
  windowed = false;
  return select.from.front();
}

std::string Result::nest_qualified(Context& context, const std::string& name) {
  std::string query = nest(context, name);
  for (ResultColumn& column : columns) column.value.sql = query + "." + column.value.sql;
  return query;
}

std::vector<std::string> Result::nest_with(Context& context, const std::string& name,
                                           const std::vector<ResultColumn>& extra) {
  const std::size_t own = columns.size();
  for (const ResultColumn& column : extra) columns.emplace_back(column).shown = false;
  nest(context, name);
  std::vector<std::string> names;
  for (std::size_t i = own; i < columns.size(); ++i) names.push_back(columns[i].value.sql);
  columns.resize(own);
  return names;
}

void Result::settle_windows(Context& context) {
  if (windowed) nest(context, "figures");
}

void Result::keep(const ResultColumn& column, const std::string& condition) {
  add_once(aggregated && !column.is_group() ? select.having : select.where, condition);
}

void Result::keep_not_null(ResultColumn& column) {
  if (!column.never_null) keep(column, column.value.sql + " IS NOT NULL");
  column.never_null = true;
}

std::string Result::window(const std::vector<std::size_t>& within,
                           const std::vector<std::size_t>& along) const {
  std::vector<std::string> clauses;
  for (const auto& [words, keys] : {std::pair("PARTITION BY ", &within), {"ORDER BY ", &along}}) {
    std::vector<std::string> parts;
    for (const std::size_t key : *keys) {
      for (const ResultColumn& column : columns) {
        if (column.is_key_of(key)) parts.push_back(column.value.sql);
      }
    }
    if (!parts.empty()) clauses.push_back(words + join(parts, ", "));
  }
  return join(clauses, " ");
}

std::vector<ResultColumn> Result::take_figures() {
  std::vector<ResultColumn> figures;
  std::ranges::remove_copy_if(columns, std::back_inserter(figures), &ResultColumn::is_group);
  std::erase_if(columns, [](const ResultColumn& column) { return !column.is_group(); });
  return figures;
}

void Result::sort_groups() {
  std::ranges::stable_sort(columns, {}, [](const ResultColumn& column) {
    return std::pair(!column.is_group(), column.is_group() ? column.output.index : 0);
  });
}

void Result::group_rows() {
  aggregated = true;
  for (const ResultColumn& column : columns) {
    if (column.is_group()) add_once(select.group_by, column.value.sql);
  }
}

void Result::name_columns() {
  std::set<std::string> taken;
  for (const bool shown : {true, false}) {
    for (ResultColumn& column : columns) {
      if (column.shown != shown) continue;
      column.output.name = unused_name(column.output.name, taken);
      taken.insert(column.output.name);
    }
  }
}

Select Result::shown_select() {
  name_columns();
  Select finished = select;
  for (const ResultColumn& column : columns) {
    if (column.shown) finished.items.push_back(named(column.value.sql, column.output.name));
  }
  return finished;
}

}  // namespace dst::sql
