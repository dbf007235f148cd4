// Dimensions from related rows. test/tap/related.sql checks their figures.
#include <map>

#include "project_fixture.h"

namespace dst::lens {
namespace {

using testing::HasSubstr;
using testing::Not;

class RelatedRows : public ProjectTest {
 protected:
  std::string written(const std::string& owner, const std::string& name) {
    const Expression found = member(owner, name).sql;
    return sql(found);
  }
};

TEST_F(RelatedRows, Faults) {
  for (const auto& [keys, fault] : std::map<std::string, std::string>{
           {"from: order", "\"dimensions.agg\" is required"},
           {"from: order, agg: median", "cannot be \"median\""},
           {"from: order, agg: sum", "is required for agg: sum"},
           {"from: order, agg: any, expr: order.total", "is not for agg: any"},
           {"expr: customer.id, agg: sum", "is only for a dimension with \"from\""},
           {"expr: customer.id, filters: 'true'", "is only for a dimension with \"from\""},
           {"from: ordr, agg: any", "which is no entity; did you mean \"order\"?"},
           {"from: customer, agg: any", "is from its own entity"},
           {"from: order, agg: any, filters: order.total", "it must be a condition"},
           {"from: order, agg: sum, expr: sum(order.total)", "no aggregate"},
           {"from: order, agg: sum, expr: order_line.quantity", "would multiply rows"},
           {"from: staff, agg: max, expr: staff.salary", "is hidden"},
           {"from: staff, agg: first, expr: staff.name", "needs a default_time_field"},
           {"from: order, agg: any, filters: customer.d", "is defined by itself"}}) {
    files = test::shop_files();
    add_dimension("customer", "name: d, " + keys);
    EXPECT_THAT(faults(), HasSubstr(fault)) << keys;
  }
}

TEST_F(RelatedRows, TheEntityMustBeSelectedAndLinked) {
  add_dimension("customer", "name: d, from: staff, agg: any");
  const Files whole = files;
  edit(lens_path, "    - staff\n", "");
  EXPECT_THAT(faults(), HasSubstr("is from \"staff\", which lens \"shop\" does not select"));
  files = whole;
  files.erase("semantic/relationships/customer__staff.yaml");
  EXPECT_THAT(faults(), HasSubstr("no relationships that lead from \"customer\" to \"staff\""));
}

TEST_F(RelatedRows, TwoWaysThatAreAsNearAreAFault) {
  files["semantic/relationships/x.yaml"] =
      "{left: stock_snapshot, right: tag, on: stock_snapshot.on_hand = tag.id}";
  add_dimension("product", "name: d, from: tag, agg: count");
  EXPECT_THAT(faults(), HasSubstr("has two ways from \"product\" to \"tag\": through"));
}

TEST_F(RelatedRows, AnyIsAnExists) {
  add_dimension("customer", "name: d, from: order, agg: any, filters: order.status = 'new'");
  const Member made = member("customer", "d");
  EXPECT_EQ(made.type, Type::boolean);
  EXPECT_TRUE(made.dimension);
  EXPECT_EQ(made.related.value().entity, test::entity_id(lenses[0].lens, "order"));
  EXPECT_EQ(sql(made.related.value().filters.at(0)), "\"order\".status = 'new'");
  EXPECT_EQ(sql(made.sql),
            "EXISTS (SELECT FROM public.orders AS dst1_order WHERE (dst1_order.customer_id = "
            "customer.id) AND (dst1_order.status = 'new'))");
}

TEST_F(RelatedRows, TheLastGoesByTimeAndThenByKey) {
  add_dimension("customer", "name: d, from: order_line, agg: last, expr: order_line.quantity");
  EXPECT_THAT(
      written("customer", "d"),
      HasSubstr("ORDER BY (dst1_order.ordered_at) DESC, (dst1_order_line.id) DESC LIMIT 1"));
}

TEST_F(RelatedRows, ItTakesTheZoneAndTheUnitOfAPlainMember) {
  edit(entity_path("order"), "{name: shipped_on}", "{name: shipped_on, timezone: Asia/Tokyo}");
  edit(entity_path("order"), "{name: shipping_fee}", "{name: shipping_fee, unit: cents}");
  add_dimension("customer", "name: a, from: order, agg: min, expr: order.shipped_on");
  add_dimension("customer", "name: b, from: order, agg: sum, expr: order.shipping_fee");
  add_dimension("customer", "name: c, from: order, agg: count, expr: order.shipping_fee");
  EXPECT_EQ(member("customer", "a").timezone, "Asia/Tokyo");
  EXPECT_EQ(member("customer", "b").unit, "cents");
  EXPECT_EQ(member("customer", "c").unit, "");
}

TEST_F(RelatedRows, OtherSqlAndKeysMayReadIt) {
  add_dimension("customer", "name: first_day, from: order, agg: min, expr: order.shipped_on");
  add_dimension("customer", "name: a_cohort, expr: \"to_char(customer.first_day, 'YYYY')\"");
  edit(entity_path("customer"), "field: joined_on", "field: first_day");
  files[entity_path("customer")] += "population_filter: customer.first_day IS NOT NULL";
  EXPECT_THAT(written("customer", "a_cohort"), HasSubstr("SELECT min("));
  const Entity customer = entity("customer");
  EXPECT_EQ(customer.members[customer.time.value()].name, "first_day");
  EXPECT_THAT(sql(customer.population_filter.value()), HasSubstr("SELECT min("));
}

TEST_F(RelatedRows, ARelationshipCannotReadIt) {
  add_dimension("customer", "name: d, from: order, agg: count");
  edit("semantic/relationships/customer__staff.yaml", "customer.manager_id", "customer.d");
  EXPECT_THAT(faults(), HasSubstr("\"d\" is made from related rows"));
}

TEST_F(RelatedRows, APopulationThatNeedsItselfIsAFault) {
  add_dimension("customer", "name: a, from: order_line, agg: count");
  add_dimension("product", "name: b, from: order_line, agg: count");
  files[entity_path("customer")] += "population_filter: customer.a > 0";
  EXPECT_EQ(faults(), "");
  files[entity_path("product")] += "population_filter: product.b > 0";
  EXPECT_THAT(faults(), HasSubstr("is defined by itself"));
}

TEST_F(RelatedRows, OneInsideAnotherHasAliasesOfItsOwn) {
  add_dimension("order", "name: lines, from: order_line, agg: count");
  add_dimension("customer", "name: d, from: order, agg: max, expr: order.lines");
  EXPECT_THAT(written("customer", "d"), HasSubstr("dst1_order_line.order_id = dst2_order.id"));
}

TEST_F(RelatedRows, ARolesCopyHasItToo) {
  files["semantic/relationships/x.yaml"] =
      "{left: staff, right: staff, role: boss, on: staff.boss_id = staff_boss.id}";
  edit(entity_path("staff"), "{name: team}", "{name: clients, from: customer, agg: count}");
  EXPECT_THAT(written("staff_boss", "clients"), HasSubstr("manager_id = staff_boss.id"));
  EXPECT_TRUE(member("staff_boss", "clients").dimension);
}

TEST_F(RelatedRows, ItKeepsToPopulationsThatCascade) {
  files[entity_path("customer")] += "population_filter: customer.subscribed";
  add_dimension("product", "name: d, from: order_line, agg: count");
  EXPECT_THAT(written("product", "d"), HasSubstr("dst1_customer.subscribed"));
  edit("semantic/relationships/order__customer.yaml", "{", "{population_cascades: false, ");
  EXPECT_THAT(written("product", "d"), Not(HasSubstr("subscribed")));
}

}  // namespace
}  // namespace dst::lens
