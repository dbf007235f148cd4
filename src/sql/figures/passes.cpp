#include "sql/figures/passes.h"
#include "sql/notes.h"

#include <algorithm>

#include "calendar/phrases/periods.h"
#include "lens/grains.h"
#include "query/days.h"
#include "sql/figures/cells.h"
#include "sql/figures/conversions.h"
#include "sql/figures/daily.h"
#include "sql/figures/spine.h"
#include "sql/figures/subtotals.h"
#include "sql/rows/conditions.h"
#include "sql/rows/inner.h"
#include "sql/rows/stale_lines.h"

namespace dst::sql {
namespace {

using Level = Measure::Level;
using Periods = std::vector<calendar::Period>;

void append_tests(std::vector<Test>& tests, const std::vector<Test>& more) {
  for (const Test& test : more) add_once(tests, test);
}

// Measures of one entity with different times share a pass where nothing reads the time.
bool reads_own_time(const Block& block, const std::vector<Test>& only) {
  std::vector<Field> fields = fields_read(Test{All{block.tests}});
  std::ranges::copy(fields_read(Test{All{only}}), std::back_inserter(fields));
  for (const std::size_t key : block.indexes) {
    std::ranges::copy(fields_read(block.keys[key].value), std::back_inserter(fields));
  }
  return std::ranges::any_of(fields, [](const Field& field) { return !field.entity; });
}

void require_sound_moves(const Measure& measure) {
  for (const Move& move : measure.moves) {
    if (move.kind != Move::Kind::earlier && measure.level != Level::none) {
      cannot_express(spoken(measure.name) + " is a level, whose figures do not add up over time");
    }
    if (move.kind == Move::Kind::running && &move != &measure.moves.front()) {
      cannot_express("a running total cannot be moved in time; move what it adds up");
    }
  }
}

// Whether going back by the span leads from the start of one bucket to the start of another.
bool keeps_buckets(const lens::Lens& lens, const Measure& measure, Grain grain,
                   calendar::Span span) {
  if (grain == Grain::none) return lens.member(clock_of(lens, measure)).type == Type::date;
  if (!is_days(grain) || lens::tabled_start(lens, grain)) return false;
  if (grain == Grain::day) return true;
  const calendar::Date start = *lens.calendar.around(grain, {}).from;
  const calendar::Date earlier = calendar::shifted(start, span.unit, -span.count);
  return (grain == Grain::week) == (span.unit <= calendar::Unit::week) &&
         lens.calendar.around(grain, earlier).from == earlier;
}

void keep_to(Block& block, const Periods& periods) {
  if (periods != Periods{calendar::Period{}}) {
    add_once(block.tests, during_any(clock_field(block.first()), periods));
  }
}

void require_days(const Context& context, const Measure& measure, const Periods& periods) {
  const calendar::Period hull = hull_of(periods);
  if (is_cut_at_today(measure) && hull.from > context.today && overlaps(hull, {})) {
    throw Stop{{Status::declined, "no_data",
                "The period " + calendar::describe(hull) +
                    " has not begun, so there is no figure for " + spoken(measure.name) + " yet."}};
  }
  if (periods == Periods{calendar::Period{}} && measure.level == Level::none &&
      !is_cut_at_today(measure) && has_move(measure, Move::Kind::earlier)) {
    cannot_express("an earlier " + spoken(measure.name) +
                   " needs a period, or a breakdown by time");
  }
}

// With no time key, a metric of the spine is taken at the period's end, as any other is.
bool reads_other_days(const Context& context, const Query& query, const Measure& measure) {
  const std::vector<const lens::Metric*>& moves = measure.spine_moves;
  if (moves.empty()) return !measure.moves.empty() || is_held(measure);
  const auto is_time = [&](const Field& field) { return is_clock(context.lens, measure, field); };
  const auto tests_time = [&](const std::vector<Test>& tests) {
    return std::ranges::any_of(fields_read(Test{All{tests}}), is_time);
  };
  const bool is_total = measure.moves.size() == 1 && has_move(measure, Move::Kind::all_time);
  if (!std::ranges::all_of(moves, has_plain_move) ||
      tests_time(stated_tests(context.lens, measure))) {
    cannot_express(spoken(moves.front()->internal ? measure.name : moves.front()->name) +
                   " is worked out here for each bucket of time, so ask for it by day or by month");
  }
  return !is_total || tests_time(query.where) || tests_time(measure.tests);
}

// For a measure that reads other days than its group's own.
void set_days(Context& context, const Query& query, const Measure& measure, Source& source) {
  const lens::Lens& lens = context.lens;
  Block& block = source.block;
  require_sound_moves(measure);
  const lens::MemberRef clock = clock_of(lens, measure);
  add_once(context.statement.time_fields, clock);
  if (distance(path_to(context, block.origin, clock_field(measure))).to_many) {
    cannot_express("one " + context.name_of(measure.entity) + " can have several such times");
  }
  append_tests(block.tests, measure.tests);
  const Timed timed = split_periods(lens, measure, block.tests);
  block.tests = timed.others;
  append_tests(block.tests, measure.moved_tests);

  const std::vector<std::size_t> keys = time_keys_of(lens, query, measure);
  const auto is_tabled = [&](const Move& move) {
    return lens::tabled_start(lens, move.grain).has_value();
  };
  if (keys.empty()) require_days(context, measure, timed.periods);
  if (keys.empty() && std::ranges::none_of(measure.moves, is_tabled)) {
    const Periods days = moved_periods(lens, measure, timed.periods, context.today);
    if (!is_held(measure) && days.size() == 1 && days != timed.periods &&
        days.front() != calendar::Period{}) {
      add_once(context.statement.notes, the_figure_for(lens, measure) + " reads the days " +
                                            calendar::describe(days.front()) + ".");
    }
    if (is_held(measure) && !days.empty()) block.until = days.front().until;
    return keep_to(block, days);
  }
  const Move first = measure.moves.empty() ? Move{Move::Kind::all_time} : measure.moves.front();
  if (!source.adds_rows && keys.size() == 1 && measure.moves.size() == 1 && !is_held(measure) &&
      first.kind == Move::Kind::earlier) {
    const Grain grain = query.keys[keys.front()].value.as<Field>()->grain;
    if (keeps_buckets(lens, measure, grain, first.span)) {
      source.lag = {keys.front(), first.span};
      const Measure flow{.moves = measure.moves};
      return keep_to(block,
                     moved_periods(lens, flow, timed.periods, context.today, grain <= Grain::day));
    }
  }
  block.cells = write_cells(context, query, measure, keys, timed.periods);
  std::erase_if(block.indexes, [&](std::size_t key) { return std::ranges::count(keys, key) > 0; });
  const bool only_runs = measure.moves.size() == 1 && first.kind == Move::Kind::running;
  keep_to(block,
          only_runs ? timed.periods : Periods{reach_of_cells(context, measure, timed.periods)});
}

Result write_summaries(Context& context, const Source& source) {
  const Query& breakdown = source.breakdown.value();
  Result rows = write_rows(context, breakdown);
  const std::size_t kept = source.keys.size();
  const Value* each = kept < breakdown.keys.size() ? &breakdown.keys[kept].value : nullptr;
  rows.nest(context, each != nullptr ? "by_" + name_of(context.lens, *each) : "figures");

  Result outer{.select = rows.select};
  for (const ResultColumn& column : rows.columns) {
    if (!column.is_group() || column.output.index >= kept) continue;
    outer.columns.emplace_back(column).output.index = source.keys[column.output.index];
  }
  outer.group_rows();
  for (const Block::Figure& figure : source.block.figures) {
    Input input;
    for (const ResultColumn& column : rows.columns) {
      const bool is_figure = !column.is_group() && column.output.role != Output::Role::stale;
      // A count that stands beside a sum is of all its rows.
      if (is_figure && column.output.index == figure.measure->summary->figure &&
          figure.measure->function == figure.measure->summary->function)
        input.value = column.value.sql;
    }
    outer.columns.push_back(
        {{call_sql(context.lens, *figure.measure, input)}, {figure.name, Output::Role::measure}});
  }
  for (const ResultColumn& column : rows.columns) {
    if (column.output.role != Output::Role::stale || kept == 0) continue;
    outer.columns.push_back(stale_column("bool_or(" + column.value.sql + ")"));
  }
  return outer;
}

}  // namespace

Source source_of(Context& context, const Query& query, const Measure& measure, bool adds_rows) {
  Source source{.keys = keys_in_force(query, measure), .adds_rows = adds_rows};
  Block& block = source.block;
  block = {{measure.entity},
           query.keys,
           source.keys,
           query.where,
           {{.measure = &measure, .name = measure.name}}};
  if (measure.time) block.origin.time = Field{measure.entity, measure.time};
  if (measure.summary != nullptr) {
    source.breakdown = breakdown_of(query, measure);
  } else if (follows_spine(context, query, measure)) {
    set_spine(context, query, source);
  } else if (reads_other_days(context, query, measure)) {
    append_tests(block.tests, stated_tests(context.lens, measure));
    set_days(context, query, measure, source);
  } else {
    // Its tests share the pass unless they change which rows stand for a group.
    std::vector<Test> own = measure.tests;
    append_tests(own, stated_tests(context.lens, measure));
    const bool changes_rows =
        measure.level != Level::none || measure.conversion != nullptr ||
        std::ranges::any_of(paths_read(context, block.origin, own),
                            [](const Path& path) { return distance(path).to_many; });
    append_tests(changes_rows ? block.tests : block.figures.front().only, own);
    const bool needs_time = measure.level != Level::none || measure.conversion != nullptr ||
                            reads_own_time(block, own) ||
                            std::ranges::any_of(context.lens.joins, &lens::Join::at_row_time);
    if (!needs_time) block.origin.time.reset();
  }
  return source;
}

bool can_share(const Source& one, const Source& other) {
  const Block& a = one.block;
  const Block& b = other.block;
  const auto stands_alone = [](const Source& source) {
    return source.spine || source.block.first().conversion != nullptr;
  };
  if (stands_alone(one) || stands_alone(other)) return false;
  if (a.first().snapshot != b.first().snapshot ||
      a.first().any_in_window != b.first().any_in_window ||
      (a.first().snapshot != nullptr && a.first().filters != b.first().filters)) {
    return false;
  }
  if (one.keys != other.keys || one.adds_rows != other.adds_rows ||
      one.breakdown != other.breakdown) {
    return false;
  }
  if (a.cells && daily_form(a.first()) != daily_form(b.first())) return false;
  if (a.cells && daily_form(a.first()) == DailyForm::first_days) return false;
  return one.breakdown ||
         (one.lag == other.lag && a.origin.entity == b.origin.entity &&
          a.origin.time == b.origin.time && a.tests == b.tests && a.cells == b.cells &&
          a.until == b.until && clock_field(a.first()) == clock_field(b.first()) &&
          a.first().level == b.first().level && a.first().level_per == b.first().level_per &&
          a.first().distinct_on == b.first().distinct_on);
}

Result write_source(Context& context, const Source& source) {
  if (source.breakdown) return write_summaries(context, source);
  return source.spine ? write_on_spine(context, source) : write_pass(context, source.block);
}

Result write_pass(Context& context, const Block& block) {
  if (block.first().conversion != nullptr) return write_conversions(context, block);
  if (auto result = write_from_days(context, block)) return std::move(*result);
  if (auto result = write_from_subtotals(context, block)) return std::move(*result);
  return write_block(context, block);
}

}  // namespace dst::sql
