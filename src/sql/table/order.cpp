#include "sql/table/order.h"

#include <algorithm>

#include "base/quote.h"
#include "base/strings.h"
#include "query/measures.h"
#include "sql/table/list.h"

namespace dst::sql {
namespace {

struct SortKey {
  std::size_t column = 0;
  bool descending = false;
};

std::vector<std::size_t> group_columns_at(const Result& result, std::size_t index) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < result.columns.size(); ++i) {
    if (result.columns[i].is_group() && result.columns[i].output.index == index)
      columns.push_back(i);
  }
  // Namesakes tie, so an entity's key does not sort beside its display.
  prefer(columns, [&](std::size_t i) { return !result.columns[i].is_key; });
  return columns;
}

void add_keys(const std::vector<std::size_t>& columns, bool descending,
              std::vector<SortKey>& keys) {
  for (const std::size_t column : columns) keys.push_back({column, descending});
}

bool sorts_every_group(const Result& result, const std::vector<SortKey>& keys) {
  for (std::size_t i = 0; i < result.columns.size(); ++i) {
    if (result.columns[i].is_group() && std::ranges::count(keys, i, &SortKey::column) == 0) {
      return false;
    }
  }
  return true;
}

bool has_own_order(const ResultColumn& column) {
  return column.is_group() && column.value.member != nullptr && !column.value.member->order.empty();
}

std::string place_in_own_order(const Operand& value) {
  std::vector<std::string> values;
  values.reserve(value.member->order.size());
  for (const std::string& one : value.member->order) values.push_back(quote_literal(one));
  return "array_position(ARRAY[" + join(values, ", ") + "], " + value.sql +
         "::text COLLATE \"default\")";
}

// `by_name` is for the SELECT's own ORDER BY, which can name an output column.
std::vector<std::string> sort_sql(const Result& result, const std::vector<SortKey>& keys,
                                  bool by_name) {
  std::vector<std::string> seen;
  std::vector<std::string> sql;
  for (const auto& [index, descending] : keys) {
    const ResultColumn& column = result.columns[index];
    if (std::ranges::count(seen, column.value.sql) > 0) continue;
    seen.push_back(column.value.sql);
    if (has_own_order(column)) {
      sql.push_back(place_in_own_order(column.value) + (descending ? " DESC NULLS LAST" : ""));
    }
    sql.push_back(by_name && column.shown ? quote_identifier(column.output.name)
                                          : column.value.sql);
    if (descending) sql.back() += column.never_null ? " DESC" : " DESC NULLS LAST";
  }
  return sql;
}

void keep_by_rank(Context& context, const Top& top, const std::vector<SortKey>& keys,
                  Result& result) {
  const std::string partition = result.window(top.within);
  const std::string rank = std::string(top.cut == Top::Cut::place ? "dense_rank" : "rank") +
                           "() OVER (" + partition + (partition.empty() ? "" : " ") + "ORDER BY " +
                           join(sort_sql(result, keys, false), ", ") + ")";
  std::vector<ResultColumn> extra{{.value = {rank}, .output = {"place"}}};
  if (top.cut == Top::Cut::percent) {
    extra.push_back({.value = {"count(*) OVER (" + partition + ")"}, .output = {"places"}});
  }
  const std::vector<std::string> names = result.nest_with(context, "ranked", extra);
  const std::string count = std::to_string(top.count);
  result.select.where.push_back(names.front() + (top.cut == Top::Cut::place ? " = " : " <= ") +
                                (top.cut == Top::Cut::percent
                                     ? "ceil(" + names.back() + " * " + count + " / 100.0)"
                                     : count));
}

// Time and whatever else has an order of its own come before the size of the figures.
bool sorts_by_itself(const Context& context, const Query& query, const ResultColumn& column) {
  const auto* field = query.keys[column.output.index].value.as<Field>();
  return has_own_order(column) ||
         (field != nullptr && (field->grain != Grain::none || !field->entity ||
                               (query.keys.size() == 1 && time_key(context.lens, query.keys))));
}

}  // namespace

std::vector<std::size_t> columns_of(const Query& query, const Result& result, const Value& value) {
  const auto key = std::ranges::find(query.keys, value, &Key::value);
  if (key != query.keys.end()) return group_columns_at(result, key - query.keys.begin());
  const std::vector<const Value*> values = query.rows ? unshown_values(query) : group_values(query);
  const std::size_t index =
      std::ranges::find_if(values, [&](const Value* other) { return *other == value; }) -
      values.begin();
  if (query.rows) return group_columns_at(result, query.keys.size() + index);
  return {std::ranges::count_if(result.columns, &ResultColumn::is_group) + index};
}

void keep_first(Context& context, const Query& query, Result& result) {
  const Top& top = query.top.value();
  result.settle_windows(context);
  std::vector<SortKey> keys;
  add_keys(columns_of(query, result, top.order.by), top.order.descending, keys);
  result.keep_not_null(result.columns[keys.front().column]);
  if (!top.within.empty() || top.cut != Top::Cut::rows)
    return keep_by_rank(context, top, keys, result);

  result.name_columns();
  result.select.order_by = sort_sql(result, keys, true);
  result.select.limit = "FETCH FIRST " + std::to_string(top.count) + " ROWS WITH TIES";
  // WITH TIES allows no second sort key, so the ties are put in order outside.
  result.nest(context, "ranked");
}

void sort_rows(const Context& context, const Query& query, Result& result) {
  if (query.keys.empty()) return;
  std::vector<SortKey> keys;
  const auto add_order = [&](const Order& order) {
    add_keys(columns_of(query, result, order.by), order.descending, keys);
  };
  if (query.top && query.order.empty()) {
    for (const std::size_t key : query.top->within) add_order({query.keys[key].value});
  }
  for (const Order& order : query.order) add_order(order);
  if (query.top) add_order(query.top->order);
  for (std::size_t i = 0; i < result.columns.size() && !query.rows; ++i) {
    if (result.columns[i].is_group() && sorts_by_itself(context, query, result.columns[i]))
      keys.push_back({i});
  }
  // A needless last key would keep the planner from sorting once, for both grouping and order.
  if (query.rows && !query.distinct) {
    add_keys(group_columns_at(result, query.keys.size() + unshown_values(query).size()), false,
             keys);
  } else if (!query.figures.empty() && !sorts_every_group(result, keys)) {
    add_order({query.figures.front(), true});
  }
  for (std::size_t i = 0; i < result.columns.size() && !result.keyed; ++i) {
    const Type type = result.columns[i].value.type;
    const bool can_sort =
        result.aggregated || (type != Type::json && type != Type::array && type != Type::other);
    if (result.columns[i].is_group() && can_sort) keys.push_back({i});
  }
  result.name_columns();
  result.select.order_by = sort_sql(result, keys, true);
}

}  // namespace dst::sql
