#include "sql/figures/spine_steps.h"

#include <algorithm>
#include <utility>

#include "lens/grains.h"
#include "query/days.h"
#include "query/walk.h"
#include "sql/figures/series.h"
#include "sql/rows/values.h"

namespace dst::sql {
namespace {

// The coarsest spine that tells this grain's buckets apart.
Grain spine_grain(Grain grain) {
  return grain == Grain::hour_of_day ? Grain::hour : std::min(grain, Grain::day);
}

// A period is whole days. Any other test of the bare time may be as fine as the rows are.
Grain finest_tested(const std::vector<Test>& tests, Grain base) {
  Grain finest = Grain::day;
  const auto note = [&](const Field& field) {
    finest = std::min(finest, spine_grain(field.grain == Grain::none ? base : field.grain));
    return false;
  };
  for (const Test& test : tests) {
    walk(test, Overloaded{note, [](const Test& part) { return !part.as<During>(); },
                          [](const Is<Value, Query> auto&) { return true; }});
  }
  return finest;
}

Operand spine_time(Scope& scope, const lens::Spine& spine) {
  return field_value(scope, {spine.time.entity, {}, &scope.root()},
                     {spine.time.entity, spine.time.member, spine.grain});
}

}  // namespace

SpineSteps::SpineSteps(Context& context, const Measure& measure, std::vector<Key> keys,
                       const OnSpine& spine)
    : context_(context),
      clock_(clock_of(context.lens, measure)),
      base_(context.lens.member(clock_).grain),
      keys_(std::move(keys)),
      ends_today_(spine.ends_today) {
  if (base_ == Grain::none) {
    base_ = Grain::day;
    for (const lens::Metric* move : measure.spine_moves) {
      const Grain grain = move->stride ? move->stride->grain : move->to_date;
      if (grain != Grain::none) base_ = std::min(base_, grain);
    }
    for (const std::size_t key : spine.keys) {
      if (grain_of(key) != Grain::none) base_ = std::min(base_, spine_grain(grain_of(key)));
    }
  }
  for (const std::size_t key : spine.keys) {
    Grain& grain = std::get<Field>(keys_[key].value.node).grain;
    if (grain == Grain::none) grain = base_;
  }
}

Grain SpineSteps::grain_of(std::size_t key) const { return keys_[key].value.as<Field>()->grain; }

std::size_t SpineSteps::base_key() {
  const Key key{{Field{.grain = base_}}};
  add_once(keys_, key);
  return std::ranges::find(keys_, key) - keys_.begin();
}

// The keys' columns, then the spine's own time.
Result SpineSteps::rows(const std::vector<std::size_t>& keys, std::vector<Test> tests,
                        Grain needed) {
  const lens::Lens& lens = context_.lens;
  needed = std::min(spine_grain(needed), finest_tested(tests, base_));
  for (const std::size_t key : keys) needed = std::min(needed, spine_grain(grain_of(key)));
  const auto spine = std::ranges::find_if(
      lens.spines, [&](const lens::Spine& one) { return one.grain <= needed; });
  if (spine == lens.spines.end()) {
    cannot_express(std::string("the lens has no time spine by ") + names_of(needed).noun);
  }
  if (ends_today_) tests.push_back({During{{}, {.until = context_.today + std::chrono::days(1)}}});

  Scope scope(context_, spine->time.entity);
  const Operand time = spine_time(scope, *spine);
  std::erase(context_.statement.time_fields, spine->time);
  Select steps = scope.select({time.sql + " IS NOT NULL"});
  steps.items = {named(time.sql, "step")};
  Result result =
      write_steps(context_, {.keys = keys_}, {.time = clock_, .tests = tests, .keys = keys},
                  {context_.define("spine", steps), time.type});
  result.select.distinct = true;
  tell_names_apart(context_, keys_, result.columns);
  return result;
}

Result SpineSteps::buckets(const std::vector<std::size_t>& keys, const std::vector<Test>& tests) {
  Result result = rows(keys, tests, Grain::day);
  result.take_figures();
  result.nest_qualified(context_, "spine_buckets");
  return result;
}

Result SpineSteps::points(const std::vector<std::size_t>& keys, const std::vector<Test>& tests,
                          const lens::Metric* offset) {
  const lens::Lens& lens = context_.lens;
  Result result = rows(keys, tests, base_);
  result.columns.back().output.name = "point";
  Operand& point = result.columns.back().value;
  point = bucket_value(lens, point, base_);
  const bool is_by_table =
      offset != nullptr && offset->stride && offset->stride->grain > Grain::year;
  if (is_by_table) {
    const auto is_its_grain = [&](std::size_t key) {
      return grain_of(key) == offset->stride->grain;
    };
    go_back_by_table(result, *offset->stride, std::ranges::all_of(keys, is_its_grain));
  } else if (offset != nullptr && !offset->stride) {
    // Each bucket goes back to a grain's start from its own first moment, and not from every one.
    std::vector<std::string> starts;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const bool has_start = !is_date_part(grain_of(keys[i])) && !label_of(lens, grain_of(keys[i]));
      if (has_start) starts.push_back(result.columns[i].value.sql + " = " + point.sql);
    }
    if (starts.empty()) {
      cannot_express("going back to the start of a period needs a breakdown by whole periods");
    }
    result.select.where.push_back(any_of(starts));
  }
  result.nest_qualified(context_, "spine_points");
  // Several days may go back to one, as the last three of March do by a month. Each counts it.
  Operand& read = result.columns.back().value;
  if (offset != nullptr && !is_by_table) read = offset_time(lens, read, *offset);
  return result;
}

// To the day that is as far into the earlier period, or else to all of that period's days.
void SpineSteps::go_back_by_table(Result& points, lens::Stride stride, bool by_whole_periods) {
  if (base_ != Grain::day) cannot_express("only days can go back by a calendar table's periods");
  const lens::CalendarTable& table = context_.lens.calendar_table.value();
  Scope scope(context_, table.entity);
  const auto sql_of = [&](lens::MemberId member) {
    return field_value(scope, {table.entity, {}, &scope.root()}, {table.entity, member}).sql;
  };
  const std::string day = sql_of(table.day);
  const std::string period = sql_of(lens::tabled_start(context_.lens, stride.grain).value());
  Select places = scope.select({period + " IS NOT NULL"});
  places.items = {
      named(day, "day"), named("dense_rank() OVER (ORDER BY " + period + ")", "period"),
      named("row_number() OVER (PARTITION BY " + period + " ORDER BY " + day + ")", "nth")};
  const std::string numbered = context_.define("numbered_days", places);

  points.nest_qualified(context_, "spine_days");
  const std::string point = points.take_figures().front().value.sql;
  points.select.from.push_back("JOIN " + numbered + " AS later ON later.day = " + point);
  points.columns.push_back({{"later.period"}, {"period", Output::Role::measure}});
  if (!by_whole_periods) points.columns.push_back({{"later.nth"}, {"nth", Output::Role::measure}});
  points.select.distinct = true;
  points.nest_qualified(context_, "spine_places");

  const std::vector<ResultColumn> place = points.take_figures();
  points.select.from.push_back(
      "JOIN " + numbered + " AS earlier ON earlier.period = " + place.front().value.sql + " - " +
      std::to_string(stride.count) +
      (by_whole_periods ? "" : " AND earlier.nth = " + place.back().value.sql));
  points.columns.push_back({{"earlier.day", Type::date}, {"point", Output::Role::measure}});
}

Operand offset_time(const lens::Lens& lens, const Operand& time, const lens::Metric& offset) {
  if (!offset.stride) return bucket_value(lens, time, offset.to_date);
  const std::string earlier = "(" + time.sql + " - " + interval_sql(*offset.stride) + ")";
  const bool is_date = time.type == Type::date && !is_sub_day(offset.stride->grain);
  return is_date ? Operand{earlier + "::date", Type::date} : Operand{earlier, Type::timestamp};
}

}  // namespace dst::sql
