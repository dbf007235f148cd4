#include "project_fixture.h"

namespace dst::lens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Metrics = ProjectTest;

TEST_F(Metrics, Faults) {
  for (const auto& [keys, fault] : std::map<std::string, std::string>{
           {"expr: order_line.quantity", "\"metrics.agg\" is required"},
           {"agg: sum", "\"metrics.expr\" is required"},
           {"agg: sum, expr: sum(order_line.quantity)", "no aggregate"},
           {"agg: sum, expr: order_line.revenue", "is a metric; use it as {revenue}"},
           {"agg: count, distinct_on: id", "only for agg: sum_distinct_on"},
           {"agg: count, currency: dollars", "ISO 4217"},
           {"agg: count, additivity: level", "needs an agg_time_field"},
           {"agg: count, period_weight: days", "is only for type: ratio"},
           {"agg: count, window_reading: snapshot", "is only for additivity: level"},
           {"agg: count, filters: tag.id = 1", "would multiply rows"},
           {"type: ratio, numerator: revenue", "\"metrics.denominator\" is required"},
           {"type: ratio, numerator: revenu, denominator: revenue", "did you mean \"revenue\"?"},
           {"type: ratio, numerator: m, denominator: revenue", "is defined by itself"},
           {"type: ratio, numerator: revenue, denominator: revenue, additivity: level",
            "ratio of flows"},
           {"type: derived, expr: '1 + 1'", "must name other metrics"},
           {"type: derived, expr: '{revenue} / count(*)'", "it holds an aggregate"},
           {"type: derived, expr: '{revenue}) + (1'", "brackets do not balance"}}) {
    files = test::shop_files();
    add_metric("name: m, " + keys);
    EXPECT_THAT(faults(), HasSubstr(fault));
  }
}

TEST_F(Metrics, ExportedDefaultsAndLegacyTypesLoad) {
  add_metric(
      "name: m, type: number, agg: count, expr: '*', numerator: null, filters: [], period_weight: "
      "null");
  EXPECT_EQ(metric("order_line", "m").kind, Metric::Kind::simple);
  EXPECT_EQ(metric("order_line", "m").value, std::nullopt);
}

TEST_F(Metrics, AFormulaIsCutAtItsOperandsButNotInStrings) {
  add_metric(
      R"(name: m, type: derived, expr: "CASE WHEN { Revenue } > 5 THEN {units_sold} ELSE length('{a}') END")");
  EXPECT_THAT(metric("order_line", "m").formula,
              ElementsAre("CASE WHEN ", " > 5 THEN ", " ELSE length('{a}') END"));
  const std::vector<MetricRef> operands = metric("order_line", "m").operands;
  EXPECT_THAT(operands, ElementsAre(ref("order_line", "revenue"), ref("order_line", "units_sold")));
}

TEST_F(Metrics, NestingIsBounded) {
  const auto chain = [&](int length, const std::string& more) {
    files = test::shop_files();
    add_metric("name: m1, agg: count");
    for (int i = 2; i <= length; ++i) {
      const std::string before = "{m" + std::to_string(i - 1) + "}";
      add_metric("name: m" + std::to_string(i) + ", type: derived, expr: '" + before +
                 (more.empty() ? "" : more + before) + "'");
    }
    return faults();
  };
  EXPECT_EQ(chain(16, ""), "");
  EXPECT_THAT(chain(17, ""), HasSubstr("nested more than 16 deep"));
  EXPECT_EQ(chain(9, " + "), "");
  EXPECT_THAT(chain(10, " + "), HasSubstr("more than 256 aggregates"));
}

TEST_F(Metrics, ASelectedMetricNeedsItsOperands) {
  edit(lens_path, "online_share]", "online_share, return_rate]");
  EXPECT_THAT(faults(), HasSubstr("uses \"returned_orders\", which lens \"shop\" does not select"));
}

TEST_F(Metrics, SelectingAnUnknownMetricIsAFault) {
  edit(lens_path, "buyers", "buyrs");
  EXPECT_THAT(faults(), HasSubstr("has no metric \"buyrs\"; did you mean \"buyers\"?"));
}

TEST_F(Metrics, TwoSelectedMetricsCannotShareAName) {
  add_metric("name: buyers, agg: count");
  EXPECT_THAT(faults(), HasSubstr("metric \"buyers\" is already defined in"));
}

TEST_F(Metrics, ADroppedNameIsNotExcludedWhileAnotherEntityServesIt) {
  add_metric("name: returned_orders, agg: count");
  EXPECT_FALSE(find_named(entity("order").metrics, "returned_orders"));
  EXPECT_FALSE(metric("order", "return_rate").selected);
}

// As a count of rows, it would get every count refused.
TEST_F(Metrics, ADroppedMetricThatLeavesTheLensKeepsOnlyItsNames) {
  files[lens_path] = "{name: shop, select: {entities: [{name: order_line, metrics: []}]}}";
  const Metric& cost = metric("order_line", "cost_of_goods");
  EXPECT_EQ(cost.kind, Metric::Kind::derived);
  EXPECT_THAT(cost.formula, ElementsAre("NULL"));
  EXPECT_TRUE(metric("order_line", "revenue").value);

  edit(lens_path, "[]", "[cost_of_goods]");
  EXPECT_THAT(faults(), HasSubstr("lens \"shop\" does not select entity \"product\""));
}

}  // namespace
}  // namespace dst::lens
