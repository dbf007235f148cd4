// "first", "last" and "most recently", and the same part of every year.
#include <gtest/gtest.h>

#include "read/asking.h"

namespace dst::test {
namespace {

#define OF_TENTS R"( where category is "Tents")"
#define IN_2022 "from 2022-01-01 to 2022-12-31"

TEST(Recency, GoesByWhenItHappened) {
  shop().expect({
      {"which customer bought Tents most recently",
       R"(top 1 customer by (maximum ordered at over order lines) where category is "Tents")"},
      {"which customer most recently bought Tents",
       R"(top 1 customer by (maximum ordered at over order lines) where category is "Tents")"},
      {"who last bought Tents",
       R"(top 1 customer by (maximum ordered at over order lines) where category is "Tents")"},
      {"the last customer who bought Tents",
       R"(top 1 customer by (maximum ordered at over order lines) where category is "Tents")"},
      {"which customer bought Tents first",
       R"(bottom 1 customer by (minimum ordered at over order lines) where category is "Tents")"},
      {"who was the first to buy Tents",
       R"(bottom 1 customer by (minimum ordered at over order lines) where category is "Tents")"},
      {"the first customer to order", "bottom 1 customer by minimum ordered at"},
      {"the first customer to place an order", "bottom 1 customer by minimum ordered at"},
      {"which customer last bought products from Acme",
       R"(top 1 customer by (maximum ordered at over order lines) where brand is "Acme")"},
      {"the 5 most recently sold products",
       "top 5 products by (maximum ordered at over order lines)"},
      {"which brand was sold most recently",
       "top 1 brand by (maximum ordered at over order lines)"},
      {"top 3 most recently shipped orders",
       "list orders showing order, ordered at, order total, shipping fee and shipped on, top 3 by "
       "shipped on"},
  });
}

TEST(Recency, KeepsARowsOwnDateWhereThatIsMeant) {
  shop().expect({
      {"the newest customer who bought Tents",
       "list customers showing customer and joined on where there is some order line (where "
       R"(category is "Tents"), top 1 by joined on)"},
      {"which customer who bought Tents joined most recently",
       "list customers showing customer and joined on where there is some order line (where "
       R"(category is "Tents"), top 1 by joined on)"},
      {"the latest customer who bought Tents", "clarification: ambiguous_reading"},
      {"the latest 5 orders that contain Tents",
       "list orders showing order, ordered at, order total and shipping fee where there is "
       R"(some category (where category is "Tents"), top 5 by ordered at)"},
      {"the last order Ada Moss placed",
       "list orders showing order, ordered at, order total and shipping fee where customer "
       R"(is "Ada Moss", top 1 by ordered at)"},
  });
}

TEST(Recency, WhenAsksForTheTime) {
  shop().expect({
      {"when did we last sell Tents",
       R"(maximum ordered at where there is some order line (where category is "Tents"))"},
      {"when were Tents first sold",
       R"(minimum ordered at where there is some order line (where category is "Tents"))"},
      {"when was the last time we sold Tents",
       R"(maximum ordered at where there is some order line (where category is "Tents"))"},
      {"when did each customer first order", "minimum ordered at by customer"},
  });
}

TEST(Recency, AFirstInAPeriodHasNoneBeforeIt) {
  shop().expect({
      {"how many customers first ordered in 2022",
       "number of customers where there is some order (from 2022-01-01 to 2022-12-31) and there is "
       "no order (before 2022-01-01)"},
      {"products last sold in 2022",
       "list products where there is some order line (from 2022-01-01 to 2022-12-31) and there is "
       "no order line (since 2023-01-01)"},
      {"customers who first bought Tents in 2022",
       R"(list customers where there is some order line (where category is "Tents" from )"
       R"(2022-01-01 to 2022-12-31) and there is no order line (where category is "Tents" )"
       "before 2022-01-01)"},
  });
}

TEST(Recency, IsNotTakenForARankingThatItIsNot) {
  shop().expect_declined({
      "customers who last bought Tents",
      "customers first bought products",
      "which customer bought the latest product",
      "which customer did not buy Tents most recently",
      "which customer bought both Tents and Boots most recently",
      "which product was tagged most recently",
      "which employee looked after Ada Moss most recently",
      "who was hired first",
      "first time customers",
  });
}

TEST(EveryYear, AMonthWithNoYearIsOfEachYearShown) {
  shop().expect({
      {"December revenue by year", "revenue by year where month of year is 12"},
      {"revenue in March of each year", "revenue by year where month of year is 3"},
      {"revenue in Q1 by year", "revenue by year where month of year is 1 or 2 or 3"},
      {"revenue in March and April by year", "revenue by year where month of year is 3 or 4"},
      {"revenue by year excluding December", "revenue by year where month of year is not 12"},
      {"December revenue by year since 2020",
       "revenue by year where month of year is 12 since 2020-01-01"},
      {"December revenue", "revenue from 2024-12-01 to 2024-12-31"},
  });
  shop().expect({{"in December", "revenue by year where month of year is 12"}}, "revenue by year");
  shop().expect_declined(
      {"revenue from November to February by year", "revenue on March 15 by year"});
}

TEST(EveryYear, ARecurringTimeCanBeTheShare) {
  shop().expect({
      {"what share of revenue came in December each year",
       "share of revenue by year for which month of year is 12"},
      {"what share of revenue came on weekends by channel",
       "share of revenue by channel for which day of week is 6 or 7"},
      {"what percentage of orders on weekends were cancelled",
       R"(share of order count where day of week is 6 or 7 for which status is "cancelled")"},
  });
}

TEST(EveryYear, BreaksDownByThePartOfTheYear) {
  shop().expect({
      {"revenue by month of the year", "revenue by month of year"},
      {"revenue by quarter of the year", "revenue by quarter of year"},
      {"which month of the year has the highest revenue",
       "revenue by month of year, top 1 by revenue"},
      {"revenue for each month of the year 2022", "revenue by month " IN_2022},
      {"revenue for each month of the year", "revenue by month of year"},
  });
}

}  // namespace
}  // namespace dst::test
