#include "base/digest.h"
#include "guard/values/match.h"
#include "guard/values/patterns.h"
#include "values/fixture.h"

namespace dst::guard {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Strings numbered(const std::string& prefix, std::size_t count) {
  Strings values;
  for (std::size_t i = 0; i < count; ++i) values.push_back(prefix + std::to_string(i));
  return values;
}

class BeforeRunning : public ValueGuard {
 protected:
  Strings repaired_values() { return literals_of(repaired(before())); }
};

TEST_F(BeforeRunning, ALiteralInTheDictionaryCostsNoRead) {
  save("order.status", {"open", "paid"});
  count_orders({is("order.status", {"open"})});
  EXPECT_TRUE(carries_on(before()));
  EXPECT_THAT(findings.notes, IsEmpty());
}

TEST_F(BeforeRunning, ALiteralWhoseAbsenceWouldNotShowIsConfirmedLive) {
  save("order.status", {"open", "paid"});
  count_orders({negated(is("order.status", {"open", "paid"}))});
  database.will_give({"true", "false"});
  database.will_list({"open", "settled"});
  EXPECT_THAT(std::get<NonAnswer>(before()).message, HasSubstr("\"paid\""));
}

TEST_F(BeforeRunning, APlainFilterWithNoDictionaryWaitsForTheResult) {
  count_orders({is("order.status", {"open"})});
  EXPECT_TRUE(carries_on(before()));
  EXPECT_THAT(findings.checks, IsEmpty());
}

TEST_F(BeforeRunning, CaseAccentsAndPaddingAreRepairedAndDisclosed) {
  save("customer.city", {"São Paulo", "Leeds "});
  count_orders({is("customer.city", {"sao paulo", "Leeds"})});
  EXPECT_THAT(repaired_values(), ElementsAre("São Paulo", "Leeds "));
  EXPECT_THAT(findings.notes, ElementsAre(HasSubstr("\"sao paulo\" was read as \"São Paulo\""),
                                          HasSubstr("\"Leeds \"")));
}

TEST_F(BeforeRunning, ValueAliasesAreRepaired) {
  save("order.channel", {"web", "app"});
  count_orders({is("order.channel", {"Websites"})});
  EXPECT_THAT(repaired_values(), ElementsAre("web"));
}

TEST_F(BeforeRunning, CountryNamesAndCodesAreRepairedInBothDirections) {
  save("order.ship_country", {"FI", "United States", "Norway"});
  count_orders({is("order.ship_country", {"Finland", "US", "NO"})});
  database.will_list({"FI", "United States", "Norway"});  // "no" is a word, so it has no key.
  EXPECT_THAT(repaired_values(), ElementsAre("FI", "United States", "Norway"));
}

TEST_F(BeforeRunning, ACodeOutsideAColumnOfCountriesIsNoCountry) {
  save("customer.segment", {"CA", "NY"});
  count_orders({is("customer.segment", {"Canada"})});
  database.will_list({"CA", "NY"});
  EXPECT_EQ(std::get<NonAnswer>(before()).reason, "unknown_value");
}

TEST_F(BeforeRunning, AMisspellingIsOfferedAndNeverApplied) {
  save("order.ship_country", {"Chile", "Portugal"});
  count_orders({is("order.ship_country", {"Portgual"})});
  database.will_list({"Chile", "Portugal"});
  const auto asked = std::get<NonAnswer>(before());
  EXPECT_EQ(asked.status, Status::clarification);
  EXPECT_EQ(asked.term, "ship_country");
  EXPECT_THAT(labels(asked), ElementsAre("Portugal", "Chile"));
  EXPECT_EQ(asked.options[0].question, "orders in Portugal");
  EXPECT_THAT(asked.message, HasSubstr("may itself be the answer. Did you mean \"Portugal\"?"));
}

TEST_F(BeforeRunning, AValueNewerThanTheDictionaryIsNotAbsent) {
  save("order.status", {"open"});
  count_orders({is("order.status", {"lost"})});
  database.will_list({"open", "lost"});
  EXPECT_TRUE(carries_on(before()));
  EXPECT_EQ(probe.reads(), 1);
}

TEST_F(BeforeRunning, OptionsAreLiveAndAtMostTwentyFive) {
  save("customer.city", {"gone"});
  count_orders({is("customer.city", {"town"})});
  database.will_list(numbered("town ", 60));
  const Strings options = labels(std::get<NonAnswer>(before()));
  EXPECT_EQ(options.size(), 25);
  EXPECT_THAT(options, Not(testing::Contains("gone")));
}

TEST_F(BeforeRunning, OnlyADimensionsValuesAreListed) {
  count_orders({negated(is("customer.email", {"ann@example.org"}))});
  database.will_list({"anna@example.org"});
  const auto asked = std::get<NonAnswer>(before());
  EXPECT_THAT(asked.options, IsEmpty());
  EXPECT_THAT(asked.message, Not(HasSubstr("anna")));
}

TEST_F(BeforeRunning, SeveralSpellingsAreOneValue) {
  save("order.status", {"PAID", "Paid", "open"});
  count_orders({is("order.status", {"paid"})});
  EXPECT_THAT(repaired_values(), ElementsAre("Paid"));
}

TEST_F(BeforeRunning, SeveralValuesThatDifferByMoreAreAQuestion) {
  save("customer.city", {"Malmö", "Malmø"});
  count_orders({is("customer.city", {"malmo"})});
  database.will_list({"Malmö", "Malmø"});
  EXPECT_THAT(labels(std::get<NonAnswer>(before())), ElementsAre("Malmö", "Malmø"));
}

TEST_F(BeforeRunning, AnAbsentValueInAListIsCaughtWithNoDictionary) {
  count_orders({is("order.status", {"open", "lost"})});
  database.will_list({"open"});
  EXPECT_THAT(std::get<NonAnswer>(before()).message, HasSubstr("\"lost\""));
}

TEST_F(BeforeRunning, InnerQueriesAndComputedDimensionsAreRepaired) {
  save("customer.full_name", {"Zoë Hart"});
  count_orders({is("customer.full_name", {"zoe hart"})});
  query::Query inner = asked.value();
  inner.keys = {{{field("order.channel")}}};
  count_orders({{query::Among{field("order.channel"), inner}}});
  EXPECT_THAT(repaired_values(), ElementsAre("Zoë Hart"));
}

TEST_F(BeforeRunning, ALongListNeverProvesAValueAbsent) {
  count_orders({negated(is("customer.city", {"Nowhere"}))});
  database.will_list(numbered("town ", max_listed_values + 1));
  EXPECT_TRUE(carries_on(before()));
  EXPECT_EQ(check("filter_values"), "fail");
}

TEST_F(BeforeRunning, ALargeDictionaryLeadsToATargetedRead) {
  save("customer.city", numbered("town ", 2000));
  count_orders({is("customer.city", {"new town"})});
  database.will_list({"New Town", "town 1"});
  EXPECT_THAT(repaired_values(), ElementsAre("New Town"));
  EXPECT_THAT(database.statements[0], testing::ContainsRegex("WHERE .*~\\*"));
}

TEST_F(BeforeRunning, AFailedReadIsNotRepeatedAndProvesNothing) {
  save("order.status", {"open"});
  count_orders({negated(is("order.status", {"lost"}))});
  database.will_fail();
  EXPECT_TRUE(carries_on(before()));
  EXPECT_TRUE(carries_on(before()));
  EXPECT_EQ(check("filter_values"), "fail");
  EXPECT_EQ(findings.notes.size(), 1);
}

TEST_F(BeforeRunning, SqlIsRepairedInPlace) {
  save("order.status", {"Won't Ship", "Paid"});
  sql = "SELECT 'x' FROM orders o WHERE status NOT IN ('wont ship', 'paid')";
  compare("status", {"wont ship", "paid"}).negated = true;
  database.will_list({"Paid"});
  EXPECT_EQ(std::get<Repair>(before()).sql,
            "SELECT 'x' FROM orders o WHERE status NOT IN ('Won''t Ship', 'Paid')");
}

TEST_F(BeforeRunning, SqlGainsTheSpellingsThatItLacks) {
  sql = "SELECT 1 FROM orders o WHERE status = 'Paid'";
  compare("status", {"Paid"});
  database.will_list({"PAID", "Paid"});
  EXPECT_THAT(std::get<Repair>(before()).sql, testing::EndsWith("IN ('Paid', 'PAID')"));
}

TEST_F(BeforeRunning, SqlThatCannotBeEditedIsAQuestion) {
  save("order.status", {"Paid"});
  question = "orders that are paid, please";
  compare("status", {"paid"}).literals[0].length = 0;
  database.will_list({"Paid"});
  EXPECT_EQ(std::get<NonAnswer>(before()).options.at(0).question,
            "orders that are \"Paid\", please");
}

TEST_F(BeforeRunning, CertifiedSqlAndDefinitionsAreLeftAlone) {
  save("order.channel", {"Web"});
  sql = "SELECT 1 FROM orders o WHERE channel = 'app'";
  compare("channel", {"app"});  // As in the filter of online_billings.
  EXPECT_TRUE(carries_on(before()));
  compare("channel", {"WEB"});
  certified = true;
  EXPECT_TRUE(carries_on(before()));
}

TEST(ValuesMeant, MarksThatCarryMeaningAreNotRepairedAway) {
  EXPECT_THAT(values_meant({}, "B-", {"B", "B+"}), IsEmpty());
  EXPECT_THAT(values_meant({}, "<10", {">10"}), IsEmpty());
  EXPECT_THAT(values_meant({}, "?", {"!"}), IsEmpty());
  EXPECT_THAT(values_meant({}, "b", {"B", "B-"}), ElementsAre("B"));
  EXPECT_THAT(values_meant({}, "in progress", {"in-progress"}), ElementsAre("in-progress"));
}

TEST(Survey, ADimensionKeepsItsCommonestValuesAndAFieldAllOrNone) {
  const lens::Lens& lens = test::shop_lens();
  const lens::Entity& customer = lens.entities[test::entity_id(lens, "customer")];
  std::vector<lens::MemberId> members;
  Rows rows;
  for (const auto& [name, count] :
       {std::pair("city", max_dimension_values + 1), std::pair("segment", max_dimension_values),
        std::pair("email", max_field_values + 1)}) {
    for (const std::string& value : numbered("v", count)) {
      rows.rows.push_back({std::to_string(members.size()), value});
    }
    members.push_back(test::member_id(lens, "customer", name));
  }
  const std::vector<Survey> surveys = read_survey(customer, members, rows);
  EXPECT_EQ(surveys[0].values.size(), max_dimension_values);
  EXPECT_FALSE(surveys[0].complete);
  EXPECT_TRUE(surveys[1].complete);
  EXPECT_THAT(surveys[2].values, IsEmpty());
  EXPECT_FALSE(surveys[2].complete);
}

TEST(Survey, OnlyACompleteOneFaultsAValueAlias) {
  const lens::Lens& lens = test::shop_lens();
  const lens::Entity& order = lens.entities[test::entity_id(lens, "order")];
  const lens::MemberId channel = test::member_id(lens, "order", "channel");
  EXPECT_THAT(broken_value_aliases(order, {channel, {"web", "App"}, true}),
              ElementsAre(HasSubstr("\"mobile\" means \"app\"")));
  EXPECT_THAT(broken_value_aliases(order, {channel, {"web"}, false}), IsEmpty());
}

// Dumps hold these hashes.
TEST(Survey, TheHashOfAKeyNeverChanges) {
  EXPECT_EQ(static_cast<std::uint64_t>(digest("foobar")), 0x85944171f73967e8U);
}

TEST_F(BeforeRunning, APatternOnALargeTableIsTriedOnTheDictionaryAlone) {
  lens::Lens large = lens;
  large.entities[column("customer.city").entity].magnitude = 1'000'000;
  ValueProbe own(large, database, saved);
  const auto check_part = [&](const std::string& part) {
    count_orders({{query::Matches{field("customer.city"), query::Matches::Part::contains, part}}});
    findings = {};
    check_patterns(own, asked.value(), findings);
    return check("filter_values");
  };
  save("customer.city", {"Malmö", "Lund"});
  EXPECT_EQ(check_part("und"), "none");
  database.will_list({"Malmö"});
  EXPECT_EQ(check_part("almo"), "fail");
  EXPECT_THAT(findings.notes, ElementsAre(HasSubstr("Malmö")));
  database.will_list({});  // The caller cannot see it.
  EXPECT_EQ(check_part("almo"), "none");
  database.will_fail();
  EXPECT_EQ(check_part("almo"), "fail");
}

}  // namespace
}  // namespace dst::guard
