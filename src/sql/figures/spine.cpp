#include "sql/figures/spine.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "lens/grains.h"
#include "sql/figures/series.h"
#include "sql/figures/spine_steps.h"
#include "sql/notes.h"
#include "sql/rows/values.h"

namespace dst::sql {
namespace {

using Indexes = std::vector<std::size_t>;
using Tests = std::vector<Test>;
using Kind = lens::Metric::Kind;

// Each step gives the block's own groups, the time keys that it is asked for, and the figure.
class SpineWriter {
 public:
  SpineWriter(Context& context, const Source& source)
      : context_(context),
        lens_(context.lens),
        block_(source.block),
        spine_(source.spine.value()),
        measure_(block_.first()),
        moves_(measure_.spine_moves),
        steps_(context, measure_, block_.keys, spine_) {}

  Result write() {
    add_once(context_.statement.time_fields, steps_.clock());
    Result result = from_move(0, spine_.keys);
    result.columns.push_back({{"1"}, {measure_.name + "_bucket", Output::Role::measure}});
    return result;
  }

 private:
  Result from_move(std::size_t move, const Indexes& keys) {
    const lens::Metric* offset =
        move < moves_.size() && moves_[move]->kind == Kind::offset ? moves_[move] : nullptr;
    const std::optional<std::size_t> finest = finest_of(keys);
    if (offset != nullptr && shifts_groups(lens_, *offset)) {
      if (!finest || (offset->stride && offset->stride->grain > Grain::year)) {
        cannot_express("an earlier figure of a formula over " + spoken(measure_.name) +
                       " needs buckets of one kind, such as weeks or months");
      }
      return beside_buckets(from_move(move + 1, {*finest}), keys, spine_.tests[move], offset,
                            false);
    }
    Tests tests;
    for (std::size_t i = move; i < spine_.tests.size(); ++i) {
      tests.insert(tests.end(), spine_.tests[i].begin(), spine_.tests[i].end());
    }
    if (move < moves_.size() && moves_.back()->kind == Kind::cumulative)
      return accumulated(keys, tests, offset);
    if (offset != nullptr && finest && moves_whole_buckets(*offset, steps_.grain_of(*finest))) {
      return beside_buckets(plain({*finest}, {}), keys, tests, offset, measure_.joins_spine);
    }
    return with_empty_buckets(
        offset != nullptr ? at_points(keys, tests, offset, nullptr) : plain(keys, tests), keys,
        tests);
  }

  // The key whose bucket settles those of all the others, if there is one.
  [[nodiscard]] std::optional<std::size_t> finest_of(const Indexes& keys) const {
    const std::size_t finest =
        std::ranges::min(keys, {}, [&](std::size_t key) { return steps_.grain_of(key); });
    const Grain grain = steps_.grain_of(finest);
    const auto follows = [&](std::size_t key) {
      const Grain other = steps_.grain_of(key);
      return other == grain || (grain <= Grain::day && other != Grain::hour_of_day) ||
             (grain != Grain::week && other <= Grain::year);
    };
    if (grain > Grain::year || !std::ranges::all_of(keys, follows)) return std::nullopt;
    return finest;
  }

  static bool moves_whole_buckets(const lens::Metric& offset, Grain grain) {
    if (!offset.stride) return grain <= offset.to_date && grain != Grain::week;
    return grain <= offset.stride->grain && offset.stride->grain <= Grain::year;
  }

  [[nodiscard]] Block block_by(const Indexes& keys) const {
    Block block = block_;
    block.keys = steps_.keys();
    block.indexes.insert(block.indexes.end(), keys.begin(), keys.end());
    std::ranges::sort(block.indexes);
    return block;
  }

  Result plain(const Indexes& keys, const Tests& tests) {
    Block block = block_by(keys);
    block.tests.insert(block.tests.end(), tests.begin(), tests.end());
    return write_pass(context_, block);
  }

  Result with_empty_buckets(Result figures, const Indexes& keys, const Tests& tests) {
    if (!measure_.joins_spine) return figures;
    return beside_buckets(std::move(figures), keys, tests, nullptr, true);
  }

  // Each bucket of the spine, with the groups that have its time or the one that it goes back to.
  Result beside_buckets(Result figures, const Indexes& keys, const Tests& tests,
                        const lens::Metric* offset, bool keeps_empty) {
    Result result = steps_.buckets(keys, tests);
    const std::string source = figures.nest_qualified(context_, measure_.name + "_by_bucket");
    keeps_empty = keeps_empty && spine_.keeps_empty_buckets;
    std::vector<std::string> matches;
    for (ResultColumn& theirs : figures.columns) {
      const auto ours = std::ranges::find_if(result.columns, [&](const ResultColumn& column) {
        return theirs.is_group() && column.is_group() &&
               column.output.index == theirs.output.index &&
               std::ranges::count(keys, column.output.index) > 0;
      });
      if (ours != result.columns.end()) {
        const Operand time =
            offset != nullptr ? offset_time(lens_, ours->value, *offset) : ours->value;
        matches.push_back(theirs.value.sql + " = " + time.sql);
        continue;
      }
      theirs.never_null &= !keeps_empty;
      result.columns.push_back(theirs);
    }
    result.select.from.push_back((keeps_empty ? "LEFT JOIN " : "JOIN ") + source + " ON " +
                                 all_of(matches));
    result.sort_groups();
    return result;
  }

  // One figure for each bucket of the rows' own grain, and then one of those for a longer bucket.
  Result accumulated(const Indexes& keys, const Tests& tests, const lens::Metric* offset) {
    const auto is_base = [&](std::size_t key) { return steps_.grain_of(key) == steps_.base(); };
    const bool is_finest = std::ranges::any_of(keys, is_base);
    Indexes finer = keys;
    if (!is_finest) finer.push_back(steps_.base_key());
    Result result =
        with_empty_buckets(at_points(finer, tests, offset, moves_.back()), finer, tests);
    if (!measure_.fill.empty()) {
      std::string& figure = result.columns.back().value.sql;
      figure = "coalesce(" + figure + ", " + measure_.fill + ")";
    }
    if (is_finest) return result;

    add_once(context_.statement.notes, reaggregation_note(*moves_.back()));
    result.nest(context_, measure_.name + "_by_" + names_of(steps_.base()).key);
    ResultColumn figure = result.take_figures().front();
    const std::string time = result.columns.back().value.sql;
    result.columns.pop_back();
    result.group_rows();
    using enum lens::Metric::PeriodAggregate;
    const auto how = moves_.back()->period_aggregate;
    std::string& sql = figure.value.sql;
    sql = how == average
              ? "avg(" + sql + ")"
              : "(array_agg(" + sql + " ORDER BY " + time + (how == last ? " DESC" : "") + "))[1]";
    result.columns.push_back(figure);
    return result;
  }

  [[nodiscard]] std::string reaggregation_note(const lens::Metric& cumulative) const {
    constexpr std::array takes{"that of the first ", "that of the last ", "the average over each "};
    return the_figure_for(lens_, {.name = cumulative.name, .entity = measure_.entity}) + " is " +
           takes.at(static_cast<std::size_t>(cumulative.period_aggregate)) +
           names_of(steps_.base()).noun + " of a period that has one.";
  }

  // The points of a cumulative metric. Where its window has a start, the point is each base bucket
  // in it, since an equality can be hashed.
  bool spread_over_windows(Result& points, const lens::Metric& cumulative) {
    Operand& point = points.columns.back().value;
    const std::string span = data_span(context_, {steps_.clock()}, false);
    const auto end_of_data = [&](const char* column) {
      return "(SELECT " + bucket_value(lens_, {column, Type::timestamp}, steps_.base()).sql +
             " FROM " + span + ")";
    };
    const bool has_start = cumulative.stride || cumulative.to_date != Grain::none;
    const std::string last = point.sql;
    const std::string start = has_start ? offset_time(lens_, point, cumulative).sql : "";
    points.select.where = {last + " >= " + end_of_data("first_time")};
    if (has_start) {
      points.select.where.push_back(start + " <= " + end_of_data("last_time"));
      points.select.from.push_back("CROSS JOIN generate_series(" + last + "::timestamp, " + start +
                                   "::timestamp, -" + step_sql(steps_.base()) +
                                   ") AS reach (moment)");
      if (cumulative.stride) points.select.where.push_back("reach.moment > " + start);
      point.sql = is_sub_day(steps_.base()) ? "reach.moment" : "reach.moment::date";
    }
    points.nest_qualified(context_, "spine_windows");
    return has_start;
  }

  Result at_points(const Indexes& keys, const Tests& tests, const lens::Metric* offset,
                   const lens::Metric* cumulative) {
    if (measure_.level != Measure::Level::none || measure_.conversion != nullptr) {
      cannot_express(spoken(measure_.name) + " can go back only by whole buckets");
    }
    Result points = steps_.points(keys, tests, offset);
    const bool is_exact = cumulative == nullptr || spread_over_windows(points, *cumulative);
    const std::string reads = (is_exact ? " = " : " <= ") + points.take_figures().front().value.sql;
    const std::string source = points.select.from.front();

    const std::size_t base = steps_.base_key();
    const bool has_subtotals = can_be_recombined(measure_);
    Block block = block_by({});
    block.origin.is_moved = true;
    if (!has_subtotals) {
      Result result = write_block(context_, block, [&](Scope& scope, const Origin& origin) {
        const std::string time = field_value(scope, origin, {.grain = steps_.base()}).sql;
        scope.attach("JOIN", source, source, [&](const std::string&) { return time + reads; });
        return points.columns;
      });
      result.sort_groups();
      return result;
    }
    block.indexes.push_back(base);
    Result result = write_pass(context_, block);
    result.nest_qualified(context_, measure_.name + "_subtotals");
    ResultColumn figure = result.take_figures().front();
    result.select.from.push_back("JOIN " + source + " ON " + result.columns.back().value.sql +
                                 reads);
    result.columns.pop_back();
    result.columns.insert(result.columns.end(), points.columns.begin(), points.columns.end());
    result.sort_groups();
    result.group_rows();
    figure.value.sql = recombined_sql(measure_, figure.value.sql);
    result.columns.push_back(figure);
    return result;
  }

  Context& context_;
  const lens::Lens& lens_;
  const Block& block_;
  const OnSpine& spine_;
  const Measure& measure_;
  const std::vector<const lens::Metric*>& moves_;
  SpineSteps steps_;
};

}  // namespace

Result write_on_spine(Context& context, const Source& source) {
  return SpineWriter(context, source).write();
}

}  // namespace dst::sql
