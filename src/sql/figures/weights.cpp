#include "sql/figures/weights.h"

#include <algorithm>
#include <vector>

#include "lens/grains.h"
#include "query/days.h"
#include "sql/figures/series.h"

namespace dst::sql {
namespace {

std::string days_sql(const Context& context, const Query& query, const Measure& measure,
                     const Result& keys) {
  const lens::Lens& lens = context.lens;
  std::vector<Test> tests = query.where;
  tests.insert(tests.end(), measure.tests.begin(), measure.tests.end());
  const Timed timed = split_periods(lens, measure, tests);
  const auto is_time = [&](const Field& field) { return is_clock(lens, measure, field); };
  const bool is_one_stretch = timed.periods.size() == 1 && measure.moves.empty() &&
                              std::ranges::none_of(fields_read(Test{All{timed.others}}), is_time);
  const calendar::Period& period = timed.periods.front();
  const std::vector<std::size_t> buckets = time_keys_of(lens, query, measure);
  if (is_one_stretch && buckets.empty() && period.from && period.until) {
    return std::to_string((*period.until - *period.from).count());
  }
  const Grain grain =
      buckets.size() == 1 ? query.keys[buckets[0]].value.as<Field>()->grain : Grain::none;
  if (!is_one_stretch || !is_days(grain) || lens::tabled_start(lens, grain)) {
    cannot_express(
        spoken(measure.name) +
        " is multiplied by the length of a period, so name one, or ask by week or month");
  }
  std::string from = std::ranges::find_if(keys.columns, [&](const ResultColumn& column) {
                       return column.is_key_of(buckets.front());
                     })->value.sql;
  std::string until = "(" + from + " + " + step_sql(grain) + ")::date";
  if (period.from) from = "greatest(" + from + ", " + date_sql(*period.from) + ")";
  if (period.until) until = "least(" + until + ", " + date_sql(*period.until) + ")";
  return "(" + until + " - " + from + ")";
}

}  // namespace

std::string weight_sql(const Context& context, const Query& query, const Measure& measure,
                       const Result& keys) {
  return days_sql(context, query, measure, keys) + " / " + std::to_string(measure.weight_days) +
         ".0";
}

}  // namespace dst::sql
