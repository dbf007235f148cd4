// Whole sentences: each clause keeps to its noun, and each small word leaves its trace.
#include <gtest/gtest.h>

#include "read/asking.h"

namespace dst::test {
namespace {

TEST(Clauses, HoldInEitherOrder) {
  shop().expect({
      {"customers who bought Tents and have more than 10 orders",
       "order count by customer where there is some customer (where there is some order "
       R"(line (where category is "Tents")) having order count over 10)"},
      {"customers who have more than 10 orders and bought Tents",
       "order count by customer where there is some customer (where there is some order "
       R"(line (where category is "Tents")) having order count over 10)"},
      {"customers who are in Paris or never ordered",
       R"(list customers where (city is "Paris" or there is no order))"},
      {"of the customers who bought Tents, how many are in Paris",
       R"(number of customers where there is some order line (where category is "Tents") and )"
       R"(city is "Paris")"},
      {"what percentage of customers who bought Tents are in Paris",
       "share of number of customers where there is some order line (where category is "
       R"("Tents") for which city is "Paris")"},
  });
}

TEST(Clauses, OnlyIsOfEveryLinkedRow) {
  shop().expect(
      {{"customers who only bought Tents",
        R"(list customers where for every order line it holds (where category is "Tents"))"},
       {"customers who bought only Tents",
        R"(list customers where for every order line it holds (where category is "Tents"))"}});
}

TEST(Clauses, EveryAfterAVerbIsNoBreakdown) {
  shop().expect_declined(
      {"customers who bought every product", "customers who bought from every category"});
  shop().expect({{"number of products in every category", "number of products by category"},
                 {"revenue for every brand", "revenue by brand"}});
}

TEST(Clauses, HavingAfterACountIsOfTheRowsCounted) {
  shop().expect({{"number of customers having order count over 10",
                  "number of customers where its own order count is over 10"},
                 {"number of customers by city having number of customers over 10",
                  "number of customers by city having number of customers over 10"}});
}

TEST(Clauses, TheirShowsAColumnAndDoesNotTestIt) {
  shop().expect({
      {"show customers in Paris with their segment",
       R"(list customers showing customer and segment where city is "Paris")"},
      {"List the customers in Paris. Include their segment and country.",
       R"(list customers showing customer, segment and customer country where city is "Paris")"},
      {"customers in Paris with a segment",
       R"(list customers where city is "Paris" and segment is not missing)"},
  });
}

TEST(Clauses, TheSameAsAnotherRow) {
  shop().expect(
      {{"customers in the same city as Ada Moss",
        "list customers where city is among (list customers showing city where customer is "
        R"("Ada Moss"))"},
       {"customers with the same segment as Ada Moss",
        "list customers where segment is among (list customers showing segment where "
        R"(customer is "Ada Moss"))"}});
}

TEST(Clauses, WhichAsksForRowsAndNotTheirNumber) {
  shop().expect({{"which customers are in each city", "list customers showing customer and city"},
                 {"customers by city", "number of customers by city"}});
}

TEST(Clauses, ASingleOneIsAnyAfterADenial) {
  shop().expect(
      {{"customers without a single order", "list customers where there is no order"},
       {"customers with a single order", "order count by customer having order count equal to 1"}});
}

TEST(Clauses, InAllIsNotInAny) {
  shop().expect_no_plan("customers with order lines in all categories");
  shop().expect({{"number of products in all categories", "number of products"}});
}

TEST(Figures, APhraseAfterTheLastIsOfAll) {
  shop().expect({
      {"revenue and number of orders in 2024",
       "revenue and order count from 2024-01-01 to 2024-12-31"},
      {"revenue and number of cancelled orders",
       R"(revenue and (order count where status is "cancelled"))"},
      {"revenue in Paris and units in Nice",
       R"((revenue where city is "Paris") and (units sold where city is "Nice"))"},
      {"revenue by month and city", "revenue by month and city"},
  });
}

TEST(Figures, TwoPartsOfOneFigureAreBothTheSubjects) {
  shop().expect(
      {{"customers with more cancelled orders than paid orders",
        R"(list customers where its own (order count where status is "cancelled") is over its )"
        R"(own (order count where status is "paid"))"},
       {"customers with more orders than Ada Moss",
        "list customers where its own order count is over overall (order count where "
        R"(customer is "Ada Moss"))"}});
}

TEST(Figures, AShareByGroupIsOfEachGroupsWhole) {
  shop().expect({{"percentage of orders that were cancelled, by channel",
                  R"(share of order count by channel for which status is "cancelled")"},
                 {"each channel's share of revenue", "share of revenue by channel"}});
}

TEST(Figures, AnAmountByACategoryIsItsTotal) {
  shop().expect(
      {{"shipping fee by channel", "sum of shipping fee by channel"},
       {"shipping fee and channel of each order", "list orders showing shipping fee and channel"}});
}

TEST(Figures, AChangeInOnePeriodIsAComparison) {
  shop().expect({{"month over month revenue in May 2025",
                  "revenue from 2025-05-01 to 2025-05-31 compared with the period from 2025-04-01 "
                  "to 2025-04-30"},
                 {"month over month revenue in 2024",
                  "revenue by month from 2024-01-01 to 2024-12-31, month over month change"},
                 {"by what percentage did revenue grow from 2023 to 2024",
                  "revenue from 2024-01-01 to 2024-12-31 compared with the period from 2023-01-01 "
                  "to 2023-12-31"}});
}

TEST(Assumptions, NameEachDefaultThatWasUsed) {
  const auto assumed = [](const char* question) {
    return shop().ask(question).findings.assumptions;
  };
  EXPECT_EQ(assumed("top brands by revenue").size(), 1);
  EXPECT_EQ(assumed("shipping fee by channel").size(), 1);
  EXPECT_TRUE(assumed("top 3 brands by revenue").empty());
  EXPECT_TRUE(assumed("total shipping fee by channel").empty());
}

TEST(Limits, ALongListOfValuesIsRead) {
  std::string question = "revenue for Paris";
  for (int more = 0; more < 40; ++more) question += more % 2 == 0 ? ", Nice" : ", Paris";
  EXPECT_EQ(outcome(shop().ask(question + " or Nice")),
            R"(revenue where city is "Paris" or "Nice")");
}

TEST(Limits, ATangledQuestionIsDeclined) {
  std::string question = "customers";
  for (int more = 0; more < 30; ++more) question += " with orders of products for customers";
  EXPECT_EQ(shop().stop(question).message, "The question is too tangled to read. Ask it in parts.");
}

}  // namespace
}  // namespace dst::test
