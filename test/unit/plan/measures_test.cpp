#include "builder.h"

namespace dst::plan {
namespace {

class Measures : public PlanTest {
 protected:
  [[nodiscard]] lens::MetricRef operand(const std::string& name) const {
    return {metric(name).entity, metric(name).index};
  }

  [[nodiscard]] lens::MemberRef member(const std::string& name) const {
    return {*field(name).entity, *field(name).member};
  }

  lens::Metric& definition(const std::string& name) {
    return lens.entities[metric(name).entity].metrics[metric(name).index];
  }
};

TEST_F(Measures, AFilterGoesInWhereOnlyIfEveryOperandHasIt) {
  EXPECT_THAT(sql({.measures = {metric("order.online_billings")},
                   .filters = {is("order.status", {"paid"})}}),
              EndsWith("\n  AND (\"order\".channel = 'web' OR \"order\".channel = 'app')"));
  EXPECT_THAT(sql({.measures = {metric("order.online_share")}}),
              AllOf(HasSubstr(" FILTER (WHERE ("), Not(HasSubstr("\nWHERE"))));
}

TEST_F(Measures, EachOperandOfARatioHasItsOwnTimeField) {
  definition("order.average_order_value").operands = {operand("order.shipped_orders"),
                                                      operand("order.order_count")};
  const Statement written = statement(
      {.measures = {metric("order.average_order_value")}, .filters = {during(year(2024y))}});
  EXPECT_THAT(written.time_fields,
              ElementsAre(member("order.shipped_on"), member("order.ordered_at")));
  EXPECT_THAT(written.sql, HasSubstr("CROSS JOIN"));
  EXPECT_THAT(sql({.measures = {metric("order.average_order_value")}}), Not(HasSubstr("JOIN")));
}

TEST_F(Measures, AFormulaNeverDividesIntegers) {
  lens::Metric& derived = definition("order.offline_billings");
  derived.operands = {operand("order.buyers"), operand("order.order_count")};
  derived.formula = {"", " / ", ""};
  EXPECT_THAT(sql({.measures = {metric("order.offline_billings")}}),
              HasSubstr("(1.0 * count(DISTINCT \"order\".customer_id)) / (1.0 * count(*))"));
}

TEST_F(Measures, SumDistinctOnAddsOneValueAKey) {
  EXPECT_THAT(sql({.measures = {metric("order_line.shipping_paid")}}),
              AllOf(HasSubstr("SELECT max(\"order\".shipping_fee) AS shipping_paid_value"),
                    HasSubstr("GROUP BY order_line.order_id\n"),
                    HasSubstr("SELECT sum(shipping_paid_value)")));
}

TEST_F(Measures, OnlyTimeChoosesTheLastSnapshot) {
  const Statement written = statement(
      {.measures = {metric("stock_snapshot.stock_on_hand")},
       .filters = {is("stock_snapshot.warehouse", {"North"}), during({.until = 2025y / 1 / 1})}});
  EXPECT_THAT(written.sql,
              EndsWith("stock_snapshot.taken_on = (SELECT max(stock_snapshot.taken_on) FROM "
                       "public.stock_snapshots AS stock_snapshot"
                       " WHERE stock_snapshot.taken_on < DATE '2025-01-01')"));
  EXPECT_THAT(written.notes, ElementsAre(HasSubstr("last snapshot")));
}

TEST_F(Measures, ACalendarTableCountsAsTheSnapshotsTime) {
  use({"{name: cash, source: {table: cash}, default_time_field: day, fields: [{name: day}, {name: "
       "held}],"
       " metrics: [{name: balance, agg: sum, expr: cash.held, additivity: level}]}",
       "{name: days, source: {table: days}, fields: [{name: day}], dimensions: [{name: term}]}",
       "{left: cash, right: days, on: cash.day = days.day, relationship: many_to_one}"},
      {"cash(day date, held numeric)", "days(day date key, term text)"});
  EXPECT_THAT(sql({.measures = {metric("cash.balance")}, .groups = {field("days.term")}}),
              HasSubstr("GROUP BY days.term)"));
}

TEST_F(Measures, WhatDoesNotAddUpIsNeverAddedUp) {
  Plan plan{.measures = {metric("order.average_order_value")},
            .groups = {{.bucket = Bucket::month}},
            .derived = {Derived::Kind::share}};
  EXPECT_THAT(declined(plan), HasSubstr("has no share"));
  plan.derived.kind = Derived::Kind::running_total;
  plan.measures = {metric("stock_snapshot.stock_on_hand")};
  EXPECT_THAT(declined(plan), HasSubstr("do not add up over time"));
  plan.measures = {metric("order.buyers")};
  EXPECT_THAT(sql(plan), Not(HasSubstr(" OVER ")));
}

TEST_F(Measures, AComparisonReadsTheRowsOnce) {
  const Plan plan{
      .measures = {metric("order.billed_amount")},
      .derived = {.kind = Derived::Kind::comparison, .periods = {year(2024y), year(2022y)}}};
  EXPECT_THAT(sql(plan), Not(HasSubstr("WITH")));
  EXPECT_THAT(column_names(plan), ElementsAre("billed_amount", "billed_amount_baseline",
                                              "billed_amount_difference", "billed_amount_growth"));
  EXPECT_EQ(statement(plan).columns[2].currency, "USD");
  EXPECT_EQ(statement(plan).columns[3].format, lens::Metric::Format::percent);
}

TEST_F(Measures, PeriodsThatTouchAreReadAsOneRange) {
  Plan plan{.measures = {metric("order.billed_amount")},
            .derived = {.kind = Derived::Kind::comparison, .periods = {year(2024y), year(2023y)}}};
  EXPECT_THAT(sql(plan), Not(HasSubstr(" OR ")));
  plan.derived.periods[1] = year(2022y);
  EXPECT_THAT(sql(plan), HasSubstr(" OR "));
}

TEST_F(Measures, SubtotalsThatAreRankedAreNotGroupedAgain) {
  entity("order_line").magnitude = 1'000'000;
  Plan plan{.measures = {metric("order_line.units_sold")}, .groups = {field("product")}};
  EXPECT_THAT(sql(plan), HasSubstr("GROUP BY product."));
  plan.limit = Limit{3};
  EXPECT_THAT(sql(plan), AllOf(HasSubstr("subtotals"), Not(HasSubstr("GROUP BY product."))));
}

TEST_F(Measures, ColumnsThatClashAreToldApart) {
  EXPECT_THAT(column_names({.measures = {count("order_line")},
                            .groups = {field("product"),
                                       field("category"),
                                       {.bucket = Bucket::year},
                                       {.bucket = Bucket::weekday}}}),
              ElementsAre("product_name", "category_name", "ordered_at_year",
                          "ordered_at_day_of_week", "order_line_count"));
}

TEST_F(Measures, ARankingDropsNullGroupsButNotNullDetails) {
  const std::string ranking = sql({.measures = {count("order")},
                                   .groups = {field("customer"), field("customer.company")},
                                   .limit = Limit{3}});
  EXPECT_THAT(ranking, AllOf(HasSubstr("WHERE customer.id IS NOT NULL\n"),
                             HasSubstr("FETCH FIRST 3 ROWS WITH TIES")));
  EXPECT_THAT(ranking, Not(HasSubstr("company IS NOT NULL")));
}

TEST_F(Measures, KeptGroupsAreRankedByTheirRolledUpFigure) {
  EXPECT_THAT(sql({.measures = {count("order")},
                   .groups = {field("customer.country"), field("customer")},
                   .limit = Limit{3},
                   .rollup = Rollup{Rollup::Kind::average, 1}}),
              HasSubstr("ORDER BY average_order_count DESC\n  FETCH FIRST 3"));
}

TEST_F(Measures, ATermWithAPeriodHoldsOnlyForReadsThatOverlapIt) {
  const auto term = std::ranges::find(lens.terms, "business customer", &lens::Term::name);
  term->period = year(2023y);
  const Filter business{.kind = Filter::Kind::term,
                        .term = static_cast<std::size_t>(term - lens.terms.begin())};
  EXPECT_THAT(filtered("customer", {business}), HasSubstr("company IS NOT NULL"));
  EXPECT_THAT(filtered("customer", {business, during({.from = 2023y / 12 / 31})}),
              HasSubstr("company IS NOT NULL"));
  const Statement later =
      statement({.measures = {count("customer")}, .filters = {business, during(year(2024y))}});
  EXPECT_THAT(later.sql, Not(HasSubstr("company")));
  EXPECT_THAT(later.notes, ElementsAre(HasSubstr("was not applied")));
}

TEST_F(Measures, ALargeTableIsAddedUpBeforeItJoinsWhatOnlyGroupsRead) {
  Plan plan{.measures = {metric("order_line.units_sold")}, .groups = {field("category")}};
  EXPECT_THAT(sql(plan), Not(HasSubstr("subtotals")));
  entity("order_line").magnitude = 1'000'000;
  EXPECT_THAT(sql(plan), AllOf(HasSubstr("GROUP BY order_line.product_id\n"),
                               HasSubstr("FROM subtotals AS order_line")));

  // What a filter reads is joined first, since an index may then find the few rows that matter.
  plan.filters = {is("product.brand", {"Acme"})};
  EXPECT_THAT(sql(plan), HasSubstr("GROUP BY product.category_id\n"));
  plan.filters = {is("category.name", {"Toys"})};
  EXPECT_THAT(sql(plan), Not(HasSubstr("subtotals")));
}

class Pinned : public Measures {
 protected:
  void SetUp() override { entity("order").pinned = {*field("order.channel").member}; }

  bool asks(const Plan& plan) {
    const Outcome<Statement> written = write_sql(lens, plan, {today});
    const auto* answer = std::get_if<NonAnswer>(&written);
    return answer != nullptr && answer->status == Status::clarification &&
           answer->term == "channel";
  }
};

TEST_F(Pinned, AsksUnlessOneValueIsFixed) {
  const Measure fees = of(Measure::Kind::sum, "order.shipping_fee");
  const Field channel = field("order.channel");
  EXPECT_TRUE(asks({.measures = {fees}}));
  EXPECT_TRUE(asks({.measures = {fees}, .filters = {is("order.channel", {"web", "app"})}}));
  EXPECT_TRUE(asks({.measures = {fees}, .filters = {is_not(is("order.channel", {"web"}))}}));
  EXPECT_TRUE(asks({.measures = {fees}, .groups = {channel}, .derived = {Derived::Kind::share}}));
  EXPECT_TRUE(asks({.measures = {fees}, .groups = {channel}, .rollup = Rollup{}}));
}

TEST_F(Pinned, AFilterAGroupOrTheMetricFixesIt) {
  const Measure fees = of(Measure::Kind::sum, "order.shipping_fee");
  for (const Plan& plan :
       std::vector<Plan>{{.measures = {fees}, .filters = {is("order.channel", {"web"})}},
                         {.measures = {fees}, .groups = {field("order.channel")}},
                         {.measures = {fees}, .groups = {field("order")}},
                         {.measures = {metric("order.online_billings")}},
                         {.measures = {metric("order.billed_amount")}},
                         {.measures = {count("customer")}},
                         {.groups = {field("order")}, .subject = id("order")}}) {
    EXPECT_TRUE(std::holds_alternative<Statement>(write_sql(lens, plan, {today})));
  }
}

}  // namespace
}  // namespace dst::plan
