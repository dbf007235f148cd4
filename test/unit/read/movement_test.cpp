// Rises and falls: which way a figure moved decides which rows are kept, and in what order.
#include <gtest/gtest.h>

#include "read/asking.h"

namespace dst::test {
namespace {

#define ON_2023 \
  " from 2024-01-01 to 2024-12-31 compared with the period from 2023-01-01 to 2023-12-31"

TEST(Movement, ARankingGoesByTheAmountUnlessItSaysARate) {
  shop().expect({
      {"which brand had the biggest increase in revenue from 2023 to 2024",
       "revenue by brand" ON_2023 ", top 1 by difference"},
      {"which brand had the biggest percentage increase in revenue in 2024",
       "revenue by brand" ON_2023 ", top 1 by growth"},
      {"fastest growing brand by revenue in 2024", "revenue by brand" ON_2023 ", top 1 by growth"},
      {"which city had the biggest rise in orders in 2024",
       "order count by city" ON_2023 ", top 1 by difference"},
  });
}

TEST(Movement, TheBiggestDropIsTheLowestDifferenceAmongThoseThatFell) {
  shop().expect({
      {"which brand had the biggest decrease in revenue in 2024",
       "revenue by brand from 2024-01-01 to 2024-12-31 compared with the period from 2023-01-01 to "
       "2023-12-31 having difference under 0, bottom 1 by difference"},
      {"which brand had the smallest drop in revenue in 2024",
       "revenue by brand from 2024-01-01 to 2024-12-31 compared with the period from 2023-01-01 to "
       "2023-12-31 having difference under 0, top 1 by difference"},
      {"which brand had the smallest increase in revenue in 2024",
       "revenue by brand from 2024-01-01 to 2024-12-31 compared with the period from 2023-01-01 to "
       "2023-12-31 having difference over 0, bottom 1 by difference"},
      {"which month had the biggest fall in revenue",
       "revenue by month, month over month change having difference under 0, bottom 1 by "
       "difference"},
  });
  shop().expect_declined({"which brand had the biggest change in revenue in 2024"});
}

TEST(Movement, KeepsThoseThatMoved) {
  shop().expect({
      {"which brands increased in revenue in 2024",
       "revenue by brand from 2024-01-01 to 2024-12-31 compared with the period from 2023-01-01 to "
       "2023-12-31 having difference over 0"},
      {"brands whose revenue declined in 2024",
       "revenue by brand from 2024-01-01 to 2024-12-31 compared with the period from 2023-01-01 to "
       "2023-12-31 having difference under 0"},
      {"brands whose revenue grew by more than 10% in 2024",
       "revenue by brand from 2024-01-01 to 2024-12-31 compared with the period from 2023-01-01 to "
       "2023-12-31 having growth over 0.1"},
      {"brands whose revenue fell by more than 10% in 2024",
       "revenue by brand from 2024-01-01 to 2024-12-31 compared with the period from 2023-01-01 to "
       "2023-12-31 having growth under -0.1"},
      {"brands whose revenue fell by less than 500 in 2024",
       "revenue by brand from 2024-01-01 to 2024-12-31 compared with the period from 2023-01-01 to "
       "2023-12-31 having difference under 0 and difference over -500"},
  });
  shop().expect(
      {{"revenue from customers whose revenue grew in 2024",
        "revenue where ((((revenue from 2024-01-01 to 2024-12-31) or else 0) minus ((revenue from "
        "2023-01-01 to 2023-12-31) or else 0)) for its customer) is over 0"}});
  shop().expect_no_plan("brands whose revenue changed by more than 10% in 2024");
}

TEST(Movement, KeepsAllWhereTheChangeIsOnlyShown) {
  shop().expect({
      {"brands and their revenue growth in 2024", "revenue by brand" ON_2023},
      {"revenue increase by brand in 2024", "revenue by brand" ON_2023},
      {"did revenue drop in 2024", "revenue" ON_2023},
      {"was revenue up in 2024", "revenue" ON_2023},
      {"revenue growth in 2024, web vs app",
       R"(revenue by channel where channel is "web" or "app")" ON_2023},
  });
}

TEST(Movement, MoreThanInAnotherPeriod) {
  shop().expect({
      {"was revenue higher in 2024 than in 2023", "revenue" ON_2023},
      {"which customers placed more orders in 2024 than in 2023",
       "list customers where its own (order count from 2024-01-01 to 2024-12-31) is over its own "
       "(order count from 2023-01-01 to 2023-12-31)"},
      {"which customers placed more orders in 2023 than in 2024",
       "list customers where its own (order count from 2023-01-01 to 2023-12-31) is over its own "
       "(order count from 2024-01-01 to 2024-12-31)"},
      {"which brands had lower revenue in 2024 than the year before",
       "revenue by brand from 2024-01-01 to 2024-12-31 compared with the period from 2023-01-01 to "
       "2023-12-31 having difference under 0"},
  });
  shop().expect(
      {{"which brands had more revenue in Paris than in Nice",
        R"(list products showing distinct brand where ((revenue where city is "Paris") for its )"
        R"(brand) is over (((revenue where city is "Nice") or else 0) for its brand))"}});
}

TEST(Movement, IsNotFoundInWordsThatMeanSomethingElse) {
  shop().expect_no_plan("how many orders were declined in 2024");
  shop().expect_no_plan("orders declined in 2024");
  shop().expect_declined(
      {"revenue in fall 2024", "fall 2024 revenue", "how many orders were down in 2024"});
  shop().expect_no_plan("total billings declined in 2024");
  const Asker with_values(shared_shop_lens(),
                          {{"order", "status", {"declined"}}, {"product", "brand", {"Rose"}}});
  with_values.expect({
      {"how many orders were declined", R"(order count where status is "declined")"},
      {"Rose revenue", R"(revenue where brand is "Rose")"},
  });
}

}  // namespace
}  // namespace dst::test
