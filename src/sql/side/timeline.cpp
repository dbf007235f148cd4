#include "sql/side/timeline.h"

#include <algorithm>
#include <bit>
#include <chrono>

#include "base/error.h"
#include "base/lists.h"
#include "base/quote.h"
#include "base/strings.h"
#include "query/paths.h"
#include "sql/clock.h"
#include "sql/operand.h"
#include "sql/scope.h"

namespace dst::sql {
namespace {

// The days outside these, like the infinities, stand for "always" and "never".
constexpr calendar::Date earliest_day = std::chrono::year(1) / 1 / 2;
constexpr calendar::Date latest_day = std::chrono::year(9999) / 12 / 31;

constexpr std::size_t most_rows_in_a_page = 291;

bool leads_an_index(const lens::Entity& entity, const std::vector<std::string>& columns) {
  return std::ranges::any_of(entity.members, [&](const lens::Member& member) {
    return member.indexed && std::ranges::count(columns, member.column) > 0;
  });
}

std::vector<std::string> tile_bounds(const lens::Lens& lens, const Operand& time,
                                     const std::vector<calendar::Date>& cuts) {
  std::vector<std::string> bounds{day_start_sql(lens, time, earliest_day)};
  for (const calendar::Date cut : cuts) {
    if (cut > earliest_day && cut < latest_day) bounds.push_back(day_start_sql(lens, time, cut));
  }
  bounds.push_back(day_start_sql(lens, time, latest_day));
  return bounds;
}

std::string on_lens_clock(const lens::Lens& lens, Operand time, const std::string& sql) {
  time.sql = sql;
  return local_time(lens, time);
}

// With a join, min() and max() would not use the index.
Select tiles_by_index(Scope& scope, const Operand& time, const std::vector<std::string>& bounds) {
  std::vector<std::string> tiles;
  for (std::size_t i = 1; i < bounds.size(); ++i) {
    tiles.push_back("(" + bounds[i - 1] + ", " + bounds[i] + ")");
  }
  Select ends{.from = {"(VALUES " + join(tiles, ", ") + ") AS dst_tile (low, high)"}};
  Select end = scope.select({time.sql + " >= dst_tile.low", time.sql + " < dst_tile.high"});
  end.items = {time.sql};
  end.limit = "LIMIT 1";
  for (const char* order : {"1", "1 DESC"}) {
    end.order_by = {order};
    ends.items.push_back(on_lens_clock(scope.context().lens, time, "(" + end.text() + ")"));
  }
  return ends;
}

Select tiles_by_scan(Scope& scope, const Operand& time, const std::vector<std::string>& bounds) {
  Select ends =
      scope.select({time.sql + " >= " + bounds.front(), time.sql + " < " + bounds.back()});
  for (const char* end : {"min(", "max("}) {
    ends.items.push_back(on_lens_clock(scope.context().lens, time, end + time.sql + ")"));
  }
  if (bounds.size() > 2) {
    ends.group_by = {"width_bucket(" + time.sql + ", ARRAY[" + join(bounds, ", ") + "])"};
  }
  return ends;
}

Select glimpse(Scope& scope, const Operand& time, const std::vector<std::string>& bounds,
               std::size_t pages, std::size_t rows) {
  const std::string place = quote_identifier(scope.root().alias) + ".ctid";
  const auto rows_from = [&](const std::string& page, std::size_t count) {
    const auto start = [](const std::string& of) { return "('(' || " + of + " || ',0)')::tid"; };
    Select some =
        scope.select({place + " >= " + start(page),
                      place + " < " + start("(" + page + " + " + std::to_string(count) + ")")});
    some.items = {named(time.sql, "dst_time")};
    some.limit = "LIMIT " + std::to_string(count);
    return "(" + some.text() + ")";
  };
  const std::string middle = "((dst_low + dst_high) / 2)";
  const std::string halves =
      "(WITH RECURSIVE dst_half (dst_end, dst_low, dst_high) AS (SELECT column1, 0::bigint, " +
      std::to_string(std::bit_ceil(pages)) + "::bigint FROM (VALUES (" + bounds[0] + "), (" +
      bounds[1] + ")) AS dst_ends\nUNION ALL SELECT dst_end, CASE WHEN dst_time < dst_end THEN " +
      middle + " ELSE dst_low END, CASE WHEN dst_time < dst_end THEN dst_high ELSE " + middle +
      " END FROM dst_half LEFT JOIN LATERAL " + rows_from(middle, 1) +
      " AS dst_first ON true WHERE dst_high - dst_low > 1)\n"
      "SELECT dst_low FROM dst_half WHERE dst_high - dst_low = 1) AS dst_found";
  const std::string inside = "dst_time >= " + bounds[0] + " AND dst_time < " + bounds[1];
  // Half the rows or less lie before the page that was found, which may be the last.
  const std::string back = std::to_string(rows / (2 * most_rows_in_a_page));
  Select seen{.from = {halves, "CROSS JOIN LATERAL " +
                                   rows_from("greatest(dst_low - " + back + ", 0)", rows) +
                                   " AS dst_near"}};
  for (const std::string& end : {"min(dst_time) FILTER (WHERE " + inside + ")",
                                 "max(dst_time) FILTER (WHERE " + inside + ")",
                                 "max(dst_time) FILTER (WHERE dst_time < " + bounds[2] + ")",
                                 std::string("min(dst_time)")}) {
    seen.items.push_back(on_lens_clock(scope.context().lens, time, "(" + end + ")"));
  }
  return seen;
}

template <class Write>
std::string sql_along(const lens::Lens& lens, const Timeline& timeline, Write write) {
  try {
    Context context(lens);
    Scope scope(context, timeline.entity);
    Node& node = scope.follow(scope.root(), context.path(timeline.entity, timeline.dated));
    scope.require(node);
    const lens::Entity& dated = lens.entities[timeline.dated];
    const lens::Member& member = dated.members[timeline.member];
    return context.text(write(scope, member_value(dated, member, scope.render(node, member.sql))));
  } catch (const Stop& stop) {
    throw Error(sqlstate::wrong_state, "cannot read entity " + lens.entities[timeline.entity].name,
                "", stop.answer.message);
  }
}

}  // namespace

std::vector<Timeline> own_timelines(const lens::Lens& lens, EntityId entity) {
  std::vector<Timeline> timelines;
  for (const Field& time : time_fields(lens, entity)) {
    const bool is_joined = nearest_paths(lens, entity, *time.entity).size() == 1;
    timelines.push_back({is_joined ? entity : *time.entity, *time.entity, *time.member});
  }
  return timelines;
}

std::vector<Timeline> own_timelines(const lens::Lens& lens, const Measure& measure) {
  if (measure.time) return {{measure.entity, measure.entity, *measure.time}};
  return own_timelines(lens, measure.entity);
}

bool is_indexed(const lens::Lens& lens, const Timeline& timeline) {
  if (!lens.entities[timeline.dated].members[timeline.member].indexed) return false;
  if (timeline.entity == timeline.dated) return true;
  EntityId from = timeline.entity;
  const std::vector<Path> paths = nearest_paths(lens, from, timeline.dated);
  for (const Step& step : paths.front()) {
    const lens::Join& link = lens.joins[step.join];
    const auto& columns = link.left == from ? link.left_columns : link.right_columns;
    if (!leads_an_index(lens.entities[from], columns)) return false;
    from = step.to;
  }
  return true;
}

std::string tiles_sql(const lens::Lens& lens, const Timeline& timeline,
                      const std::vector<calendar::Date>& cuts) {
  return sql_along(lens, timeline, [&](Scope& scope, const Operand& time) {
    const std::vector<std::string> bounds = tile_bounds(lens, time, cuts);
    return is_indexed(lens, timeline) ? tiles_by_index(scope, time, bounds)
                                      : tiles_by_scan(scope, time, bounds);
  });
}

std::string glimpse_sql(const lens::Lens& lens, const Timeline& timeline,
                        const calendar::Period& period, calendar::Date horizon, std::size_t pages,
                        std::size_t rows) {
  return sql_along(lens, timeline, [&](Scope& scope, const Operand& time) {
    std::vector<std::string> bounds;
    for (const calendar::Date day : {period.from.value_or(earliest_day),
                                     std::min(period.until.value_or(horizon), horizon), horizon}) {
      bounds.push_back(day_start_sql(lens, time, std::clamp(day, earliest_day, latest_day)));
    }
    return glimpse(scope, time, bounds, pages, rows);
  });
}

}  // namespace dst::sql
