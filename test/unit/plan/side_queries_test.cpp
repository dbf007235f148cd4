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

  query::Query query_of(const Plan& plan) { return std::get<query::Query>(to_query(lens, plan)); }

  std::string any_value(const std::string& name) {
    return sql::any_value_sql(lens, leaf_measures(lens, query_of({{metric(name)}})).front());
  }

  Plan lines_and_products() {
    return {.groups = {field("order_line"), field("product")}, .subject = id("order_line")};
  }
};

TEST_F(SideQueries, KeepToThePopulation) {
  const std::string from = "FROM public.customers AS customer WHERE customer.subscribed";
  EXPECT_EQ(sql::any_row_sql(lens, id("customer")),
            "SELECT EXISTS (SELECT 1 " + from + " LIMIT 1)");
}

TEST_F(SideQueries, AMeasureHasAValueWhateverItsFilters) {
  entity("customer").population_filter.reset();
  EXPECT_EQ(any_value("order.online_billings"),
            "SELECT EXISTS (SELECT 1 FROM public.orders AS \"order\" WHERE \"order\".total IS NOT "
            "NULL LIMIT 1)");
  EXPECT_THAT(any_value("order_line.cost_of_goods"), HasSubstr("JOIN public.products AS product"));
}

TEST_F(SideQueries, StaleRowsAreHiddenOrMarked) {
  EXPECT_THAT(statement(lines_and_products(), {.hidden = {id("product")}}).sql,
              HasSubstr("AND (product.is_fresh OR product.id IS NULL)"));
  const Statement marked = statement(lines_and_products(), {.marked = {id("product")}});
  EXPECT_THAT(marked.sql,
              HasSubstr("product.is_fresh IS NOT TRUE AND NOT product.id IS NULL AS stale"));
  EXPECT_EQ(marked.columns.back().role, query::Output::Role::stale);
  EXPECT_THAT(sql(lines_and_products()), Not(HasSubstr("is_fresh")));
}

TEST_F(SideQueries, StaleRowsAreCountedUnderThePlansFilters) {
  const Plan plan{.measures = {count("product")},
                  .groups = {field("tag")},
                  .filters = {is("product.brand", {"Acme"})}};
  EXPECT_EQ(std::get<std::string>(sql::count_stale_sql(lens, query_of(plan), {}, {id("product")})),
            "SELECT greatest((SELECT count(*) FROM public.products AS product WHERE product.brand "
            "= 'Acme' AND product.is_fresh IS NOT TRUE))");
}

}  // namespace
}  // namespace dst::plan
