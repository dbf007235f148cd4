#include "sql/side/side_queries.h"

#include "builder.h"
#include "query/measures.h"

namespace dst::query {
namespace {

class SideQueries : public QueryTest {
 protected:
  void SetUp() override {
    entity("customer").population_filter = {{{"", id("customer")}, {".subscribed"}}};
    entity("product").freshness = {.row_flag = "is_fresh"};
  }

  std::string any_value(const std::string& name) {
    return sql::any_value_sql(lens, leaf_measures(lens, {.figures = {metric(name)}}).front());
  }

  Query lines_and_products() {
    return {.rows = id("order_line"), .keys = {key("order_line"), key("product")}};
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
  EXPECT_THAT(sql(lines_and_products()), lacks("is_fresh"));
}

TEST_F(SideQueries, StaleRowsAreCountedUnderTheQuerysTests) {
  const Query asked{.keys = {key("tag")},
                    .figures = {count("product")},
                    .where = {is("product.brand", {"Acme"})}};
  EXPECT_EQ(std::get<std::string>(sql::count_stale_sql(lens, asked, {}, {id("product")})),
            "SELECT greatest((SELECT count(*) FROM public.products AS product WHERE product.brand "
            "= 'Acme' AND product.is_fresh IS NOT TRUE))");
}

}  // namespace
}  // namespace dst::query
