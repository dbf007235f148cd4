// Percentiles, operands of other entities, windows, offsets and levels.
#include <map>

#include "lens/listing.h"
#include "lens/metric_text.h"
#include "project_fixture.h"

namespace dst::lens {
namespace {

using calendar::Span;
using calendar::Unit;
using testing::ElementsAre;
using testing::HasSubstr;

class MetricKinds : public ProjectTest {
 protected:
  const Metric& made(const std::string& keys, const std::string& owner = "order_line") {
    files = test::shop_files();
    files[entity_path(owner)] += "  - {name: m, " + keys + "}\n";
    return metric(owner, "m");
  }

  std::string formula(const std::string& expr) {
    return join(made("type: derived, expr: \"" + expr + "\"").formula, "$");
  }
};

TEST_F(MetricKinds, Faults) {
  const std::string rolling = "type: cumulative, of: revenue, ";
  for (const auto& [keys, fault] : std::map<std::string, std::string>{
           {"agg: median", "\"metrics.expr\" is required"},
           {"agg: median, expr: order.status", "a percentile is of numbers or intervals"},
           {"agg: median, percentile: 0.9, expr: order.total", "is only for agg: percentile"},
           {"agg: percentile, expr: order.total", "is required for agg: percentile"},
           {"agg: percentile, percentile: 90, expr: order.total", "must be a number from 0 to 1"},
           {"agg: count, of: revenue", "is only for type: cumulative, offset or conversion"},
           {"agg: count, window: 7 days", "is only for type: cumulative"},
           {"type: cumulative", "\"metrics.of\" is required"},
           {"type: cumulative, of: m", "is defined by itself"},
           {"type: cumulative, of: stock_on_hand", "which holds a level"},
           {"type: cumulative, of: revenu", "did you mean \"revenue\"?"},
           {rolling + "agg: sum", "is only for a simple metric"},
           {rolling + "expr: order.total", "is only for a simple or derived metric"},
           {rolling + "by: 1 day", "is only for type: offset"},
           {rolling + "window: 7 days, to_date: month", "cannot go with \"window\""},
           {rolling + "window: 0 days", "must be 1 to 10000 days"},
           {rolling + "window: -1 days", "must be 1 to 10000 days"},
           {rolling + "window: 10001 days", "must be 1 to 10000 days"},
           {rolling + "window: 99999999999 days", "must be 1 to 10000 days"},
           {rolling + "window: 1.5 days", "must be 1 to 10000 days"},
           {rolling + "window: 7", "must be 1 to 10000 days"},
           {rolling + "window: 7 hours", "must be 1 to 10000 days"},
           {rolling + "to_date: day", "use week, month, quarter, year, fiscal_quarter or"},
           {rolling + "to_date: hour", "cannot have \"to_date\" \"hour\""},
           {rolling + "to_date: day_of_week", "cannot have \"to_date\""},
           {rolling + "to_date: moon", "cannot have \"to_date\""},
           {rolling + "additivity: level", "is cumulative, so it cannot be a level"},
           {"type: offset, of: revenue", "\"metrics.by\" is required"},
           {"type: offset, of: revenue, by: 1 month, to_date: year", "only for type: cumulative"},
           {"agg: count, level_per: [product_id]", "with additivity: level"},
           {"agg: count, additivity: level, level_per: [product_id]", "needs an agg_time_field"},
           {"agg: count, additivity: level, level_per: [prodct_id]", "did you mean \"product_id\""},
           {"type: derived, expr: '{} + 1'", "has {} with no name"},
           {"type: derived, expr: '{revenue} + {units_sold'", "must name other metrics"},
           {"type: derived, expr: '{returned_orders}'", "which lens \"shop\" does not select"},
           {"type: derived, expr: '{product.revenue}'", "which is no metric"},
           {"type: ratio, numerator: revenue, denominator: buyers, filters: product.price > 1",
            "lead from \"order\" to \"product\""}}) {
    files = test::shop_files();
    add_metric("name: m, " + keys);
    EXPECT_THAT(faults(), HasSubstr(fault)) << keys;
  }
}

TEST_F(MetricKinds, APercentileHasItsFractionAndUnit) {
  const Metric median = made("agg: Median, expr: order_line.quantity, unit: pieces");
  EXPECT_EQ(median.aggregate, Metric::Aggregate::percentile);
  EXPECT_EQ(median.fraction, 0.5);
  EXPECT_EQ(median.unit, "pieces");
  EXPECT_EQ(aggregate_sql(made("agg: percentile, percentile: 0.95, expr: order.total"), "x"),
            "percentile_cont(0.95) WITHIN GROUP (ORDER BY x)");
}

TEST_F(MetricKinds, AnOperandIsAnyMetricOfTheLens) {
  const Metric ratio = made(
      "type: ratio, numerator: shipping_paid, denominator: Buyers, filters: order.channel = 'web'");
  EXPECT_THAT(ratio.operands,
              ElementsAre(ref("order_line", "shipping_paid"), ref("order", "buyers")));
  const Metric named = made("type: derived, expr: '{order.order_count} + 1'");
  EXPECT_THAT(named.operands, ElementsAre(ref("order", "order_count")));
}

TEST_F(MetricKinds, ACircleThroughAnotherEntityIsAFault) {
  add_metric("name: there, type: derived, expr: '{back}'");
  files[entity_path("stock_snapshot")] += "  - {name: back, type: derived, expr: '{there}'}\n";
  EXPECT_THAT(faults(), HasSubstr("is defined by itself"));
}

TEST_F(MetricKinds, ItsOwnEntitysMetricComesFirst) {
  add_metric("name: returned_orders, agg: count");
  edit(lens_path, "online_share]", "online_share, return_rate]");
  EXPECT_THAT(faults(), HasSubstr("uses \"returned_orders\", which lens \"shop\" does not select"));
}

TEST_F(MetricKinds, AnOperandOutsideTheLensLeavesADroppedMetricItsNames) {
  add_metric("name: m, type: ratio, numerator: revenue, denominator: stock_on_hand");
  files[lens_path] = "{name: shop, select: {entities: [{name: order_line, metrics: [revenue]}]}}";
  EXPECT_THAT(metric("order_line", "m").formula, ElementsAre("NULL"));
  edit(lens_path, "[revenue]", "[revenue, m]");
  EXPECT_THAT(faults(), HasSubstr("uses \"stock_on_hand\", which lens \"shop\" does not select"));
}

TEST_F(MetricKinds, ADroppedMetricMayUseADroppedOneOfAnotherEntity) {
  add_metric("name: m, type: ratio, numerator: revenue, denominator: returned_orders");
  edit(lens_path, "- order_line", "- {name: order_line, metrics: [revenue]}");
  const Metric dropped = metric("order_line", "m");
  EXPECT_EQ(dropped.operands.at(1), ref("order", "returned_orders"));

  files[entity_path("stock_snapshot")] += "  - {name: returned_orders, agg: count}\n";
  edit(lens_path, "- stock_snapshot", "- {name: stock_snapshot, metrics: []}");
  EXPECT_THAT(faults(), HasSubstr("several entities have; write it as order.returned_orders"));
}

TEST_F(MetricKinds, EachDivisorThatCanBeZeroIsGuarded) {
  for (const auto& [expr, expected] : std::map<std::string, std::string>{
           {"{revenue} / {buyers} - 1", "$ / nullif($, 0) - 1"},
           {"{revenue}/{buyers}*100", "$/nullif($, 0)*100"},
           {"{revenue} % {buyers} / {buyers}", "$ % nullif($, 0) / nullif($, 0)"},
           {"{revenue} / ({buyers} - 1)", "$ / nullif(($ - 1), 0)"},
           {"1 / (1 / {buyers})", "1 / nullif((1 / nullif($, 0)), 0)"},
           {"1 / -{buyers} + 2", "1 / nullif(-$, 0) + 2"},
           {"1 / {buyers} ^ -2 * 3", "1 / nullif($ ^ -2, 0) * 3"},
           {"1 / @ {buyers} - 2 > 1", "1 / nullif(@ $ - 2, 0) > 1"},
           {"1 / {buyers}::numeric(9, 2) + 1", "1 / nullif($::numeric(9, 2), 0) + 1"},
           {"1 / {buyers}::double precision * 2", "1 / nullif($::double precision, 0) * 2"},
           {"round(1 / pg_catalog.abs({buyers}), 2)", "round(1 / nullif(pg_catalog.abs($), 0), 2)"},
           {"CAST(1 / {buyers} AS int)", "CAST(1 / nullif($, 0) AS int)"},
           {"1 / CASE WHEN true THEN {buyers} END + 1",
            "1 / nullif(CASE WHEN true THEN $ END, 0) + 1"},
           {"CASE WHEN 1 / {buyers} IS NULL THEN 1 / {buyers} END",
            "CASE WHEN 1 / nullif($, 0) IS NULL THEN 1 / nullif($, 0) END"},
           {"mod({revenue}, {buyers} + 1)", "mod($, nullif($ + 1, 0))"},
           {"{revenue} / 0.0", "$ / nullif(0.0, 0)"},
           {"{revenue} / 0.4::int", "$ / nullif(0.4::int, 0)"},
           {"1 / nullif({buyers}, 5)", "1 / nullif(nullif($, 5), 0)"},
           {"1 / NULLIF({buyers}, 0)", "1 / NULLIF($, 0)"},
           {"{revenue} / 100.0 / -2 % '7'", "$ / 100.0 / -2 % '7'"},
           {"{revenue} + length('a / b')", "$ + length('a / b')"}}) {
    EXPECT_EQ(formula(expr), expected);
  }
}

TEST_F(MetricKinds, AWindowOrAnOffsetIsASpan) {
  EXPECT_EQ(made("type: cumulative, of: revenue, window: 7 Days").span, (Span{7, Unit::day}));
  EXPECT_EQ(made("type: cumulative, of: revenue, window: 10000 days").span->count, 10'000);
  EXPECT_EQ(made("type: offset, of: revenue, by: 1 quarter").span, (Span{1, Unit::quarter}));
  EXPECT_EQ(made("type: cumulative, of: revenue, to_date: fiscal year").to_date,
            calendar::Grain::fiscal_year);
}

TEST_F(MetricKinds, EachMoveHasItsWords) {
  for (const auto& [keys, words] : std::map<std::string, std::string>{
           {"type: cumulative, window: 4 weeks", "over the last 4 weeks"},
           {"type: cumulative, to_date: month", "over the month to date"},
           {"type: cumulative", "over all time so far"},
           {"type: offset, by: 1 year", "1 year earlier"}}) {
    const Metric moved = made("of: revenue, " + keys);
    EXPECT_EQ(move_text(lenses[0].lens, moved), words);
    const Listing rows = list_metrics(lenses[0].lens);
    const auto row = std::ranges::find(rows, Cell("m"), [](const auto& one) { return one[1]; });
    EXPECT_THAT(keys, HasSubstr("type: " + row->at(5).value()));
  }
}

TEST_F(MetricKinds, AMovedMetricLooksLikeItsOperandUnlessItSaysOtherwise) {
  const Metric same = made("type: offset, of: revenue, by: 1 month");
  EXPECT_EQ(same.format, Metric::Format::currency);
  EXPECT_EQ(same.currency, "USD");
  EXPECT_EQ(made("type: cumulative, of: revenue, format: number").format, Metric::Format::number);
  EXPECT_EQ(made("type: cumulative, of: revenue, currency: eur").currency, "EUR");
  add_metric("name: pieces, agg: count, unit: pieces");
  add_metric("name: all_pieces, type: cumulative, of: pieces");
  EXPECT_EQ(metric("order_line", "all_pieces").unit, "pieces");
}

TEST_F(MetricKinds, EveryMeasureUnderAMoveNeedsATime) {
  files[entity_path("staff")] += "metrics:\n  - {name: heads, agg: count}\n";
  add_metric("name: per_head, type: ratio, numerator: revenue, denominator: heads");
  add_metric("name: m, type: offset, of: per_head, by: 1 year");
  EXPECT_THAT(faults(), HasSubstr("metric \"m\" needs a time for \"heads\""));
  edit(entity_path("staff"), "agg: count", "agg: count, agg_time_field: hired_on");
  EXPECT_EQ(faults(), "");
}

TEST_F(MetricKinds, ALevelIsPerKeyOrOfValidRows) {
  const Metric level =
      made("agg: count, additivity: level, level_per: [product_id, warehouse]", "stock_snapshot");
  EXPECT_EQ(level_text(entity("stock_snapshot"), level),
            "at the last row of each product_id and warehouse so far");

  files = test::shop_files();
  edit(entity_path("order"), "default_time_field: ordered_at",
       "valid: {from: ordered_at, to: shipped_on}");
  files[entity_path("order")] += "  - {name: backlog, agg: count, additivity: level}\n";
  edit(lens_path, "online_share]", "online_share, backlog]");
  add_metric("name: old_backlog, type: offset, of: backlog, by: 1 week");
  EXPECT_EQ(faults(), "");
  edit(entity_path("order"), "additivity: level", "additivity: level, level_per: customer_id");
  EXPECT_THAT(faults(), HasSubstr("needs an agg_time_field"));
}

}  // namespace
}  // namespace dst::lens
