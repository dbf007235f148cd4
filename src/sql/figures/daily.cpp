#include "sql/figures/daily.h"

#include <utility>

#include "query/days.h"
#include "sql/figures/cells.h"
#include "sql/figures/levels.h"
#include "sql/figures/subtotals.h"
#include "sql/rows/values.h"

namespace dst::sql {
namespace {

Field day_of(const Measure& measure) {
  Field clock = clock_field(measure);
  clock.grain = Grain::day;
  return clock;
}

// This and the next two give the block's own groups, then a day, then figures.
Result daily_subtotals(Context& context, Block daily) {
  daily.indexes.push_back(daily.keys.size());
  daily.keys.push_back({{day_of(daily.first())}});
  std::optional<Result> subtotals = write_from_subtotals(context, daily);
  return subtotals ? std::move(*subtotals) : write_block(context, daily);
}

Result daily_newcomers(Context& context, Block daily) {
  const Measure& counted = daily.first();
  const Measure first_day{.entity = counted.entity,
                          .function = Function::minimum,
                          .value = Value{day_of(counted)},
                          .time = counted.time,
                          .filters = counted.filters};
  const std::string name = std::exchange(daily.figures.front().name, "first_day");
  daily.figures.front().measure = &first_day;
  Result result = write_block(context, daily, [&](Scope& scope, const Origin& origin) {
    Origin own = origin;
    if (counted.time) own.time = Field{counted.entity, counted.time};
    return std::vector<ResultColumn>{{{value_of(scope, own, counted)}, {"value"}}};
  });
  result.nest(context, "first_days");
  ResultColumn day = result.take_figures().front();
  day.output.role = Output::Role::group;
  const std::string value = std::exchange(result.columns.back(), day).value.sql;
  result.group_rows();
  result.columns.push_back({{"count(" + value + ")"}, {name, Output::Role::measure}});
  return result;
}

// Each figure is followed by the change in how many subtotals it has, and all by that of any.
Result daily_changes(Context& context, const Block& daily) {
  Result result = write_block(context, daily, [&](Scope& scope, const Origin& origin) {
    const Operand end = end_of_row(scope, origin, daily.first(), daily.tests);
    return std::vector<ResultColumn>{{field_value(scope, origin, day_of(daily.first())), {"began"}},
                                     {bucket_value(context.lens, end, Grain::day), {"ended"}}};
  });
  result.nest_qualified(context, "stays");
  const std::vector<ResultColumn> subtotals = result.take_figures();
  const std::string ended = result.columns.back().value.sql;
  result.columns.pop_back();
  std::string& day = result.columns.back().value.sql;
  result.select.from.emplace_back("CROSS JOIN (VALUES (1), (-1)) AS change (sign)");
  result.select.where = {"(" + ended + " > " + day + " OR " + ended +
                         " IS NULL AND change.sign = 1)"};
  day = "(CASE change.sign WHEN 1 THEN " + day + " ELSE " + ended + " END)";
  result.group_rows();
  const auto add = [&](const std::string& sql, const std::string& name) {
    result.columns.push_back({{sql}, {name, Output::Role::measure}});
  };
  for (const ResultColumn& subtotal : subtotals) {
    // Floating point would not take away exactly what it added.
    add("sum(change.sign * " + subtotal.value.sql + "::numeric)", subtotal.output.name);
    add("sum(change.sign) FILTER (WHERE " + subtotal.value.sql + " IS NOT NULL)",
        subtotal.output.name + "_stays");
  }
  add("sum(change.sign)", "stays");
  return result;
}

}  // namespace

DailyForm daily_form(const Measure& measure) {
  if (can_be_recombined(measure)) return DailyForm::subtotals;
  if (measure.distinct_on != nullptr) return DailyForm::none;
  if (is_held(measure)) {
    const bool adds = measure.function == Function::count ||
                      (measure.function == Function::sum && measure.value_type != Type::interval);
    return adds ? DailyForm::changes : DailyForm::none;
  }
  const bool has_one_start =
      measure.moves.size() == 1 && (measure.moves[0].kind == Move::Kind::running ||
                                    measure.moves[0].kind == Move::Kind::all_time);
  return has_one_start && measure.function == Function::count_distinct ? DailyForm::first_days
                                                                       : DailyForm::none;
}

std::optional<Result> write_from_days(Context& context, const Block& block) {
  const DailyForm form = block.cells ? daily_form(block.first()) : DailyForm::none;
  if (form == DailyForm::none) return std::nullopt;
  Block daily = block;
  daily.cells.reset();
  Result result = form == DailyForm::subtotals    ? daily_subtotals(context, daily)
                  : form == DailyForm::first_days ? daily_newcomers(context, daily)
                                                  : daily_changes(context, daily);
  // The planner expects a day for each time. Only with an order to keep does it share the work out,
  // and it may then do all of it again for each cell.
  if (context.entity(block.origin.entity).magnitude > 0) {
    result.select.order_by = result.select.group_by;
    result.select.runs_once = true;
  }
  result.nest_qualified(context, context.entity(block.origin.entity).name + "_by_day");

  const std::vector<ResultColumn> figures = result.take_figures();
  const Cells& cells = *block.cells;
  result.select.from.push_back("JOIN " + cells.query + " ON " +
                               day_in_cell(result.columns.back().value.sql, cells, cells.query));
  result.columns.pop_back();
  for (const ResultColumn& column : cells.columns) {
    result.columns.emplace_back(column).value.sql.insert(0, cells.query + ".");
  }
  result.sort_groups();
  tell_names_apart(context, block.keys, result.columns);
  result.group_rows();
  const bool is_one_row = result.select.group_by.empty();
  const std::size_t stride = form == DailyForm::changes ? 2 : 1;
  for (std::size_t i = 0; i < block.figures.size(); ++i) {
    const Measure& measure = *block.figures[i].measure;
    std::string& sql = result.columns.emplace_back(figures[i * stride]).value.sql;
    sql = recombined_sql(measure, sql);
    if (form == DailyForm::changes && !measure.counts()) {
      sql = "(CASE WHEN sum(" + figures[i * stride + 1].value.sql + ") > 0 THEN " + sql + " END)";
    }
    if (measure.counts() && is_one_row) sql = "coalesce(" + sql + ", 0)";
  }
  if (form == DailyForm::changes && !is_one_row) {
    result.select.having.push_back("sum(" + figures.back().value.sql + ") > 0");
  }
  return result;
}

}  // namespace dst::sql
