#include "plan/result.h"

#include <set>

#include "base/quote.h"

namespace dst::plan {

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

}  // namespace dst::plan
