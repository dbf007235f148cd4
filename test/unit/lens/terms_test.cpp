#include "project_fixture.h"

namespace dst::lens {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using Terms = ProjectTest;

TEST_F(Terms, KeepsAPredicateItsProseAndItsPeriod) {
  add_term("about: order\nsql_expr: order.total > 9\nperiod: 2024");
  const Term& found = term("new");
  EXPECT_EQ(sql(found.predicate.value()), "\"order\".total > 9");
  EXPECT_EQ(found.body, "Prose.");
  EXPECT_EQ(calendar::iso_date(found.period->until.value()), "2025-01-01");
}

TEST_F(Terms, SqlThatIsNoConditionNeverFilters) {
  for (const std::string keys :
       {"about: order\nsql: sum(order.total) > 9", "about: order\nsql: order.total * 2",
        "about: order\nsql: 'true'", "about: order\nsql: order.billed_amount / 2",
        "about: order.online_share\nsql: order.total > 9"}) {
    add_term(keys);
    EXPECT_THAT(warnings(), HasSubstr("never a filter")) << keys;
    EXPECT_FALSE(term("new").predicate) << keys;
    EXPECT_TRUE(!term("new").about || term("new").about->metric) << keys;
  }
}

TEST_F(Terms, SortsMappingsByWhatTheLensCanServe) {
  add_term(
      "status: ambiguous\npossible_mappings:\n"
      "  - a - b - order.buyers\n  - prose - ask the finance team\n  - no target\n"
      "  - dropped - order.return_rate\n  - hidden - customer.card_number\n  - typo - order.byers");
  const Term& found = term("new");
  EXPECT_THAT(found.mappings,
              ElementsAre(Field(&Mapping::label, "a - b"), Field(&Mapping::label, "prose"),
                          Field(&Mapping::label, "no target")));
  EXPECT_TRUE(found.mappings[0].target->metric);
  EXPECT_FALSE(found.mappings[1].target);
  ASSERT_EQ(found.lost_mappings.size(), 3);
  EXPECT_TRUE(found.lost_mappings[0].target);
  EXPECT_FALSE(found.lost_mappings[1].target);
  EXPECT_THAT(warnings(), HasSubstr("did you mean \"order.buyers\"?"));
}

TEST_F(Terms, ATermOfAnUnselectedEntityIsLeftOut) {
  edit(lens_path, "    - customer\n", "");
  EXPECT_FALSE(find_named(loaded().terms, "Benelux"));
  EXPECT_THAT(notices(), HasSubstr("\"Benelux\" is left out of lens \"shop\""));
}

TEST_F(Terms, ALensTakesOnlyTheTermsItListsAndItsOwn) {
  edit(lens_path, "\"*\"", "[Business_Customer]");
  files["lenses/shop/definitions/a/mine.md"] = "---\nmetric: mine\n---\n";
  EXPECT_THAT(names_of(loaded().terms), ElementsAre("mine", "business customer"));
  files["lenses/shop/definitions/clash.md"] = "---\nterm: business customer\n---\n";
  EXPECT_THAT(faults(), HasSubstr("is also selected from"));
}

TEST_F(Terms, Faults) {
  for (const auto& [keys, fault] : std::map<std::string, std::string>{
           {"about: order.totl", "new.md:3: \"about\" names \"order.totl\""},
           {"sql: order.totl > 1", "did you mean \"total\"?"},
           {"status: ambiguous", "is required for an ambiguous term"},
           {"period: 2024-13", "must be YYYY"},
           {"period: 2024-03-02/2024-03-01", "must be YYYY"},
           {"about: order.channel\nvalue_aliases: {mobile: web}", "already stands for \"app\""}}) {
    add_term(keys);
    EXPECT_THAT(faults(), HasSubstr(fault));
  }
}

TEST_F(Terms, WarnsOfKeysThatCannotWork) {
  EXPECT_EQ(warnings(), "");
  add_term("about: order\nvalue_aliases: {a: b}");
  EXPECT_THAT(warnings(), HasSubstr("need \"about: entity.column\""));
  add_term("status: ambiguous\npossible_mappings: [gross sum, net sum]\naudiences: {cfo: sum}");
  EXPECT_THAT(warnings(), HasSubstr("not in exactly one mapping's label"));
}

}  // namespace
}  // namespace dst::lens
