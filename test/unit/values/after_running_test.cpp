#include "values/fixture.h"

namespace dst::guard {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* investigation = "empty_result_investigation";

calendar::Period year(int number) {
  return {std::chrono::year(number) / 1 / 1, std::chrono::year(number + 1) / 1 / 1};
}

query::Test in(const calendar::Period& period, const query::Field& field = {}) {
  return {query::During{field, period}};
}

class AfterRunning : public ValueGuard {
 protected:
  ValueVerdict after_zero() { return after({{"0"}}); }

  void measure_shipping_fee() {
    count_orders({});
    const MemberRef fee = column("order.shipping_fee");
    asked.value().figures = {{query::Aggregate{query::Function::sum, fee.entity,
                                               query::Value{field("order.shipping_fee")}}}};
    inspection.aggregates = {{"sum", false, {{"public", "orders", "order", "shipping_fee"}}}};
  }

  void use_sql(const std::string& text) {
    sql = text;
    inspection.tables = {{"public", "orders"}};
    inspection.outputs = {{.aggregate = true}};
  }
};

TEST_F(AfterRunning, AResultWithEvidenceCostsNoRead) {
  count_orders({is("order.status", {"open"})});
  EXPECT_TRUE(carries_on(after({{"3"}})));
  EXPECT_EQ(check(investigation), "none");
}

TEST_F(AfterRunning, AnHonestZeroPassesAndSaysWhatWasChecked) {
  count_orders({is("order.status", {"open"}), is("order.channel", {"web"})});
  database.will_list({"open"});
  database.will_list({"web"});
  EXPECT_TRUE(carries_on(after_zero()));
  EXPECT_EQ(check(investigation), "pass");
  EXPECT_THAT(findings.checks.at(0).reason, HasSubstr("channel \"web\" is stored"));
}

TEST_F(AfterRunning, TwoGoodFiltersDoNotConfirmAThird) {
  count_orders({is("order.status", {"open"}), is("order.channel", {"web"}),
                is("order.ship_country", {"Peru"})});
  database.will_list({"open"});
  database.will_list({"web"});
  EXPECT_TRUE(carries_on(after_zero()));
  EXPECT_EQ(probe.reads(), 2);
  EXPECT_EQ(check(investigation), "fail");
  EXPECT_THAT(findings.notes, ElementsAre(HasSubstr("\"Peru\" could not be checked")));
}

TEST_F(AfterRunning, ARepairedLiteralIsNotReadAgain) {
  count_orders({is("order.status", {"OPEN"})});
  database.will_list({"open"});
  asked = repaired(after_zero());
  EXPECT_TRUE(carries_on(before()));
  EXPECT_TRUE(carries_on(after_zero()));
  EXPECT_EQ(check(investigation), "pass");
}

TEST_F(AfterRunning, NoRowsNullsAndWrappedZerosAreAllEmpty) {
  use_sql("SELECT round(coalesce(sum(total), 0), 2) FROM orders o WHERE status = 'lost'");
  compare("status", {"lost"});
  database.will_list({"open"});
  for (const auto& rows :
       std::vector<std::vector<std::vector<Cell>>>{{}, {{std::nullopt}}, {{"0.00"}}}) {
    EXPECT_EQ(std::get<NonAnswer>(after(rows)).reason, "unknown_value");
  }
  EXPECT_TRUE(carries_on(after({{"0.01"}})));
}

TEST_F(AfterRunning, AStoredZeroInAListIsEvidence) {
  use_sql("SELECT total FROM orders o WHERE status = 'open'");
  inspection.outputs[0].aggregate = false;
  compare("status", {"open"});
  EXPECT_TRUE(carries_on(after_zero()));
  EXPECT_EQ(check(investigation), "none");
}

TEST_F(AfterRunning, AFilterOnSomethingComputedLeavesADoubt) {
  use_sql("SELECT count(*) FROM orders o WHERE lower(status) = 'Open'");
  compare("status", {"Open"}).bare = false;
  database.will_give({"true"});
  EXPECT_TRUE(carries_on(after_zero()));
  EXPECT_EQ(check(investigation), "fail");
}

TEST_F(AfterRunning, CertifiedSqlIsDoubtedButNotQuestioned) {
  use_sql("SELECT count(*) FROM orders o WHERE status = 'OPEN'");
  compare("status", {"OPEN"});
  certified = true;
  database.will_give({"true"});
  database.will_list({"open"});
  EXPECT_TRUE(carries_on(after_zero()));
  EXPECT_EQ(check(investigation), "fail");
}

TEST_F(AfterRunning, AnEmptyTableIsNoDataEvenWithAFilter) {
  count_orders({is("order.status", {"open"})});
  database.will_list({});
  database.will_give({"false"});
  EXPECT_EQ(std::get<NonAnswer>(after_zero()).reason, "no_data");
}

TEST_F(AfterRunning, AMeasureWithNoValuesIsNoData) {
  measure_shipping_fee();
  database.will_give({"false"});
  database.will_give({"true"});
  EXPECT_THAT(std::get<NonAnswer>(after({{std::nullopt}})).message,
              HasSubstr("no row of it has a value for shipping fee"));
}

TEST_F(AfterRunning, AMeasureThatSumsToZeroIsAnAnswer) {
  measure_shipping_fee();
  database.will_give({"true"});
  EXPECT_TRUE(carries_on(after_zero()));
  EXPECT_EQ(check(investigation), "pass");
}

TEST_F(AfterRunning, APeriodOutsideTheDataSaysWhatIsCovered) {
  for (const int outside : {2020, 2025}) {
    count_orders({in(year(outside))});
    database.will_give({"2021-01-01", "2024-12-31"});
    const auto declined = std::get<NonAnswer>(after_zero());
    EXPECT_EQ(declined.reason, "no_data");
    EXPECT_THAT(declined.message, HasSubstr("only from 2021-01-01 to 2024-12-31"));
  }
}

TEST_F(AfterRunning, OneDayOfOverlapMakesNoneTheAnswer) {
  count_orders({in(year(2020))});
  database.will_give({"2020-12-31", "2024-12-31"});
  EXPECT_TRUE(carries_on(after_zero()));
  EXPECT_EQ(check(investigation), "pass");
  EXPECT_THAT(findings.notes, ElementsAre("The order data starts on 2020-12-31."));
}

TEST_F(AfterRunning, AnExcludedPeriodMayLieOutsideTheData) {
  count_orders({negated(in(year(2010)))});
  database.will_give({"true"});
  database.will_give({"2021-01-01", "2024-12-31"});
  EXPECT_TRUE(carries_on(after_zero()));
}

TEST_F(AfterRunning, AnUnreadableRangeLeavesADoubt) {
  count_orders({in(year(2020))});
  database.will_fail();
  database.will_give({"true"});
  EXPECT_TRUE(carries_on(after_zero()));
  EXPECT_EQ(check(investigation), "fail");
}

TEST_F(AfterRunning, AnIndexShowsWhereTheDataEnds) {
  count_orders({in(year(2024))});
  database.will_give({"2021-01-01", "2024-12-31"});
  EXPECT_TRUE(carries_on(after({{"7"}})));
  EXPECT_THAT(findings.notes, IsEmpty());
  database.will_give({"2021-01-01", "2024-12-30"});
  EXPECT_TRUE(carries_on(after({{"7"}})));
  EXPECT_THAT(findings.notes, ElementsAre("The order data ends on 2024-12-30."));
}

TEST_F(AfterRunning, AStoppedFeedIsNotACollapse) {
  count_orders({});
  using Operator = query::Arithmetic::Operator;
  std::vector<query::Value>& figures = asked.value().figures;
  const query::Value now{query::Only{figures[0], in(year(2025))}};
  const query::Value then{query::Only{figures[0], in(year(2024))}};
  figures = {now,
             then,
             {query::Arithmetic{Operator::subtract, now, then}},
             {query::Arithmetic{Operator::growth, now, then}}};
  database.will_give({"2021-01-01", "2024-12-31"});
  EXPECT_EQ(std::get<NonAnswer>(after({{"0", "40", "-40", "-1"}})).reason, "no_data");
}

TEST_F(AfterRunning, PeriodsAreFoundInSql) {
  use_sql(
      "SELECT count(*) FROM orders o WHERE shipped_on >= '2020-01-01' AND shipped_on < "
      "'2021-01-01'");
  compare("shipped_on", {"2020-01-01"}, Type::date).op = Comparison::Op::at_least;
  compare("shipped_on", {"2021-01-01"}, Type::date).op = Comparison::Op::less;
  database.will_give({"2021-01-01", "2024-12-31"});
  EXPECT_EQ(std::get<NonAnswer>(after_zero()).reason, "no_data");

  inspection.comparisons.back().op = Comparison::Op::at_most;
  database.will_give({"2021-01-01", "2024-12-31"});
  EXPECT_TRUE(carries_on(after_zero()));
}

}  // namespace
}  // namespace dst::guard
