#include "builder.h"

namespace dst::query {
namespace {

class Joins : public QueryTest {
 protected:
  // A trip reaches a city through its driver and through its depot. Pings have no key.
  void use_fleet() {
    const auto link = [](const std::string& left, const std::string& right) {
      return "{left: " + left + ", right: " + right + ", on: " + left + "." + right +
             "_id = " + right + ".id, relationship: many_to_one}";
    };
    use({"{name: trip, source: {table: trip}, fields: [{name: id}, {name: driver_id}, {name: "
         "depot_id}]}",
         "{name: driver, source: {table: driver}, default_time_field: since,"
         " fields: [{name: id}, {name: city_id}, {name: since}]}",
         "{name: depot, source: {table: depot}, default_time_field: since,"
         " fields: [{name: id}, {name: city_id}, {name: since}]}",
         "{name: city, source: {table: city}, fields: [{name: id}, {name: name}]}",
         "{name: ping, source: {table: ping}, fields: [{name: driver_id}, {name: speed}]}",
         link("trip", "driver"), link("trip", "depot"), link("driver", "city"),
         link("depot", "city"), link("ping", "driver")},
        {"trip(id integer key, driver_id integer, depot_id integer)",
         "driver(id integer key, city_id integer, since date)",
         "depot(id integer key, city_id integer, since date)", "city(id integer key, name text)",
         "ping(driver_id integer, speed integer)"});
  }

  lens::Join& link_to(const std::string& right) {
    return *std::ranges::find(lens.joins, id(right), &lens::Join::right);
  }

  Query orders_by_city() { return {.keys = {key("customer.city")}, .figures = {count("order")}}; }
};

TEST_F(Joins, APlainRankingReadsAsAnAnalystWouldWriteIt) {
  EXPECT_EQ(sql({.keys = {key("category")},
                 .figures = {metric("order_line.revenue")},
                 .where = {is("product.brand", {"Acme"})}}),
            "SELECT category.name, sum(order_line.unit_price * order_line.quantity) AS revenue\n"
            "FROM public.order_lines AS order_line\n"
            "JOIN public.products AS product ON order_line.product_id = product.id\n"
            "LEFT JOIN public.categories AS category ON product.category_id = category.id\n"
            "WHERE product.brand = 'Acme'\n"
            "GROUP BY category.name, category.id\n"
            "ORDER BY revenue DESC NULLS LAST, name, category.id");
}

TEST_F(Joins, TestsThatHoldTogetherShareOneExists) {
  const Together both{{is("order.channel", {"web"}), is("product.brand", {"Acme"})}};
  EXPECT_THAT(filtered("customer", {{both}}),
              EndsWith("WHERE EXISTS (SELECT 1 FROM public.orders AS \"order\" JOIN "
                       "public.order_lines AS order_line"
                       " ON order_line.order_id = \"order\".id JOIN public.products AS product ON "
                       "order_line.product_id = product.id"
                       " WHERE \"order\".customer_id = customer.id AND \"order\".channel = 'web' "
                       "AND product.brand = 'Acme')"));
}

TEST_F(Joins, TestsOfALinkedRowStayOnTheRowsThatLedThere) {
  const query::Test bought = some("product", during(year(2024y), field("order.ordered_at")));
  EXPECT_THAT(filtered("customer", {bought}),
              AllOf(HasSubstr("\"order\".ordered_at >= "), lacks("order_2")));
}

TEST_F(Joins, ALinkFromAParentLeadsToOtherRows) {
  const query::Test bought = some("customer", is("order.channel", {"web"}));
  EXPECT_THAT(filtered("order", {bought}), HasSubstr("order_2.channel = 'web'"));
}

TEST_F(Joins, AMissingEntityIsNoLinkedRow) {
  EXPECT_THAT(filtered("customer", {{Missing{{field("order")}}}}), HasSubstr("WHERE NOT EXISTS ("));
}

TEST_F(Joins, TwoEqualPathsAreAClarificationUntilViaPicksOne) {
  use_fleet();
  const NonAnswer asked = non_answer({.keys = {key("city")}, .figures = {count("trip")}});
  EXPECT_EQ(asked.reason, "ambiguous_reading");
  EXPECT_THAT(asked.options,
              testing::UnorderedElementsAre(testing::Field(&Option::label, "city through driver"),
                                            testing::Field(&Option::label, "city through depot")));

  const auto city_of = [&](const std::string& via) {
    return Key{{Field{.entity = id("city"), .via = {id(via)}}}};
  };
  const Query both{.keys = {city_of("driver"), city_of("depot")}, .figures = {count("trip")}};
  EXPECT_THAT(sql(both), AllOf(HasSubstr("public.city ON driver.city_id = city.id"),
                               HasSubstr("AS city_2 ON depot.city_id = city_2.id")));
  EXPECT_THAT(column_names(both), ElementsAre("driver_city_name", "depot_city_name", "trip_count"));
}

TEST_F(Joins, TwoEqualTimeFieldsMatterOnlyToAQueryThatReadsTime) {
  use_fleet();
  EXPECT_EQ(non_answer({.figures = {count("trip")}, .where = {during(year(2024y))}}).reason,
            "ambiguous_reading");
  EXPECT_EQ(filtered("trip", {}), "SELECT count(*) AS trip_count\nFROM public.trip");
  EXPECT_THAT(declined({.figures = {count("city")}, .where = {during(year(2024y))}}),
              HasSubstr("city has no time field"));
}

TEST_F(Joins, RowsWithNoKeyAreNumberedBeforeAJoinRepeatsThem) {
  use_fleet();
  EXPECT_THAT(
      sql({.keys = {key("trip.depot_id")}, .figures = {of(Function::sum, "ping.speed")}}),
      AllOf(HasSubstr("(SELECT row_number() OVER () AS dst_row, driver_id, speed FROM public.ping) "
                      "AS ping"),
            HasSubstr("SELECT DISTINCT ping.dst_row AS row_key")));
  EXPECT_THAT(declined({.keys = {key("ping")}, .figures = {count("ping")}}),
              HasSubstr("no primary_key and no display"));
}

TEST_F(Joins, UnlinkedEntitiesAreDeclined) {
  lens.joins.clear();
  EXPECT_THAT(declined(orders_by_city()),
              HasSubstr("no relationship in the lens links order to customer"));
}

TEST_F(Joins, ABlockedJoinStopsOnlyTheQueriesThatCrossIt) {
  link_to("customer").blocked = "id 7 comes twice";
  EXPECT_THAT(declined(orders_by_city()), HasSubstr("(id 7 comes twice)"));
  EXPECT_NO_THROW(static_cast<void>(filtered("order", {is("product.brand", {"Acme"})})));
}

TEST_F(Joins, APopulationHoldsWhereverItsEntityIsRead) {
  entity("customer").population_filter = {{{"", id("customer")}, {".subscribed OR false"}}};
  EXPECT_THAT(filtered("customer", {is("customer.city", {"Gent"})}),
              EndsWith("WHERE (customer.subscribed OR false)\n  AND customer.city = 'Gent'"));
  EXPECT_THAT(sql(orders_by_city()),
              HasSubstr("WHERE ((customer.subscribed OR false) OR customer.id IS NULL)"));
  EXPECT_THAT(filtered("staff", {is("order.channel", {"web"})}),
              HasSubstr("AND (customer.subscribed OR false) AND"));
  EXPECT_THAT(filtered("order", {}), HasSubstr("(customer.subscribed OR false) IS NOT TRUE)"));
  EXPECT_THAT(filtered("product", {}), lacks("subscribed"));
}

TEST_F(Joins, AListShowsEachLinkedRowOnce) {
  EXPECT_THAT(sql({.rows = id("customer"), .keys = {key("customer"), key("product")}}),
              HasSubstr("GROUP BY"));
  EXPECT_THAT(sql({.rows = id("customer"), .keys = {key("customer"), key("order.total")}}),
              lacks("GROUP BY"));
}

}  // namespace
}  // namespace dst::query
