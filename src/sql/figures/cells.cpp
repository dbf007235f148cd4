#include "sql/figures/cells.h"

#include <algorithm>

#include "lens/grains.h"
#include "query/days.h"
#include "sql/figures/levels.h"
#include "sql/figures/series.h"

namespace dst::sql {
namespace {

using calendar::Period;

constexpr std::chrono::days a_day(1);

// So that the first and the last cell are whole, in a year of 53 weeks too.
constexpr const char* longest_bucket = "INTERVAL '371 days'";

// As calendar::end_before.
std::string end_before_sql(const std::string& until, calendar::Span span, bool day_by_day) {
  std::string whole = "(" + until + " - " + interval_sql(span) + ")::date";
  if (span.unit <= calendar::Unit::week) return whole;
  std::string by_day = "((" + until + " - 1 - " + interval_sql(span) + ")::date + 1)";
  if (day_by_day) return by_day;
  return "(CASE WHEN date_part('day', " + until + ") = 1 THEN " + whole + " ELSE " + by_day +
         " END)";
}

std::string span_of_query(Context& context, const Query& query) {
  std::vector<lens::MemberRef> clocks;
  const std::vector<Measure> measures = leaf_measures(context.lens, query);
  for (const Measure& measure : measures) {
    if (clock_field(measure).entity || own_time(context.lens, measure)) {
      add_once(clocks, clock_of(context.lens, measure));
    }
  }
  return data_span(context, clocks, std::ranges::any_of(measures, is_held));
}

// The keys' columns, then the cell's own first day and the day after its last.
Result own_days(Context& context, const Query& query, const Measure& measure,
                const std::vector<std::size_t>& keys, const std::vector<Period>& periods) {
  const Period hull = hull_of(periods);
  const calendar::Date tomorrow = context.today + a_day;
  const auto day_column = [](const std::string& sql, const char* name) {
    return ResultColumn{{sql, Type::date}, {name, Output::Role::measure}};
  };
  if (keys.empty()) {
    return {.columns = {day_column(hull.from ? date_sql(*hull.from) : "NULL::date", "from_day"),
                        day_column(date_sql(std::min(hull.until.value_or(tomorrow), tomorrow)),
                                   "until_day")}};
  }
  const std::string span = span_of_query(context, query);
  const Select bounds{.items = {named(std::string("first_time - ") + longest_bucket, "first_time"),
                                named(std::string("last_time + ") + longest_bucket, "last_time")},
                      .from = {span}};
  Series days{
      context.define("wide_span", bounds), Grain::day, clock_of(context.lens, measure), {}, keys};
  if (hull != Period{} || periods.size() > 1) days.tests = {during_any({}, periods)};
  Result cells = write_series(context, query, days);
  const std::string day = cells.take_figures().front().value.sql;
  cells.group_rows();
  cells.select.having = {"min(" + day + ") <= (SELECT last_time FROM " + span + ")",
                         "max(" + day + ") >= (SELECT first_time::date FROM " + span + ")"};
  std::string until = "max(" + day + ") + 1";
  if (is_cut_at_today(measure)) {
    cells.select.having.push_back("min(" + day + ") < " + date_sql(tomorrow));
    until = "least(" + until + ", " + date_sql(tomorrow) + ")";
  }
  cells.columns.push_back(day_column("min(" + day + ")", "from_day"));
  cells.columns.push_back(day_column(bracket(until), "until_day"));
  return cells;
}

std::string start_of_sql(Context& context, Result& cells, const std::string& day, Grain grain) {
  const std::optional<lens::MemberId> start = lens::tabled_start(context.lens, grain);
  if (!start) return bucket_value(context.lens, {day, Type::date}, grain).sql;
  Scope scope(context, context.lens.calendar_table->entity);
  scope.root().query = cells.select.from.front();
  std::string sql = calendar_start_sql(scope, day, *start);
  cells.select.from.push_back(scope.select().from.back());
  return sql;
}

bool is_day_by_day(const Query& query, const std::vector<std::size_t>& keys) {
  return std::ranges::any_of(keys, [&](std::size_t key) {
    const Grain grain = query.keys[key].value.as<Field>()->grain;
    return grain == Grain::day || grain == Grain::none;
  });
}

void require_whole_days(const Context& context, const Query& query, const Measure& measure,
                        const std::vector<std::size_t>& keys, const std::vector<Period>& periods) {
  if (measure.snapshot != nullptr || measure.conversion != nullptr) {
    cannot_express(spoken(measure.name) + " can go back in time only by whole buckets");
  }
  const bool is_date = context.lens.member(clock_of(context.lens, measure)).type == Type::date;
  for (const std::size_t key : keys) {
    const Grain grain = query.keys[key].value.as<Field>()->grain;
    const bool is_of_a_day =
        is_date_part(grain) && !needs_time_of_day(grain) && is_day_by_day(query, keys);
    if (!is_days(grain) && !is_of_a_day && !(grain == Grain::none && is_date)) {
      cannot_express(spoken(measure.name) +
                     " is worked out for days, weeks and longer periods, one after another");
    }
  }
  const auto is_tabled = [&](std::size_t key) {
    return lens::tabled_start(context.lens, query.keys[key].value.as<Field>()->grain).has_value();
  };
  const auto counts_months = [](const Move& move) {
    return move.kind == Move::Kind::earlier && move.span.unit > calendar::Unit::week;
  };
  if (std::ranges::any_of(keys, is_tabled) && std::ranges::any_of(measure.moves, counts_months)) {
    cannot_express("the periods of a calendar table are not whole months, so go back by weeks");
  }
  const auto keeps_gaps = [](const Move& move) {
    return move.kind == Move::Kind::earlier || move.kind == Move::Kind::running;
  };
  const bool only_runs = measure.moves.size() == 1 && measure.moves[0].kind == Move::Kind::running;
  if (periods.size() > 1 && !only_runs && !is_cut_at_today(measure) &&
      std::ranges::all_of(measure.moves, keeps_gaps)) {
    cannot_express(spoken(measure.name) + " can be broken down in this way only over one period");
  }
}

}  // namespace

std::string day_in_cell(const std::string& day, const Cells& cells, const std::string& alias) {
  const std::string before = day + " < " + alias + ".until_day";
  return cells.has_start ? day + " >= " + alias + ".from_day AND " + before : before;
}

Cells write_cells(Context& context, const Query& query, const Measure& measure,
                  const std::vector<std::size_t>& keys, const std::vector<Period>& periods) {
  require_whole_days(context, query, measure, keys, periods);
  const bool day_by_day = is_day_by_day(query, keys) || is_one_day(periods);
  Result cells = own_days(context, query, measure, keys,
                          is_cut_at_today(measure) ? begun(periods, context.today) : periods);
  bool has_start = true;
  for (const Move& move : measure.moves) {
    cells.nest_qualified(context, "periods");
    std::string& from = cells.columns[cells.columns.size() - 2].value.sql;
    std::string& until = cells.columns.back().value.sql;
    if (move.kind == Move::Kind::earlier) {
      from = "(" + from + " - " + interval_sql(move.span) + ")::date";
      until = end_before_sql(until, move.span, day_by_day);
      continue;
    }
    const std::optional<calendar::Date> start = hull_of(periods).from;
    has_start = move.kind != Move::Kind::all_time && (move.kind != Move::Kind::running || start);
    if (move.kind == Move::Kind::rolling) from = end_before_sql(until, move.span, day_by_day);
    if (move.kind == Move::Kind::running && start) from = date_sql(*start);
    if (move.kind == Move::Kind::to_date) {
      if (lens::tabled_start(context.lens, move.grain)) {
        add_once(context.statement.tabled_times, clock_of(context.lens, measure));
      }
      from = start_of_sql(context, cells, "(" + until + " - 1)", move.grain);
    }
  }
  const std::string name = cells.nest(context, "windows");
  cells.take_figures();
  return {name, cells.columns, has_start && !is_held(measure)};
}

Period reach_of_cells(const Context& context, const Measure& measure,
                      const std::vector<Period>& periods) {
  Measure ruled = measure;
  for (Move& move : ruled.moves) {
    if (lens::tabled_start(context.lens, move.grain)) move = {Move::Kind::all_time};
  }
  // Where a level has no end, its cells still have theirs.
  if (!is_held(ruled)) ruled.level = Measure::Level::none;
  const Period hull = hull_of(periods);
  const auto whole = moved_periods(context.lens, ruled, {hull}, context.today);
  if (whole.empty()) return {context.today, context.today};
  if (!hull.from) return {.until = whole.front().until};
  const auto first =
      moved_periods(context.lens, ruled, {{hull.from, *hull.from + a_day}}, context.today);
  return {first.at(0).from, whole.front().until};
}

std::string join_cells(Scope& scope, const Origin& origin, const Block& block) {
  Context& context = scope.context();
  const Cells& cells = block.cells.value();
  const Measure& measure = block.first();
  Field clock = clock_field(measure);
  clock.grain = Grain::day;
  const std::string day = field_value(scope, origin, clock).sql;
  if (measure.level != Measure::Level::none && !measure.any_in_window) {
    const Operand end = end_of_row(scope, origin, measure, block.tests);
    const std::string end_day = bucket_value(context.lens, end, Grain::day).sql;
    return scope.attach("JOIN", cells.query, "windows", [&](const std::string& alias) {
      return day_in_cell(day, cells, alias) + " AND " +
             any_of({end.sql + " IS NULL", end_day + " >= " + alias + ".until_day"});
    });
  }
  if (!cells.has_start) {
    return scope.attach("JOIN", cells.query, "windows",
                        [&](const std::string& alias) { return day_in_cell(day, cells, alias); });
  }
  // An equality can be hashed, where a range would try each row against every cell.
  const Select days{
      .items = {"*", named("from_day + generate_series(0, until_day - from_day - 1)", "dst_day")},
      .from = {cells.query}};
  return scope.attach("JOIN", context.define("window_days", days), "window_days",
                      [&](const std::string& alias) { return alias + ".dst_day = " + day; });
}

}  // namespace dst::sql
