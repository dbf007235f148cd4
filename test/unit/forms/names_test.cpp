#include "lens/names.h"
#include "forms/requests.h"

namespace dst::query {
namespace {

class NamesTest : public FormsTest {
 protected:
  // In the full form.
  [[nodiscard]] std::string group(const std::string& metrics, const std::string& name) const {
    const Query read = query("{'metrics': [" + metrics + "], 'group_by': ['" + name + "']}");
    return to_json(lens, read)["query"]["keys"][0].get<std::string>();
  }

  [[nodiscard]] Words options(const std::string& request) const {
    Words requests;
    for (const Option& option : stop(request).options) {
      requests.push_back(body_of(option.question));
    }
    return requests;
  }

  void relate(const std::string& keys) {
    files["semantic/relationships/extra" + std::to_string(files.size()) + ".yaml"] =
        "{" + keys + ", relationship: many_to_one}";
    lens = test::load_lens(files);
  }

  lens::Files files = test::shop_files();
};

TEST_F(NamesTest, ABareMemberIsTheNearest) {
  EXPECT_EQ(group("'revenue'", "name"), "product.name");
  EXPECT_EQ(group("'revenue', 'order_count'", "id"), "order.id");
  EXPECT_EQ(group("'revenue'", "country"), "order.ship_country");
  EXPECT_EQ(group("'revenue'", "customer.country"), "customer.country");
}

TEST_F(NamesTest, CasePluralsAndAliasesDoNotMatter) {
  EXPECT_EQ(group("'Net Revenue'", "Clients.Signup Date:YEAR"), "customer.joined_on:year");
  EXPECT_EQ(body_of("{'metrics': ['aov', 'order.billings', 'ORDER-COUNTS']}"),
            "'figures':['average_order_value','billed_amount','order_count']");
}

TEST_F(NamesTest, ANameMayHoldDotsAndColons) {
  entity("customer").name = "crm.client";
  entity("crm.client").members[test::member_id(lens, "crm.client", "city")].name = "a.b:day";
  const Query read = query("{'metrics': ['buyers'], 'group_by': ['order.crm.client.a.b:day']}");
  EXPECT_EQ(print_ordered_json(to_json(lens, read)["query"]["keys"][0]),
            R"({"field":{"entity":"crm.client","member":"a.b:day"}})");
}

TEST_F(NamesTest, ARoleIsAStep) {
  relate("left: staff, right: staff, role: boss, on: staff.boss_id = staff_boss.id");
  EXPECT_EQ(group("'buyers'", "boss.name"), "staff_boss.name");
  EXPECT_EQ(group("'buyers'", "customer.staff.boss"), "staff_boss.id");
  EXPECT_EQ(group("'buyers'", "team"), "staff.team");
  EXPECT_EQ(body_of("{'group_by': ['boss.name']}"),
            "'rows':'staff','distinct':true,'keys':['staff_boss.name']");
}

TEST_F(NamesTest, AnAliasOfSeveralEntitiesLeadsToTheOneThatHasTheNextName) {
  entity("customer").aliases.emplace_back("party");
  entity("staff").aliases.emplace_back("party");
  EXPECT_EQ(group("'buyers'", "party.team"), "staff.team");
  EXPECT_EQ(group("'buyers'", "party.city"), "customer.city");
}

TEST_F(NamesTest, ATieIsAskedAboutWithWholeRequests) {
  entity("product").members[test::member_id(lens, "product", "brand")].name = "status";
  const std::string request =
      "{'metrics': ['revenue'], 'group_by': ['status'], 'order_by': ['-status']}";
  EXPECT_EQ(stop(request).reason, "ambiguous_reading");
  EXPECT_THAT(
      options(request),
      ElementsAre("'keys':['order.status'],'figures':['revenue'],'order':['-order.status']",
                  "'keys':['product.status'],'figures':['revenue'],'order':['-product.status']"));
}

TEST_F(NamesTest, APathSettlesTwoWaysThatTie) {
  relate("left: product, right: customer, on: product.category_id = customer.id");
  EXPECT_THAT(
      options("{'metrics': ['revenue'], 'group_by': ['city']}"),
      testing::UnorderedElementsAre("'keys':['order.customer.city'],'figures':['revenue']",
                                    "'keys':['product.customer.city'],'figures':['revenue']"));
  EXPECT_EQ(group("'buyers'", "order.customer.city"), "customer.city");
}

TEST_F(NamesTest, TwoMetricsOfOneNameAreAskedAbout) {
  entity("order").metrics.front().name = "revenue";
  EXPECT_THAT(options("{'metrics': ['revenue']}"),
              ElementsAre("'figures':['order.revenue']", "'figures':['order_line.revenue']"));
}

TEST_F(NamesTest, ADateWithTwoReadingsIsAskedAbout) {
  EXPECT_THAT(options("{'metrics': ['buyers'], 'where': [['time', 'during', '03/04/2025']]}"),
              testing::UnorderedElementsAre(HasSubstr("2025-03-04/2025-03-04"),
                                            HasSubstr("2025-04-03/2025-04-03")));
}

TEST_F(NamesTest, AnUnknownNameIsDeclinedWithTheNearest) {
  const NonAnswer answer =
      stop("{'metrics': ['revenu'], 'group_by': ['customer.cty', 'time:mnth']}");
  EXPECT_EQ(answer.reason, "unknown_words");
  EXPECT_THAT(answer.missing_words, ElementsAre("revenu", "customer.cty", "mnth"));
  EXPECT_THAT(answer.message,
              AllOf(HasSubstr("no metric \"revenu\" (at metrics[0]). Did you mean \"revenue\""),
                    HasSubstr("\"customer.city\""), HasSubstr("Did you mean \"month\"")));
  EXPECT_THAT(stop("{'metrics': ['buyers'], 'where': [{'term': 'Benelx'}]}").message,
              HasSubstr("Did you mean \"Benelux\"?"));
}

TEST_F(NamesTest, WhatTheLensKeepsBackIsNeverSuggested) {
  const auto said_of = [&](const std::string& name) {
    const NonAnswer answer = stop("{'metrics': ['revenue'], 'group_by': ['" + name + "']}");
    EXPECT_EQ(answer.reason, "unknown_words");
    return answer.message.substr(answer.message.find("(at"));
  };
  for (const char* name : {"card_number", "card_numbr", "customer.card_number"}) {
    EXPECT_THAT(said_of(name), testing::Not(HasSubstr("card_number")));
  }
  for (const char* name : {"cost", "cots", "product.cost"}) {
    EXPECT_THAT(said_of(name), testing::Not(HasSubstr("cost")));
  }
  EXPECT_THAT(stop("{'metrics': ['return_rat']}").message, testing::Not(HasSubstr("return_rate")));
}

TEST_F(NamesTest, AMisplacedNameIsToldWhereItBelongs) {
  EXPECT_THAT(stop("{'metrics': ['buyers'], 'where': [['revenue', '>', 1]]}").message,
              HasSubstr("is a metric"));
  EXPECT_THAT(stop("{'metrics': ['buyers'], 'order_by': ['city']}").message,
              HasSubstr("nor one of \"group_by\""));
  EXPECT_THAT(stop("{'metrics': ['buyers'], 'where': [{'term': 'channel names'}]}").message,
              HasSubstr("in prose only"));
}

const Words places_of_a_metric{
    "{'metrics': ['unheard of', @]}",
    "{'metrics': ['buyers'], 'having': [{'not': [@, '>', 1]}]}",
    "{'group_by': ['city'], 'order_by': [@]}",
    "{'metrics': ['buyers'], 'where': [[{'metric': @, 'per': 'customer'}, '>', 1]]}",
    "{'query': {'figures': [{'add': [1, {'earlier': @, 'by': '1 day'}]}]}}",
    "{'query': {'figures': ['buyers'], 'having': [['buyers', '>', {'metric': @}]]}}",
    "{'query': {'rows': 'customer', 'keys': ['customer'], 'where': [['customer', 'in', {'query':"
    "{'keys': ['customer'], 'figures': ['buyers'], 'top': {'by': @}}}]]}}",
};

std::string filled(std::string request, const std::string& name) {
  return request.replace(request.find('@'), 1, "'" + name + "'");
}

TEST_F(NamesTest, AMetricIsGuardedWhereverItStands) {
  for (const std::string& place : places_of_a_metric) {
    for (const char* name : {"return_rate", "Refund-Rates", "order.return_rate"}) {
      EXPECT_EQ(stop(filled(place, name)).reason, "excluded_metric") << place << name;
    }
    EXPECT_EQ(stop(filled(place, "margins")).reason, "not_computable") << place;
    EXPECT_EQ(stop(filled(place, "throughput")).reason, "ambiguous_term") << place;
  }
  EXPECT_EQ(stop("{'query': {'figures': [{'metric': 'return_rate', 'entity': 'order'}]}}").reason,
            "excluded_metric");
}

TEST_F(NamesTest, WhatALensIsNotForIsRefusedUnlessItHasThatName) {
  EXPECT_EQ(stop("{'metrics': ['payroll']}").reason, "not_for");
  entity("order").metrics.front().name = "payroll";
  EXPECT_EQ(body_of("{'metrics': ['payroll']}"), "'figures':['payroll']");
}

TEST_F(NamesTest, ASelectedMetricIsNeverRefused) {
  entity("order").metrics[test::metric_id(lens, "order", "return_rate")].name = "revenue";
  for (const std::string& place : std::span(places_of_a_metric).subspan(1)) {
    EXPECT_NO_THROW(static_cast<void>(query(filled(place, "revenue")))) << place;
  }
}

TEST_F(NamesTest, ALensMayServeWhatItLeavesOutAsUngoverned) {
  lens.serve_ungoverned_shapes = true;
  const Interpretation read = interpret("{'metrics': ['return_rate']}");
  EXPECT_TRUE(std::holds_alternative<Query>(read.result));
  ASSERT_EQ(read.findings.checks.size(), 1U);
  EXPECT_EQ(read.findings.checks[0].name, "governed_shape");
  EXPECT_FALSE(read.findings.checks[0].passed);
}

TEST_F(NamesTest, AContestedTermsOptionsSettleEachUse) {
  EXPECT_THAT(options("{'metrics': ['volume'], 'having': [['Volume', '>', 1]],"
                      "'group_by': ['city'], 'order_by': ['-volume']}"),
              ElementsAre("'keys':['customer.city'],'figures':['units_sold'],"
                          "'having':[['units_sold','>',1]],'order':['-units_sold']",
                          HasSubstr("'order':['-order_count']")));
  EXPECT_THAT(options("{'metrics': ['buyers'], 'where': [{'term': 'volume'}]}"),
              ElementsAre(HasSubstr("'per':['order']"), HasSubstr("'of':'order_count'")));
}

TEST_F(NamesTest, AContestedTermWinsOverAMetricOfItsName) {
  entity("order").metrics.front().name = "volume";
  EXPECT_THAT(options("{'metrics': ['volume']}"),
              ElementsAre("'figures':['units_sold']", "'figures':['order.volume']"));
}

TEST_F(NamesTest, ATermWithOneMeaningLeftIsThatMeaning) {
  lens::Term& volume = lens.terms[lens::find_named(lens.terms, "volume").value()];
  volume.mappings.pop_back();
  EXPECT_EQ(body_of("{'metrics': ['volume']}"), "'figures':['units_sold']");
  EXPECT_THAT(interpret("{'metrics': ['volume']}").findings.notes,
              ElementsAre(HasSubstr("the one meaning")));
  volume.mappings.clear();
  EXPECT_EQ(stop("{'metrics': ['volume']}").reason, "out_of_scope");
}

}  // namespace
}  // namespace dst::query
