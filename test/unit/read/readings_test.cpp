// What each kind of question is read as.
#include <gtest/gtest.h>

#include "read/asking.h"

namespace dst::test {
namespace {

#define IN_2023 "from 2023-01-01 to 2023-12-31"
#define IN_2024 "from 2024-01-01 to 2024-12-31"

TEST(Measures, Metrics) {
  shop().expect({
      {"revenue", "revenue"},
      {"what is our total turnover", "revenue"},
      {"net revenue", "net revenue"},
      {"net_revenue", "net revenue"},
      {"AOV", "average order value"},
      {"what was the average order value", "average order value"},
      {"how many units did we sell", "units sold"},
      {"how many active customers", "buyers"},
      {"inventory", "stock on hand"},
      {"revenue and units sold", "revenue and units sold"},
      {"units, billings and revenue", "units sold, billed amount and revenue"},
  });
}

TEST(Measures, CountsAndAggregates) {
  shop().expect({
      {"how many customers do we have", "number of customers"},
      {"count of clients", "number of customers"},
      {"how many categories are there", "number of categories"},
      {"how many different brands", "number of distinct brands"},
      {"average price", "average price"},
      {"total discount", "sum of discount"},
      {"min and max price", "minimum price and maximum price"},
      {"median price of products", "median price"},
      {"90th percentile of price", "percentile 90 of price"},
      {"average revenue per customer", "average revenue per customer"},
      {"average monthly revenue", "average revenue per month"},
  });
}

TEST(Measures, TheQueryHoldsWhatWasAskedAndNoMore) {
  const lens::Lens& lens = shop_lens();
  const query::Field city{entity_id(lens, "customer"), member_id(lens, "customer", "city")};
  const query::Field channel{entity_id(lens, "order"), member_id(lens, "order", "channel")};
  const query::Metric revenue{entity_id(lens, "order_line"),
                              metric_id(lens, "order_line", "revenue")};
  const query::Query expected{
      .keys = {{{city}}}, .figures = {{revenue}}, .where = {{query::OneOf{channel, {"web"}}}}};
  EXPECT_TRUE(std::get<query::Query>(shop().ask("web revenue by city").result) == expected);
}

TEST(Filters, StoredValues) {
  shop().expect({
      {"revenue from Tents", R"(revenue where category is "Tents")"},
      {"Acme revenue", R"(revenue where brand is "Acme")"},
      {"revenue in sao paulo", R"(revenue where city is "São Paulo")"},
      {"website revenue", R"(revenue where channel is "web")"},
      {"revenue from Tents and Boots", R"(revenue where category is "Tents" or "Boots")"},
      {"revenue for Salt and Stone", R"(revenue where brand is "Salt and Stone")"},
      {"revenue from Ada Moss", R"(revenue where customer is "Ada Moss")"},
      {"revenue from Tents in Paris", R"(revenue where category is "Tents" and city is "Paris")"},
      {R"(revenue where brand is "Nobody's")", R"(revenue where brand is "Nobody's")"},
  });
}

TEST(Filters, TheNearestColumnOfANameIsUsed) {
  shop().expect({
      {"revenue in France", R"(revenue where ship country is "France")"},
      {"how many customers in France", R"(number of customers where customer country is "France")"},
      {"revenue from customers in France", R"(revenue where customer country is "France")"},
      {"revenue in Iceland", "clarification: ambiguous_reading"},
  });
}

TEST(Filters, WhatHasThingsIsNotOneOfThem) {
  const Asker namesakes(shared_shop_lens(),
                        {{"product", "name", {"Acme"}}, {"product", "brand", {"Acme"}}});
  namesakes.expect({
      {"how many products does Acme have", R"(number of products where brand is "Acme")"},
      {"revenue from Acme", "clarification: ambiguous_reading"},
  });
}

TEST(Filters, Negation) {
  shop().expect({
      {"revenue excluding Tents", R"(revenue where category is not "Tents")"},
      {"revenue outside Paris", R"(revenue where city is not "Paris")"},
      {"revenue not from Tents or Boots", R"(revenue where category is not "Tents" or "Boots")"},
      {"revenue for all categories but Tents", R"(revenue where category is not "Tents")"},
      {"revenue for all categories except Tents", R"(revenue where category is not "Tents")"},
      {"how many customers aren't in Paris", R"(number of customers where city is not "Paris")"},
      {"how many non-retail customers", R"(number of customers where segment is not "retail")"},
  });
}

TEST(Filters, TermsComparisonsAndText) {
  shop().expect({
      {"revenue in Benelux", "revenue for Benelux"},
      {"B2B revenue", "revenue for business customer"},
      {"how many products with price over 100", "number of products where price is over 100"},
      {"how many products with a price of 20 or less",
       "number of products where price is at most 20"},
      {"how many products with price between 10 and 20",
       "number of products where price is at least 10 and price is at most 20"},
      {"how many customers have no email", "number of customers where email is missing"},
      {R"(how many customers whose email ends with ".org")",
       R"(number of customers where email ends with ".org")"},
      {R"(how many products whose brand contains "50%_")",
       R"(number of products where brand contains "50%_")"},
  });
}

TEST(Filters, AnOrdinaryWordIsAValueOnlyWhenMarkedAsOne) {
  shop().expect({
      {"revenue today", "revenue on 2025-06-18"},
      {"which brand has the most revenue", "top 1 brand by revenue"},
      {R"(revenue for product "Today")", R"(revenue where product is "Today")"},
      {"revenue for the product Most", R"(revenue where product is "Most")"},
  });
}

TEST(Periods, Relative) {
  shop().expect({
      {"revenue yesterday", "revenue on 2025-06-17"},
      {"revenue last week", "revenue from 2025-06-09 to 2025-06-15"},
      {"revenue this month", "revenue from 2025-06-01 to 2025-06-30"},
      {"last quarter's revenue", "revenue from 2025-01-01 to 2025-03-31"},
      {"revenue last year", "revenue " IN_2024},
      {"revenue year to date", "revenue from 2025-01-01 to 2025-06-18"},
      {"revenue in the last 7 days", "revenue from 2025-06-11 to 2025-06-17"},
      {"revenue over the past three months", "revenue from 2025-03-01 to 2025-05-31"},
      {"revenue in November", "revenue from 2024-11-01 to 2024-11-30"},
  });
}

TEST(Periods, DatesAndRanges) {
  shop().expect({
      {"2024 revenue", "revenue " IN_2024},
      {"revenue in Q3 2024", "revenue from 2024-07-01 to 2024-09-30"},
      {"revenue in 2024-02", "revenue from 2024-02-01 to 2024-02-29"},
      {"revenue from March to May 2023", "revenue from 2023-03-01 to 2023-05-31"},
      {"revenue between 2022 and 2023", "revenue from 2022-01-01 to 2023-12-31"},
      {"revenue since 2024", "revenue since 2024-01-01"},
      {"revenue after 2023", "revenue since 2024-01-01"},
      {"revenue before March 2024", "revenue before 2024-03-01"},
      {"revenue through 1 September 2024", "revenue before 2024-09-02"},
      {"revenue on 13/04/2025", "revenue on 2025-04-13"},
      {"revenue on 03/04/2025", "clarification: ambiguous_reading"},
      {"how many customers joined in 2024", "number of customers from 2024-01-01 to 2024-12-31"},
  });
}

TEST(Periods, OneThatCannotBeReadIsNeverAllTime) {
  shop().expect_declined({"revenue recently", "revenue last season", "revenue on 2025-02-30",
                          "revenue in Q5 2024", "revenue in 2024-13", "revenue in 12345",
                          "revenue since"});
  shop().expect_no_plan("revenue last");
}

TEST(Breakdowns, ByDimensionEntityAndTime) {
  shop().expect({
      {"revenue by channel", "revenue by channel"},
      {"revenue per customer", "revenue by customer"},
      {"revenue for each category", "revenue by category"},
      {"revenue by brand and channel", "revenue by brand and channel"},
      {"revenue by country", "revenue by ship country"},
      {"revenue by market", "revenue by customer country"},
      {"how many customers in each country", "number of customers by customer country"},
      {"monthly revenue in 2024", "revenue by month " IN_2024},
      {"in 2024, by month, revenue", "revenue by month " IN_2024},
      {"revenue by weekday", "revenue by day of week"},
      {"revenue by hour of day", "revenue by hour of day"},
      {"revenue by brand in Paris", R"(revenue by brand where city is "Paris")"},
  });
}

TEST(Rankings, TopAndBottom) {
  shop().expect({
      {"top 5 customers by revenue", "top 5 customers by revenue"},
      {"top customers by revenue", "top 10 customers by revenue"},
      {"which brand sold the most units", "top 1 brand by units sold"},
      {"which cities have the highest revenue", "top 10 cities by revenue"},
      {"the three brands with the lowest revenue", "bottom 3 brands by revenue"},
      {"which category has the fewest products", "bottom 1 category by number of products"},
      {"which month had the highest revenue in 2024", "top 1 month by revenue " IN_2024},
      {"top 3 brands by revenue in the last 30 days",
       "top 3 brands by revenue from 2025-05-19 to 2025-06-17"},
      {"top 2 products by revenue in each category",
       "revenue by product and category, top 2 by revenue within each category"},
      {"revenue by brand sorted by revenue ascending",
       "revenue by brand, sorted by revenue ascending"},
  });
}

TEST(Rankings, OnePlace) {
  shop().expect({
      {"which brand has the second highest revenue", "revenue by brand, 2nd highest by revenue"},
      {"the 3rd most expensive product",
       "list products showing product and price, 3rd highest by price"},
      {"which had more revenue, Tents or Boots",
       R"(top 1 category by revenue where category is "Tents" or "Boots")"},
      {"which year had lower revenue, 2023 or 2024",
       "bottom 1 year by revenue where (date is from 2023-01-01 to 2023-12-31 or date is from "
       "2024-01-01 to 2024-12-31)"},
  });
  shop().expect_declined(
      {"which brand has more revenue", "which brand has higher revenue in Paris or Nice"});
}

TEST(Breakdowns, AreNotMadeOfWhatOnlyNarrows) {
  shop().expect({
      {"revenue, brand by brand", "revenue by brand"},
      {"Acme products revenue", R"(revenue where brand is "Acme")"},
      {"Acme products account for what percent of revenue",
       R"(share of revenue for which brand is "Acme")"},
      {"of the orders placed in 2024, what fraction was cancelled",
       R"(share of order count from 2024-01-01 to 2024-12-31 for which status is "cancelled")"},
      {"revenue from orders with a shipped on in May 2024",
       "revenue where shipped on is from 2024-05-01 to 2024-05-31"},
  });
}

TEST(FollowUps, StepThePeriodOrChangeTheLimit) {
  shop().expect(
      {{"how about the month before", "top 5 brands by revenue from 2024-02-01 to 2024-02-29"},
       {"and the month after that", "top 5 brands by revenue from 2024-04-01 to 2024-04-30"},
       {"make that 3", "top 3 brands by revenue from 2024-03-01 to 2024-03-31"}},
      "top 5 brands by revenue from 2024-03-01 to 2024-03-31");
  shop().expect_no_plan("the year before", "revenue from 2024-03-01 to 2024-03-31");
  shop().expect_no_plan("the month before");
}

TEST(Rankings, AreNotReadIntoOtherUsesOfTop) {
  shop().expect({{"top 10% of customers by revenue", "revenue by customer, top 10% by revenue"},
                 {"top 10 percent of brands by revenue", "revenue by brand, top 10% by revenue"}});
  shop().expect_declined({"all but the top 3 brands by revenue", "top 0 brands by revenue",
                          "top 2.5 brands by revenue"});
}

TEST(Links, AnyAndNone) {
  shop().expect({
      {"customers with no orders", "list customers where there is no order"},
      {"how many customers never placed an order", "number of customers where there is no order"},
      {"customers with no orders in 2024",
       "list customers where there is no order (from 2024-01-01 to 2024-12-31)"},
      {"products that were never sold", "list products where there is no order line"},
      {"customers with orders in 2023 but not in 2024",
       "list customers where there is some order (from 2023-01-01 to 2023-12-31) and there is no "
       "order (from 2024-01-01 to 2024-12-31)"},
      {"how many customers bought Tents",
       R"(number of customers where there is some order line (where category is "Tents"))"},
      {"customers who bought both Tents and Boots",
       R"(list customers where there is some order line (where category is "Tents") and there )"
       R"(is some order line (where category is "Boots"))"},
      {"customers who bought Tents but not Boots",
       R"(list customers where there is some order line (where category is "Tents") and there )"
       R"(is no order line (where category is "Boots"))"},
      {"how many products are tagged waterproof",
       R"(number of products where there is some product tag (where tag is "waterproof"))"},
  });
}

TEST(Links, NoneSpeaksOfTheGroupThatWasNamed) {
  shop().expect({
      {"cities with no orders in 2024",
       "list customers showing distinct city where city is not among (list customers showing "
       "distinct city where there is some order (from 2024-01-01 to 2024-12-31)), without a "
       "missing city"},
      {"countries with no orders in 2024",
       "list orders showing distinct ship country where ship country is not among (list orders "
       "showing distinct ship country from 2024-01-01 to 2024-12-31), without a missing ship "
       "country"},
  });
}

TEST(Links, EachClauseKeepsItsOwnSubject) {
  shop().expect({
      {"customers with more than 10 orders who never bought Tents",
       "order count by customer where there is some customer (where there is no order line "
       R"((where category is "Tents")) having order count over 10)"},
      {"customers with more than 10 orders who bought Tents",
       "order count by customer where there is some customer (where there is some order "
       R"(line (where category is "Tents")) having order count over 10)"},
      {"which customers ordered in 2023 but did not order in 2024",
       "list customers where there is some order (from 2023-01-01 to 2023-12-31) and there is no "
       "order (from 2024-01-01 to 2024-12-31)"},
      {"which customers ordered in 2023 but have not ordered in 2024",
       "list customers where there is some order (from 2023-01-01 to 2023-12-31) and there is no "
       "order (from 2024-01-01 to 2024-12-31)"},
      {"how many orders were placed in 2023 but shipped in 2024",
       "order count where shipped on is from 2024-01-01 to 2024-12-31 from 2023-01-01 to "
       "2023-12-31"},
      {"how many orders of the customer of Tents",
       "order count where there is some customer (where there is some category (where "
       R"(category is "Tents")))"},
      {"products in the category of the most expensive product",
       "list products where there is some category (where there is some product (where product is "
       "among (list products showing product, top 1 by price)))"},
      {"order count by customers whose city is Paris", R"(order count where city is "Paris")"},
      {"customers who bought products of at least 3 different brands",
       "(number of distinct brand over order lines) by customer having (number of distinct brand "
       "over order lines) at least 3"},
      {"revenue by product tag", "revenue by product tag"},
      {"customers with no shipped orders",
       "list customers where its own shipped orders is not over 0"},
      {"revenue excluding orders to France", R"(revenue where ship country is not "France")"},
  });
}

TEST(Links, FirstLastAndNeither) {
  shop().expect({
      {"customers whose last order was before 2025",
       "list customers where there is some order (before 2025-01-01) and there is no order (since "
       "2025-01-01)"},
      {"how many customers placed their first order in 2022",
       "number of customers where there is some order (from 2022-01-01 to 2022-12-31) and there is "
       "no order (before 2022-01-01)"},
      {"revenue from customers whose first order was in 2022",
       "revenue where there is some customer (where there is some order (from 2022-01-01 to "
       "2022-12-31) and there is no order (before 2022-01-01))"},
      {"how many customers bought neither Tents nor Boots",
       R"(number of customers where there is no order line (where category is "Tents" or )"
       R"("Boots"))"},
      {"how many orders did not come from France",
       R"(order count where ship country is not "France")"},
  });
  shop().expect(
      {{"customers whose last order was cancelled",
        "list customers where there is some order (where order is among (list orders showing "
        "order and customer, top 1 by ordered at within each customer) and status is "
        R"("cancelled"))"}});
}

TEST(Rankings, BelongToTheNounThatTheirClauseFollows) {
  shop().expect({
      {"revenue by brand for the customer who has the most revenue",
       "revenue by brand where customer is among (top 1 customer by revenue)"},
      {"for each city, the customer with the highest revenue",
       "revenue by customer and city, top 1 by revenue within each city"},
      {"which city's customers have the most revenue", "top 1 city by revenue"},
      {"among retail customers, who has the most revenue",
       R"(top 1 customer by revenue where segment is "retail")"},
  });
  shop().expect({{"by units sold instead", "top 5 brands by units sold"}},
                "top 5 brands by revenue");
}

TEST(Breakdowns, AreNotMadeOfThoseWhoDidIt) {
  shop().expect({
      {"revenue by wholesale customers", R"(revenue where segment is "wholesale")"},
      {"number of orders by customers in Paris", R"(order count where city is "Paris")"},
      {"revenue by customer in Paris", R"(revenue by customer where city is "Paris")"},
      {"revenue by customers in 2024", "revenue by customer " IN_2024},
      {"revenue by Acme products", R"(revenue where brand is "Acme")"},
  });
}

TEST(Lists, AKindNamesItsRows) {
  shop().expect({
      {"how many Tents", R"(number of products where category is "Tents")"},
      {"top 5 Tents by revenue", R"(top 5 products by revenue where category is "Tents")"},
      {"revenue of Tents and Boots", R"(revenue where category is "Tents" or "Boots")"},
      {"product 7 revenue", "revenue where product's id is 7"},
  });
  shop().expect({{"Tents", R"(revenue where category is "Tents")"}}, "revenue");
}

TEST(Shares, CanBeTested) {
  shop().expect({
      {"which brands have a share of revenue above 10%",
       "share of revenue by brand having share over 0.1"},
      {"cancelled orders as a percentage of all orders",
       R"(((order count where status is "cancelled") as a share of order count))"},
  });
}

TEST(Periods, AreNotTakenForWhatTheyCannotSay) {
  shop().expect({{"how many orders were ordered and shipped in 2024",
                  "order count where shipped on is from 2024-01-01 to 2024-12-31 from 2024-01-01 "
                  "to 2024-12-31"}});
  shop().expect({{"revenue in Q1 2024 by year", "revenue by year from 2024-01-01 to 2024-03-31"},
                 {"revenue since March by year", "revenue by year since 2025-03-01"}});
}

TEST(FollowUps, ChangeWhatALinkHolds) {
  shop().expect(
      {{"and Boots?",
        R"(number of customers where there is no order line (where category is "Boots"))"}},
      R"(number of customers with no order line (where category is "Tents"))");
  shop().expect(
      {{"excluding Acme products", R"(top 5 products by revenue where brand is not "Acme")"}},
      "top 5 products by revenue");
}

TEST(Nesting, ThresholdsAndInnerQuestions) {
  shop().expect({
      {"brands with revenue over 1000", "revenue by brand having revenue over 1000"},
      {"how many brands have revenue over 1,000",
       "number of distinct brands where (revenue for its brand) is over 1000"},
      {"categories with more than 5 products",
       "number of products by category having number of products over 5"},
      {"customers with above average revenue",
       "list customers where its own revenue is over overall (average revenue per customer)"},
      {"products with a price above the average",
       "list products where price is over overall (average price)"},
      {"monthly revenue for the top 3 brands by revenue",
       "revenue by month and brand where brand is among (top 3 brands by revenue)"},
  });
}

TEST(Lists, RowsAndValues) {
  shop().expect({
      {"list customers", "list customers"},
      {"show me the customers in Paris", R"(list customers where city is "Paris")"},
      {"email and city of customers in Paris",
       R"(list customers showing email and city where city is "Paris")"},
      {"what is Ada Moss's email", R"(list customers showing email where customer is "Ada Moss")"},
      {"distinct brands", "list products showing distinct brand"},
      {"brand and price of products sorted by price descending",
       "list products showing brand and price, sorted by price descending"},
      {"the 3 most expensive products", "list products showing product and price, top 3 by price"},
  });
}

TEST(Comparisons, SharesPeriodsAndTrends) {
  shop().expect({
      {"share of revenue by channel", "share of revenue by channel"},
      {"what percentage of revenue came from Tents in 2024",
       "share of revenue " IN_2024 R"( for which category is "Tents")"},
      {"what share of customers are in Paris",
       R"(share of number of customers for which city is "Paris")"},
      {"revenue Tents vs Boots", R"(revenue by category where category is "Tents" or "Boots")"},
      {"revenue in 2024 vs 2023", "revenue " IN_2024 " compared with the period " IN_2023},
      {"revenue growth from 2023 to 2024", "revenue " IN_2024 " compared with the period " IN_2023},
      {"revenue year to date vs last year",
       "revenue from 2025-01-01 to 2025-06-18 compared with the period from 2024-01-01 to "
       "2024-06-18"},
      {"month over month revenue in 2024",
       "revenue by month from 2024-01-01 to 2024-12-31, month over month change"},
      {"cumulative revenue by month", "running total of revenue by month"},
  });
}

TEST(AboutTheLens, NeedsNoPlan) {
  shop().expect({{"what can I ask", "about: "}, {"help", "about: "}});
  EXPECT_EQ(outcome(shop().ask("what does net revenue mean?")), "about: net revenue");
  EXPECT_EQ(outcome(shop().ask("what does volume mean?")), "about: volume");
}

}  // namespace
}  // namespace dst::test
