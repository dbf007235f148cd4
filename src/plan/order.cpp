#include "plan/order.h"

#include <algorithm>

#include "base/quote.h"
#include "base/strings.h"
#include "plan/fields.h"

namespace dst::plan {
namespace {

using Role = Output::Role;

struct SortKey {
  std::size_t column = 0;
  bool descending = false;
};

bool is_named_by(const ResultColumn& column, const Order& order) {
  const Role role = column.output.role;
  if (order.on == Order::On::difference)
    return role == Role::difference && column.output.index == 0;
  if (order.on == Order::On::derived) {
    const bool is_derived =
        role == Role::share || role == Role::growth || role == Role::running_total;
    return is_derived && column.output.index == 0;
  }
  const Role wanted = order.on == Order::On::group ? Role::group : Role::measure;
  return role == wanted && column.output.index == order.index;
}

// A group that shows a display is ordered by it. The key after a list's columns shows nothing.
void add_keys(const Result& result, const Order& order, std::vector<SortKey>& keys) {
  const auto is_shown = [&](const ResultColumn& column) {
    return column.shown && is_named_by(column, order);
  };
  const bool any_shown = std::ranges::any_of(result.columns, is_shown);
  for (std::size_t i = 0; i < result.columns.size(); ++i) {
    const ResultColumn& column = result.columns[i];
    if (is_named_by(column, order) && column.shown == any_shown)
      keys.push_back({i, order.descending});
  }
}

Order main_order(const Plan& plan) {
  if (!plan.measures.empty() || plan.rollup) return {Order::On::measure, 0, true};
  return {Order::On::group, plan.distinct ? 0 : plan.groups.size()};
}

bool sorts_every_group(const Result& result, const std::vector<SortKey>& keys) {
  for (std::size_t i = 0; i < result.columns.size(); ++i) {
    if (result.columns[i].is_group() && std::ranges::count(keys, i, &SortKey::column) == 0)
      return false;
  }
  return true;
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
    sql.push_back(by_name && column.shown ? quote_identifier(column.output.name)
                                          : column.value.sql);
    if (descending) sql.back() += column.never_null ? " DESC" : " DESC NULLS LAST";
  }
  return sql;
}

void keep_by_rank(Context& context, const Limit& limit, const std::vector<SortKey>& keys,
                  Result& result) {
  std::vector<std::string> partition;
  for (const std::size_t group : limit.within) {
    for (const ResultColumn& column : result.columns) {
      if (column.is_key_of(group)) partition.push_back(column.value.sql);
    }
  }
  const std::string rank =
      std::string(limit.only_last ? "dense_rank" : "rank") + "() OVER (" +
      (partition.empty() ? "" : "PARTITION BY " + join(partition, ", ") + " ") + "ORDER BY " +
      join(sort_sql(result, keys, false), ", ") + ")";
  const std::string place =
      result.nest_with(context, "ranked", {{.value = {rank}, .output = {"place"}}}).front();
  result.select.where.push_back(place + (limit.only_last ? " = " : " <= ") +
                                std::to_string(limit.count));
}

}  // namespace

void keep_first(Context& context, const Plan& plan, Result& result) {
  result.settle_windows(context);
  std::vector<SortKey> keys;
  add_keys(result, plan.order.empty() ? main_order(plan) : plan.order.front(), keys);
  if (keys.empty()) add_keys(result, {Order::On::group, 0}, keys);
  result.keep_not_null(result.columns[keys.front().column]);
  if (!plan.limit->within.empty() || plan.limit->only_last) {
    return keep_by_rank(context, *plan.limit, keys, result);
  }

  result.name_columns();
  result.select.order_by = sort_sql(result, keys, true);
  result.select.limit = "FETCH FIRST " + std::to_string(plan.limit->count) + " ROWS WITH TIES";
  // WITH TIES allows no second sort key, so the ties are put in order outside.
  result.nest(context, "ranked");
}

void sort_rows(const Context& context, const Plan& plan, Result& result) {
  if (std::ranges::none_of(result.columns, &ResultColumn::is_group)) return;
  std::vector<SortKey> keys;
  if (plan.limit) {
    for (const std::size_t group : plan.limit->within)
      add_keys(result, {Order::On::group, group}, keys);
  }
  for (const Order& order : plan.order) add_keys(result, order, keys);
  if (!plan.measures.empty() && !plan.limit) {
    for (std::size_t i = 0; i < plan.groups.size(); ++i) {
      const bool is_time = plan.groups[i].bucket != Bucket::none ||
                           (plan.groups.size() == 1 && time_group(context.lens, plan.groups));
      if (is_time || !plan.groups[i].entity) add_keys(result, {Order::On::group, i}, keys);
    }
  }
  // A needless last key would keep the planner from sorting once, for both grouping and order.
  if (!result.aggregated || !sorts_every_group(result, keys))
    add_keys(result, main_order(plan), keys);
  for (std::size_t i = 0; i < result.columns.size() && !result.keyed; ++i) {
    const Type type = result.columns[i].value.type;
    const bool can_sort =
        result.aggregated || (type != Type::json && type != Type::array && type != Type::other);
    if (result.columns[i].is_group() && can_sort) keys.push_back({i});
  }
  result.name_columns();
  result.select.order_by = sort_sql(result, keys, true);
}

}  // namespace dst::plan
