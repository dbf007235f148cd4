#include "sql/figures/conversions.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/strings.h"
#include "query/days.h"
#include "sql/rows/values.h"

namespace dst::sql {
namespace {

ResultColumn inner_column(Operand value, const std::string& name) {
  return {std::move(value), {name, Output::Role::measure}};
}

// The block's groups, then its time and the members that must match, then any `value`.
Result write_events(Context& context, const Block& block, Grain grain,
                    const std::vector<lens::MemberId>& matched, bool with_value) {
  Scope scope(context, block.origin);
  Origin origin = block.origin;
  origin.node = &scope.root();
  Result events{.columns = key_columns(scope, origin, block.keys, block.indexes)};
  tell_names_apart(context, block.keys, events.columns);
  const Operand time = bucket_value(context.lens, field_value(scope, origin, {}), grain);
  events.columns.push_back(inner_column({local_time(context.lens, time)}, "event_time"));
  for (const lens::MemberId id : matched) {
    events.columns.push_back(inner_column(field_value(scope, origin, {origin.entity, id}), "same"));
  }
  if (with_value) {
    const std::string value = value_of(scope, origin, block.first());
    events.columns.push_back(inner_column({value.empty() ? "1" : value}, "value"));
    events.columns.push_back(inner_column({"row_number() OVER ()"}, "event"));
  }
  events.select = scope.select(block_conditions(scope, block));
  return events;
}

}  // namespace

Result write_conversions(Context& context, const Block& block) {
  const lens::Lens& lens = context.lens;
  const Measure& measure = block.first();
  const lens::Metric& metric = *measure.conversion;
  const Value of{metric.operands.front()};
  Measures converted(lens);
  converted.add(of);
  const Measure& counted = converted.all().front();
  Block later{
      .origin = {counted.entity}, .tests = stated_tests(lens, counted), .figures = {{&counted}}};
  if (counted.time) later.origin.time = Field{counted.entity, counted.time};

  const Grain grain = std::max(lens.member(clock_of(lens, measure)).grain,
                               lens.member(clock_of(lens, counted)).grain);
  std::vector<lens::MemberId> ours;
  std::vector<lens::MemberId> theirs;
  for (const lens::Match& match : metric.same) {
    ours.push_back(match.base);
    theirs.push_back(match.converted);
  }
  Result result = write_events(context, block, grain, ours, false);
  result.nest_qualified(context, "base_events");
  const std::vector<ResultColumn> base = result.take_figures();
  Result events = write_events(context, later, grain, theirs, true);

  const std::string source = events.nest_qualified(context, "conversion_events");

  const std::string& began = base.front().value.sql;
  const std::string& ended = events.columns.front().value.sql;
  std::vector<std::string> follows{began + " <= " + ended};
  if (metric.stride)
    follows.push_back(began + " > " + ended + " - " + interval_sql(*metric.stride));
  for (std::size_t i = 1; i < base.size(); ++i) {
    follows.push_back(base[i].value.sql + " = " + events.columns[i].value.sql);
  }
  result.select.from.push_back("JOIN " + source + " ON " + all_of(follows));

  // The groups settle a tie, so that each ask gives the same.
  std::vector<std::string> order{began + " DESC"};
  for (const ResultColumn& group : result.columns) order.push_back(group.value.sql);
  const std::string place = "row_number() OVER (PARTITION BY " + events.columns.back().value.sql +
                            " ORDER BY " + join(order, ", ") + ")";
  const std::vector<std::string> names = result.nest_with(
      context, "conversions", {events.columns[base.size()], inner_column({place}, "place")});
  result.select.where = {names.back() + " = 1"};
  result.group_rows();
  result.columns.push_back({{call_sql(lens, measure, {names.front()})},
                            {block.figures.front().name, Output::Role::measure}});
  return result;
}

}  // namespace dst::sql
