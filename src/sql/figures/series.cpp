#include "sql/figures/series.h"

#include "base/strings.h"
#include "query/walk.h"
#include "sql/rows/conditions.h"
#include "sql/rows/values.h"

namespace dst::sql {
namespace {

// With a join in the population, min() and max() would not use the index.
Select ends_of(Context& context, lens::MemberRef member) {
  Scope scope(context, member.entity);
  Operand time =
      field_value(scope, {member.entity, {}, &scope.root()}, {member.entity, member.member});
  const std::string stored = time.sql;
  Select rows = scope.select({"isfinite(" + stored + ")"});
  Select ends = context.lens.member(member).indexed ? Select{} : rows;
  rows.items = {stored};
  rows.limit = "LIMIT 1";
  for (const bool is_last : {false, true}) {
    rows.order_by = {is_last ? "1 DESC" : "1"};
    time.sql =
        ends.from.empty() ? "(" + rows.text() + ")" : (is_last ? "max(" : "min(") + stored + ")";
    ends.items.push_back(named(bracket(local_time(context.lens, time)) + "::timestamp",
                               is_last ? "last_time" : "first_time"));
  }
  ends.limit = once;
  return ends;
}

}  // namespace

std::string data_span(Context& context, const std::vector<lens::MemberRef>& times,
                      bool through_today) {
  Select span;
  std::vector<std::string> firsts;
  std::vector<std::string> lasts;
  for (const lens::MemberRef time : times) {
    const std::string ends =
        context.define(context.entity(time.entity).name + "_times", ends_of(context, time));
    if (std::ranges::count(firsts, ends + ".first_time") > 0) continue;
    span.from.push_back(span.from.empty() ? ends : "CROSS JOIN " + ends);
    firsts.push_back(ends + ".first_time");
    lasts.push_back(ends + ".last_time");
  }
  if (through_today) lasts.push_back(date_sql(context.today));
  const auto extreme = [](const char* call, const std::vector<std::string>& all) {
    return all.size() == 1 ? all.front() : call + ("(" + join(all, ", ") + ")");
  };
  span.items = {named(extreme("least", firsts), "first_time"),
                named(extreme("greatest", lasts), "last_time")};
  span.where = {extreme("least", firsts) + " IS NOT NULL"};
  return context.define("data_span", span);
}

Result write_series(Context& context, const Query& query, const Series& series) {
  const Operand first = bucket_value(context.lens, {"first_time", Type::timestamp}, series.step);
  const std::string steps = "generate_series(" + first.sql + "::timestamp, last_time, " +
                            step_sql(series.step) + (first.type == Type::date ? ")::date" : ")");
  const Select rows{.items = {named(steps, "step")},
                    .from = {series.bounds},
                    .where = {"first_time <= last_time"}};
  return write_steps(context, query, series, {context.define("steps", rows), first.type});
}

Result write_steps(Context& context, const Query& query, const Series& series,
                   const Operand& steps) {
  Scope scope(context, series.time.entity);
  Node& root = scope.root();
  root.query = steps.sql;
  root.alias = "steps";
  const Field time{series.time.entity, series.time.member};
  const Origin origin{series.time.entity, time, &root, 0, Operand{"steps.step", steps.type}};

  // However a Field reaches the time, it is now the series' own.
  Query timed{.keys = query.keys, .where = series.tests};
  walk(timed,
       Overloaded{[&](Field& field) {
                    field = {time.entity, time.member, field.grain};
                    return false;
                  },
                  [&](Query& inner) { return &inner == &timed; },
                  [](Value& value) { return !value.as<Per>(); }, [](Test&) { return true; }});
  Result result{.columns = key_columns(scope, origin, timed.keys, series.keys)};
  std::vector<std::string> conditions = where_conditions(scope, origin, timed.where);
  for (ResultColumn& column : result.columns) {
    if (!column.never_null) conditions.push_back(column.value.sql + " IS NOT NULL");
    column.never_null = true;
  }
  result.select = scope.select(conditions);
  result.columns.push_back({*origin.stand_in, {"step", Output::Role::measure}});
  return result;
}

std::string step_sql(Grain grain) {
  const std::string unit = names_of(grain).sql;
  return unit == "quarter" ? "INTERVAL '3 months'" : "INTERVAL '1 " + unit + "'";
}

}  // namespace dst::sql
