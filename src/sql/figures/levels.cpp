#include "sql/figures/levels.h"

#include <algorithm>

#include "base/strings.h"
#include "sql/clock.h"
#include "sql/rows/conditions.h"

namespace dst::sql {
namespace {

// The members that a level is per, then its time.
std::vector<ResultColumn> level_key(Scope& scope, const Origin& origin, const Measure& measure) {
  std::vector<ResultColumn> key;
  key.reserve(measure.level_per.size() + 1);
  for (const lens::MemberId id : measure.level_per) {
    key.push_back(field_columns(scope, origin, {measure.entity, id}).front());
  }
  key.push_back(field_columns(scope, origin, {}).front());
  key.back().never_null = true;  // A row with no time matches none.
  return key;
}

// Those that choose among the snapshots.
std::vector<Test> tests_of_time(Context& context, const Origin& origin,
                                const std::vector<Test>& all) {
  const auto is_of_time = [&](const Field& field) {
    return follows_from_time(context, origin, {}, field);
  };
  std::vector<Test> tests = conjuncts(all);
  std::erase_if(tests, [&](const Test& test) { return !reads_only(test, is_of_time); });
  return tests;
}

}  // namespace

std::string last_snapshot_sql(Scope& scope, const Origin& origin, const Block& block) {
  Context& context = scope.context();
  Scope snapshots(context, origin.entity);
  Origin inner = origin;
  inner.node = &snapshots.root();
  const auto is_of_time = [&](const Field& field) {
    return follows_from_time(context, origin, {}, field);
  };

  const std::vector<Test> tests = tests_of_time(context, origin, block.tests);
  std::vector<std::string> periods;
  for (const std::size_t key : block.indexes) {
    const auto* field = block.keys[key].value.as<Field>();
    if (field == nullptr || !is_of_time(*field)) continue;
    for (const ResultColumn& column : field_columns(snapshots, inner, *field)) {
      add_once(periods, column.value.sql);
    }
  }
  if (block.first().any_in_window && (!tests.empty() || !periods.empty())) return "true";
  const std::string last = "max(" + field_value(snapshots, inner, {}).sql + ")";
  Select select = snapshots.select(where_conditions(snapshots, inner, tests));
  select.items = {last};
  select.group_by = periods;
  return field_value(scope, origin, {}).sql + (periods.empty() ? " = (" : " IN (") + select.text() +
         ")";
}

std::string picked_snapshot_sql(Scope& scope, const Origin& origin, const Block& block) {
  Context& context = scope.context();
  const lens::Snapshot& snapshot = *block.first().snapshot;
  const Field time{origin.entity, snapshot.time,
                   context.lens.member({origin.entity, snapshot.time}).grain};
  Scope candidates(context, block.origin);
  Origin inner = origin;
  inner.node = &candidates.root();

  std::vector<std::string> ours{field_value(scope, origin, time).sql};
  std::vector<std::string> items{(snapshot.takes_first ? "min(" : "max(") +
                                 field_value(candidates, inner, time).sql + ")"};
  for (const lens::MemberId id : snapshot.per) {
    ours.push_back(field_value(scope, origin, {origin.entity, id}).sql);
    items.push_back(field_value(candidates, inner, {origin.entity, id}).sql);
  }
  std::vector<std::string> groups(items.begin() + 1, items.end());
  for (const std::size_t key : block.indexes) {
    const auto* field = block.keys[key].value.as<Field>();
    const Field bound = field != nullptr ? bind_time(context, origin, *field) : Field{};
    if (bound.entity != time.entity || bound.member != time.member) continue;
    groups.push_back(field_value(candidates, inner, *field).sql);
    break;
  }
  Measure every_row = block.first();
  every_row.level = Measure::Level::none;
  Block all = block;
  all.figures = {{.measure = &every_row}};
  Select select = candidates.select(block_conditions(candidates, all));
  select.items = items;
  select.group_by = groups;
  return "(" + join(ours, ", ") + ") IN (" + select.text() + ")";
}

Operand end_of_row(Scope& scope, const Origin& origin, const Measure& measure,
                   const std::vector<Test>& tests, std::optional<calendar::Date> until) {
  Context& context = scope.context();
  if (measure.level == Measure::Level::valid) {
    return field_value(scope, origin, {measure.entity, context.entity(measure.entity).valid->to});
  }
  Scope all(context, origin.entity);
  const Origin inner{origin.entity, origin.time, &all.root()};
  Result times{.columns = level_key(all, inner, measure)};
  Operand next = times.columns.back().value;
  std::vector<std::string> partition;
  for (std::size_t i = 0; i + 1 < times.columns.size(); ++i) {
    partition.push_back(times.columns[i].value.sql);
  }
  std::vector<std::string> conditions;
  if (measure.level == Measure::Level::snapshot)
    conditions = where_conditions(all, inner, tests_of_time(context, origin, tests));
  conditions.push_back(until ? before_day_sql(context.lens, next, *until)
                             : next.sql + " IS NOT NULL");
  times.select = all.select(conditions);
  times.group_rows();
  next.sql = "lead(" + next.sql + ") OVER (" +
             (partition.empty() ? "" : "PARTITION BY " + join(partition, ", ") + " ") +
             "ORDER BY " + next.sql + ")";
  times.columns.push_back({next, {"next_time", Output::Role::measure}});
  const std::string source = times.nest(context, "successors");

  const std::vector<ResultColumn> ours = level_key(scope, origin, measure);
  const std::string alias = scope.attach("JOIN", source, "successors", [&](const std::string& as) {
    std::vector<std::string> equal;
    for (std::size_t i = 0; i < ours.size(); ++i) {
      ResultColumn theirs = times.columns[i];
      theirs.value.sql.insert(0, as + ".");
      equal.push_back(same_group(theirs, ours[i]));
    }
    return all_of(equal);
  });
  next.sql = alias + "." + times.columns.back().value.sql;
  return next;
}

std::vector<std::string> held_conditions(Scope& scope, const Origin& origin, const Measure& measure,
                                         calendar::Date until) {
  const Operand end = end_of_row(scope, origin, measure, {}, until);
  if (measure.level != Measure::Level::valid) return {end.sql + " IS NULL"};
  return {any_of({end.sql + " IS NULL", from_day_sql(scope.context().lens, end, until)})};
}

}  // namespace dst::sql
