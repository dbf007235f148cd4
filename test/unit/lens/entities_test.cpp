// Members, hiding, and how SQL in a lens names columns.
#include "project_fixture.h"

namespace dst::lens {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Entities = ProjectTest;

TEST_F(Entities, WritesComputedDimensionsOutInBrackets) {
  add_dimension("product", "name: heavy, expr: product.Tonnes > 1");
  add_dimension("product", "name: bulky, expr: NOT product.heavy");
  edit(entity_path("product"), "internal",
       "  - {name: tonnes, expr: product.kilograms / 1000}\ninternal");
  EXPECT_EQ(sql(member("product", "bulky").sql),
            "NOT (((product.weight_grams / 1000.0) / 1000) > 1)");
  EXPECT_EQ(member("product", "heavy").type, Type::boolean);
}

TEST_F(Entities, ADimensionMayTakeTheNameOfItsColumn) {
  edit(entity_path("customer"), "{name: city}", "{name: city, expr: upper(customer.city)}");
  add_dimension("customer", "name: company, expr: lower(customer.company)");
  EXPECT_EQ(sql(member("customer", "city").sql), "upper(customer.city)");
  EXPECT_EQ(sql(member("customer", "company").sql), "lower(customer.company)");
  EXPECT_EQ(member("customer", "company").column, "");
}

TEST_F(Entities, RefusesDimensionsThatLoopOrSwell) {
  add_dimension("product", "name: a, expr: product.b");
  add_dimension("product", "name: b, expr: product.a");
  EXPECT_THAT(faults(), HasSubstr("is defined by itself"));

  files = test::shop_files();
  add_dimension("product", "name: d10, expr: product.price");
  for (int i = 11; i < 50; ++i) {
    const std::string before = "product.d" + std::to_string(i - 1);
    add_dimension("product", "name: d" + std::to_string(i) + ", expr: " + before + " + " + before);
  }
  EXPECT_THAT(faults(), HasSubstr("longer than 65536 bytes"));
}

TEST_F(Entities, MixedCaseNamesAreQuotedOnlyInTheSql) {
  catalog.tables.push_back(
      test::table("Sales.GiftCards(CardId integer key, Amount numeric, kind text)"));
  files = {
      {"semantic/entities/card.yaml",
       "{name: Card, source: {table: Sales.GiftCards}, fields: [{name: amount}, {name: KIND}],"
       " metrics: [{name: m, agg: sum, expr: card.amount, filters: 'CARD.\"kind\" <> kind'}]}"},
      {"x/lens.yaml", "{name: x, select: {entities: [card]}}"}};
  EXPECT_EQ(sql(*metric("Card", "m").value), "\"Card\".\"Amount\"");
  EXPECT_EQ(sql(metric("Card", "m").filters.at(0)), "\"Card\".kind <> \"Card\".kind");
  EXPECT_TRUE(member("Card", "CardId").internal);
}

TEST_F(Entities, ABareColumnNeedsALensOfOneEntity) {
  add_metric("name: m, agg: sum, expr: quantity");
  EXPECT_THAT(faults(), HasSubstr("write quantity as order_line.quantity"));
}

TEST_F(Entities, ATableNameStandsForItsEntityWithAWarning) {
  add_metric("name: m, agg: sum, expr: public.order_lines.quantity + order_lines.discount");
  EXPECT_EQ(sql(*metric("order_line", "m").value), "order_line.quantity + order_line.discount");
  EXPECT_THAT(warnings(), HasSubstr("write order_lines.discount as order_line.discount"));
  files[entity_path("order_line")] += "population_filter: order_lines.quantity > 0\n";
  EXPECT_THAT(faults(), HasSubstr("as order_line.quantity"));
}

TEST_F(Entities, AnUndeclaredColumnIsAFault) {
  edit(entity_path("order_line"), ", {name: discount}", "");
  EXPECT_THAT(faults(), HasSubstr("column \"discount\" is not among the fields"));
}

TEST_F(Entities, CommentsAreDroppedAndStringsKept) {
  add_dimension("order", R"(name: d, expr: "order.status /* why */ = 'order.id -- x' -- rest")");
  EXPECT_EQ(sql(member("order", "d").sql), "\"order\".status = 'order.id -- x'");
}

TEST_F(Entities, AFragmentCannotLeaveItsBrackets) {
  for (const auto& [fragment, fault] : std::map<std::string, std::string>{
           {"true) OR (true", "brackets do not balance"},
           {"true; SELECT 1", "no semicolon"},
           {"true /* rest", "unterminated"},
           {"-- nothing", "only a comment"},
           {"order_line.id = $1", "parameter"},
           {"order_line.quantity", "must be a condition, but is of type integer"},
           {"sum(order_line.quantity) > 1", "no aggregate"},
           {"no_such_function(1)", "does not exist"}}) {
    files = test::shop_files();
    add_metric("name: m, agg: count, filters: \"" + fragment + "\"");
    EXPECT_THAT(faults(), HasSubstr(fault));
  }
}

TEST_F(Entities, OnlyFiltersReadHiddenColumns) {
  files[entity_path("staff")] +=
      "population_filter: salary > 0\n"
      "metrics:\n  - {name: well_paid, agg: count, filters: staff.salary > 9}\n";
  EXPECT_EQ(sql(*entity("staff").population_filter), "staff.salary > 0");
  EXPECT_FALSE(entity("staff").readable_columns.contains("salary"));

  const std::string staff = files[entity_path("staff")];
  for (const char* reader :
       {"  - {name: m, agg: sum, expr: staff.salary}",
        "  - {name: m, agg: sum, expr: (SELECT s.salary FROM public.staff AS s)}",
        "primary_key: salary", "display: salary", "pinned_dimensions: salary"}) {
    files[entity_path("staff")] = staff + reader;
    EXPECT_THAT(faults(), HasSubstr("hidden")) << reader;
  }
}

TEST_F(Entities, HideTakesGlobsAndDropsDeclaredMembers) {
  edit(entity_path("customer"), "[card_number]",
       "[CARD_*, 'customers.e?ail', {column: customer.city}]");
  EXPECT_THAT(entity("customer").hidden_columns, ElementsAre("card_number", "email", "city"));
  EXPECT_FALSE(find_named(entity("customer").members, "city"));
  edit(entity_path("customer"), "CARD_*", "card_numbr");
  EXPECT_THAT(faults(), AllOf(HasSubstr("matches no column"), HasSubstr("\"card_number\"?")));
}

TEST_F(Entities, Faults) {
  for (const auto& [keys, fault] : std::map<std::string, std::string>{
           {"default_time_field: id", "is not a date or timestamp"},
           {"display: nmae", "did you mean \"name\"?"},
           {"joins: [a]", "belongs in a file under semantic/relationships"},
           {"freshness: {max_hours: 2}", "needs either a feed or a column"},
           {"freshness: {column: team}", "must be a date or timestamp"},
           {"freshness: {feed: f, row_flag: team}", "must be boolean"},
           {"internal: nothing", "matches no column"},
           {"population_filter: customer.id > 0", "only in a subquery"}}) {
    files = test::shop_files();
    files[entity_path("staff")] += keys;
    EXPECT_THAT(faults(), HasSubstr(fault));
  }
}

TEST_F(Entities, OneWordCannotNameTwoDimensions) {
  add_dimension("customer", "name: company, aliases: [Market]");
  EXPECT_THAT(faults(), HasSubstr("names two dimensions"));
}

TEST_F(Entities, APhysicalTypeIsAFault) {
  edit(entity_path("staff"), "{name: id}", "{name: id, type: BIGINT}");
  EXPECT_THAT(faults(), HasSubstr("\"fields.type\" cannot be \"BIGINT\""));
}

TEST_F(Entities, WarnsOfALoadTimeColumnWithNoIndex) {
  files[entity_path("order")] += "freshness: {column: ordered_at, max_hours: 1.5}";
  EXPECT_EQ(warnings(), "");
  EXPECT_EQ(entity("order").freshness->max_hours, 1.5);
  edit(entity_path("order"), "column: ordered_at", "column: shipped_on");
  EXPECT_THAT(warnings(), HasSubstr("\"shipped_on\" has no index"));
}

TEST_F(Entities, AFieldKeepsItsTimeZoneOnlyIfItHasNone) {
  edit(entity_path("order"), "{name: shipped_on}", "{name: shipped_on, timezone: Asia/Tokyo}");
  edit(entity_path("order"), "{name: ordered_at,", "{name: ordered_at, timezone: Asia/Tokyo,");
  EXPECT_EQ(member("order", "shipped_on").timezone, "Asia/Tokyo");
  EXPECT_EQ(member("order", "ordered_at").timezone, "");
}

TEST_F(Entities, AnEntityCannotTakeTheNameOfAnothersTable) {
  files[entity_path("tags")] = "{name: tags, source: {table: categories}}";
  files[entity_path("boss")] = "{name: boss, source: {table: staff}}";
  edit(lens_path, "- tag\n", "- tag\n    - boss\n");
  EXPECT_EQ(faults(), "");
  edit(lens_path, "- boss", "- tags");
  EXPECT_THAT(faults(), HasSubstr("has the name of the table of entity \"tag\""));
}

}  // namespace
}  // namespace dst::lens
