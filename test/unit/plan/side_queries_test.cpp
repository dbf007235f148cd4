#include "sql/side/side_queries.h"

#include "builder.h"

namespace dst::plan {
namespace {

class SideQueries : public PlanTest {
 protected:
  void SetUp() override {
    entity("customer").population_filter = {{{"", id("customer")}, {".subscribed"}}};
    entity("product").freshness = {.row_flag = "is_fresh"};
  }

  Plan lines_and_products() {
    return {.groups = {field("order_line"), field("product")}, .subject = id("order_line")};
  }
};

TEST_F(SideQueries, KeepToThePopulation) {
  const std::string from = "FROM public.customers AS customer WHERE customer.subscribed";
  EXPECT_EQ(any_row_sql(lens, id("customer")), "SELECT EXISTS (SELECT " + from + ")");
}

TEST_F(SideQueries, AMeasureHasAValueWhateverItsFilters) {
  entity("customer").population_filter.reset();
  EXPECT_EQ(
      any_value_sql(lens, metric("order.online_billings")),
      "SELECT EXISTS (SELECT FROM public.orders AS \"order\" WHERE \"order\".total IS NOT NULL)");
  EXPECT_THAT(any_value_sql(lens, metric("order_line.cost_of_goods")),
              HasSubstr("JOIN public.products AS product"));
}

TEST_F(SideQueries, StaleRowsAreHiddenOrMarked) {
  EXPECT_THAT(statement(lines_and_products(), {.hidden = {id("product")}}).sql,
              HasSubstr("AND (product.is_fresh OR product.id IS NULL)"));
  const Statement marked = statement(lines_and_products(), {.marked = {id("product")}});
  EXPECT_THAT(marked.sql,
              HasSubstr("product.is_fresh IS NOT TRUE AND NOT product.id IS NULL AS stale"));
  EXPECT_EQ(marked.columns.back().role, Output::Role::stale);
  EXPECT_THAT(sql(lines_and_products()), Not(HasSubstr("is_fresh")));
}

TEST_F(SideQueries, StaleRowsAreCountedUnderThePlansFilters) {
  const Plan plan{.measures = {count("product")},
                  .groups = {field("tag")},
                  .filters = {is("product.brand", {"Acme"})}};
  EXPECT_EQ(std::get<std::string>(count_stale_sql(lens, plan, {id("product")})),
            "SELECT count(*)\nFROM public.products AS product\nWHERE product.brand = 'Acme'\n  AND "
            "product.is_fresh IS NOT TRUE");
}

}  // namespace
}  // namespace dst::plan
