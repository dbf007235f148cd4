#include "builder.h"

namespace dst::query {
namespace {

class Figures : public QueryTest {
 protected:
  [[nodiscard]] lens::MetricRef operand(const std::string& name) const {
    return std::get<Metric>(metric(name).node);
  }

  [[nodiscard]] lens::MemberRef member(const std::string& name) const {
    return {*field(name).entity, *field(name).member};
  }

  lens::Metric& definition(const std::string& name) {
    return lens.entities[operand(name).entity].metrics[operand(name).metric];
  }

  [[nodiscard]] Query billed_in_2024_against(std::chrono::year baseline) const {
    const Value billed = metric("order.billed_amount");
    const Value now{Only{billed, during(year(2024y))}};
    const Value then{Only{billed, during(year(baseline))}};
    return {.figures = {now,
                        then,
                        {Arithmetic{Arithmetic::Operator::subtract, now, then}},
                        {Arithmetic{Arithmetic::Operator::growth, now, then}}}};
  }
};

TEST_F(Figures, AFilterGoesInWhereOnlyIfEveryOperandHasIt) {
  EXPECT_THAT(
      sql({.figures = {metric("order.online_billings")}, .where = {is("order.status", {"paid"})}}),
      EndsWith("\n  AND (\"order\".channel = 'web' OR \"order\".channel = 'app')"));
  EXPECT_THAT(sql({.figures = {metric("order.online_share")}}),
              AllOf(HasSubstr(" FILTER (WHERE ("), lacks("\nWHERE")));
}

TEST_F(Figures, EachOperandOfARatioHasItsOwnTimeField) {
  definition("order.average_order_value").operands = {operand("order.shipped_orders"),
                                                      operand("order.order_count")};
  const Statement written =
      statement({.figures = {metric("order.average_order_value")}, .where = {during(year(2024y))}});
  EXPECT_THAT(written.time_fields,
              ElementsAre(member("order.shipped_on"), member("order.ordered_at")));
  EXPECT_THAT(written.sql, HasSubstr("CROSS JOIN"));
  EXPECT_THAT(sql({.figures = {metric("order.average_order_value")}}), lacks("JOIN"));
}

TEST_F(Figures, AFormulaNeverDividesIntegers) {
  lens::Metric& derived = definition("order.offline_billings");
  derived.operands = {operand("order.buyers"), operand("order.order_count")};
  derived.formula = {"", " / ", ""};
  EXPECT_THAT(sql({.figures = {metric("order.offline_billings")}}),
              HasSubstr("(1.0 * count(DISTINCT \"order\".customer_id)) / (1.0 * count(*))"));
}

TEST_F(Figures, SumDistinctOnAddsOneValueAKey) {
  EXPECT_THAT(sql({.figures = {metric("order_line.shipping_paid")}}),
              AllOf(HasSubstr("SELECT max(\"order\".shipping_fee) AS shipping_paid_value"),
                    HasSubstr("GROUP BY order_line.order_id\n"),
                    HasSubstr("SELECT sum(shipping_paid_value)")));
}

TEST_F(Figures, OnlyTimeChoosesTheLastSnapshot) {
  const Statement written = statement(
      {.figures = {metric("stock_snapshot.stock_on_hand")},
       .where = {is("stock_snapshot.warehouse", {"North"}), during({.until = 2025y / 1 / 1})}});
  EXPECT_THAT(written.sql,
              EndsWith("stock_snapshot.taken_on = (SELECT max(stock_snapshot.taken_on) FROM "
                       "public.stock_snapshots AS stock_snapshot"
                       " WHERE stock_snapshot.taken_on < DATE '2025-01-01')"));
  EXPECT_THAT(written.notes, ElementsAre(HasSubstr("last snapshot")));
}

TEST_F(Figures, ACalendarTableCountsAsTheSnapshotsTime) {
  use({"{name: cash, source: {table: cash}, default_time_field: day, fields: [{name: day}, {name: "
       "held}],"
       " metrics: [{name: balance, agg: sum, expr: cash.held, additivity: level}]}",
       "{name: days, source: {table: days}, fields: [{name: day}], dimensions: [{name: term}]}",
       "{left: cash, right: days, on: cash.day = days.day, relationship: many_to_one}"},
      {"cash(day date, held numeric)", "days(day date key, term text)"});
  EXPECT_THAT(sql({.keys = {key("days.term")}, .figures = {metric("cash.balance")}}),
              HasSubstr("GROUP BY days.term)"));
}

TEST_F(Figures, WhatDoesNotAddUpIsNeverAddedUp) {
  const auto running = [&](const std::string& name) {
    return Query{.keys = {key("time", Grain::month)},
                 .figures = {{Moved{metric(name), {Move::Kind::running}}}}};
  };
  EXPECT_THAT(declined(running("stock_snapshot.stock_on_hand")),
              HasSubstr("do not add up over time"));
  EXPECT_THAT(sql(running("order.buyers")), lacks(" OVER "));
}

TEST_F(Figures, AComparisonReadsTheRowsOnce) {
  const Query asked = billed_in_2024_against(2022y);
  EXPECT_THAT(sql(asked), lacks("WITH"));
  EXPECT_THAT(column_names(asked), ElementsAre("billed_amount", "billed_amount_baseline",
                                               "billed_amount_difference", "billed_amount_growth"));
  EXPECT_EQ(statement(asked).columns[2].currency, "USD");
  EXPECT_EQ(statement(asked).columns[3].format, lens::Metric::Format::percent);
}

TEST_F(Figures, PeriodsThatTouchAreReadAsOneRange) {
  EXPECT_THAT(sql(billed_in_2024_against(2023y)), lacks(" OR "));
  EXPECT_THAT(sql(billed_in_2024_against(2022y)), HasSubstr(" OR "));
}

TEST_F(Figures, SubtotalsThatAreRankedAreNotGroupedAgain) {
  entity("order_line").magnitude = 1'000'000;
  Query asked{.keys = {key("product")}, .figures = {metric("order_line.units_sold")}};
  EXPECT_THAT(sql(asked), HasSubstr("GROUP BY product."));
  asked.keys[0].not_null = true;
  asked.top = Top{{asked.figures[0], true}, 3};
  EXPECT_THAT(sql(asked), AllOf(HasSubstr("subtotals"), lacks("GROUP BY product.")));
}

TEST_F(Figures, ColumnsThatClashAreToldApart) {
  EXPECT_THAT(column_names({.keys = {key("product"), key("category"), key("time", Grain::year),
                                     key("time", Grain::day_of_week)},
                            .figures = {count("order_line")}}),
              ElementsAre("product_name", "category_name", "ordered_at_year",
                          "ordered_at_day_of_week", "order_line_count"));
}

TEST_F(Figures, ARankingKeepsTiesAndDropsOnlyTheNullGroupsThatItIsToldTo) {
  const std::string ranking =
      sql({.keys = {{{Field{id("customer")}}, true}, key("customer.company")},
           .figures = {count("order")},
           .top = Top{{count("order"), true}, 3}});
  EXPECT_THAT(ranking, AllOf(HasSubstr("WHERE customer.id IS NOT NULL\n"),
                             HasSubstr("FETCH FIRST 3 ROWS WITH TIES")));
  EXPECT_THAT(ranking, lacks("company IS NOT NULL"));
}

TEST_F(Figures, GroupsAreRankedByASummary) {
  const Value average{
      Summary{Function::average, Query{.keys = {key("customer")}, .figures = {count("order")}}, 0}};
  EXPECT_THAT(sql({.keys = {key("customer.country")},
                   .figures = {average},
                   .top = Top{{average, true}, 3}}),
              HasSubstr("ORDER BY average_order_count DESC\n  FETCH FIRST 3"));
}

TEST_F(Figures, ATermWithAPeriodHoldsOnlyForReadsThatOverlapIt) {
  const auto term = std::ranges::find(lens.terms, "business customer", &lens::Term::name);
  term->period = year(2023y);
  const query::Test business{Term{static_cast<std::size_t>(term - lens.terms.begin())}};
  EXPECT_THAT(filtered("customer", {business}), HasSubstr("company IS NOT NULL"));
  EXPECT_THAT(filtered("customer", {business, during({.from = 2023y / 12 / 31})}),
              HasSubstr("company IS NOT NULL"));
  const Statement later =
      statement({.figures = {count("customer")}, .where = {business, during(year(2024y))}});
  EXPECT_THAT(later.sql, lacks("company"));
  EXPECT_THAT(later.notes, ElementsAre(HasSubstr("was not applied")));
}

TEST_F(Figures, ALargeTableIsAddedUpBeforeItJoinsWhatOnlyGroupsRead) {
  Query asked{.keys = {key("category")}, .figures = {metric("order_line.units_sold")}};
  EXPECT_THAT(sql(asked), lacks("subtotals"));
  entity("order_line").magnitude = 1'000'000;
  EXPECT_THAT(sql(asked), AllOf(HasSubstr("GROUP BY order_line.product_id\n"),
                                HasSubstr("FROM subtotals AS order_line")));

  // What a filter reads is joined first, since an index may then find the few rows that matter.
  asked.where = {is("product.brand", {"Acme"})};
  EXPECT_THAT(sql(asked), HasSubstr("GROUP BY product.category_id\n"));
  asked.where = {is("category.name", {"Toys"})};
  EXPECT_THAT(sql(asked), lacks("subtotals"));
}

class Pinned : public Figures {
 protected:
  void SetUp() override { entity("order").pinned = {*field("order.channel").member}; }

  bool asks(const Query& asked) {
    const Outcome<Statement> written = sql::write_sql(lens, asked, {today});
    const auto* answer = std::get_if<NonAnswer>(&written);
    return answer != nullptr && answer->status == Status::clarification &&
           answer->term == "channel";
  }
};

TEST_F(Pinned, AsksUnlessOneValueIsFixed) {
  const Value fees = of(Function::sum, "order.shipping_fee");
  const Key channel = key("order.channel");
  EXPECT_TRUE(asks({.figures = {fees}}));
  EXPECT_TRUE(asks({.figures = {fees}, .where = {is("order.channel", {"web", "app"})}}));
  EXPECT_TRUE(asks({.figures = {fees}, .where = {is_not(is("order.channel", {"web"}))}}));
  EXPECT_TRUE(asks({.keys = {channel}, .figures = {share_of_total(fees)}}));
  EXPECT_TRUE(asks(
      {.figures = {{Summary{Function::average, Query{.keys = {channel}, .figures = {fees}}, 0}}}}));
}

TEST_F(Pinned, AFilterAGroupOrTheMetricFixesIt) {
  const Value fees = of(Function::sum, "order.shipping_fee");
  for (const Query& asked :
       std::vector<Query>{{.figures = {fees}, .where = {is("order.channel", {"web"})}},
                          {.keys = {key("order.channel")}, .figures = {fees}},
                          {.keys = {key("order")}, .figures = {fees}},
                          {.figures = {metric("order.online_billings")}},
                          {.figures = {metric("order.billed_amount")}},
                          {.figures = {count("customer")}},
                          {.rows = id("order"), .keys = {key("order")}}}) {
    EXPECT_TRUE(std::holds_alternative<Statement>(sql::write_sql(lens, asked, {today})));
  }
}

}  // namespace
}  // namespace dst::query
