// The guards on a question's own words: what they stop, and what they let through.
#include <gtest/gtest.h>

#include "query/literals.h"
#include "read/asking.h"

namespace dst::test {
namespace {

constexpr const char* contested = "clarification: ambiguous_term";
constexpr const char* excluded = "refused: excluded_metric";
constexpr const char* out_of_scope = "refused: out_of_scope";

// The shop with one more contested term, "takings".
Asker with_takings(const std::string& mappings) {
  lens::Files files = shop_files();
  files["semantic/definitions/takings.md"] =
      "---\nterm: takings\naliases: [top line]\nstatus: ambiguous\npossible_mappings: [" +
      mappings + "]\n---\n";
  return Asker(files);
}

bool cites(const read::Resolution& resolution, const Citation& citation) {
  return std::ranges::count(resolution.findings.citations, citation) == 1;
}

bool holds(const std::string& text, const char* part) {
  return text.find(part) != std::string::npos;
}

TEST(ContestedTerms, AreAskedAboutInAnyForm) {
  shop().expect({{"volume", contested},
                 {"volumes by brand", contested},
                 {"throughput last month", contested},
                 {"revenue and volume", contested},
                 {"top 3 brands by volume", contested},
                 {"high-volume brands", contested},
                 {"volume of zorbs", contested}});
  with_takings("net - order_line.net_revenue, gross - order_line.revenue")
      .expect({{"top-line", contested},
               {"top_line", contested},
               {"top lines", contested},
               {"internet takings", contested},
               {"net takings", "net revenue"},
               {"takings, but not net takings", contested}});
}

TEST(ContestedTerms, OfferEachMeaningInAuthoredOrder) {
  const NonAnswer stop = shop().stop("volume by channel yesterday");
  EXPECT_EQ(stop.term, "volume");
  ASSERT_EQ(stop.options.size(), 2U);
  EXPECT_EQ(stop.options[0].label, "units sold (warehouse view) - order_line.units_sold");
  EXPECT_EQ(outcome(shop().ask(stop.options[0].question)), "units sold by channel on 2025-06-17");
  EXPECT_EQ(outcome(shop().ask(stop.options[1].question)), "order count by channel on 2025-06-17");
}

TEST(ContestedTerms, AreSettledByOneLabelOrAudience) {
  shop().expect({{"volume (units sold)", "units sold"},
                 {"volume as order count by channel", "order count by channel"},
                 {"volume for finance", "order count"},
                 {"for the warehouse team, volume by brand", "units sold by brand"},
                 {"volume in units sold for the warehouse team", "units sold"}});
}

TEST(ContestedTerms, AreNotSettledByAConflictOrADenial) {
  shop().expect({{"volume in units sold or order count", contested},
                 {"volume for finance and the warehouse team", contested},
                 {"volume in units sold for finance", contested},
                 {"volume, but not units sold", contested},
                 {"volume other than order count", contested},
                 {"volume, not for finance", contested},
                 {"volume for refinance", contested},
                 {"volume by warehouse", contested}});
}

TEST(ContestedTerms, TakeTheLeadInAndTailOfWhatSettlesThem) {
  shop().expect({{"volume on behalf of finance", "order count"},
                 {"according to the finance team, volume by channel", "order count by channel"},
                 {"I am in finance: volume", "order count"},
                 {"volume from finance's point of view", "order count"},
                 {"volume as finance defines it", "order count"},
                 {"finance's volume", "order count"},
                 {"volume in terms of units sold", "units sold"},
                 {"volume, meaning units sold, by brand", "units sold by brand"},
                 {"volume by brand in units sold", "units sold by brand"}});
}

TEST(ContestedTerms, AreNotSettledByASecondMeasureOrAFilter) {
  shop().expect({{"volume and units sold by brand", contested},
                 {"units sold, volume", contested},
                 {"volume as well as units sold", contested},
                 {"volume vs order count", contested},
                 {"volume and growth in units sold", contested},
                 {"volume of brands with units sold over 5", contested},
                 {"volume of finance", contested},
                 {"volume for finances", contested},
                 {"volume for finance customers", contested}});
  EXPECT_EQ(outcome(shop().ask(shop().stop("volume and units sold").options.at(1).question)),
            outcome(shop().ask("order count and units sold")));
}

TEST(ContestedTerms, AreNotSettledByAStoredValue) {
  const Asker asker(shared_shop_lens(), {{"customer", "segment", {"Finance"}}});
  asker.expect({{"volume for finance", contested}, {"volume according to finance", "order count"}});
}

TEST(ContestedTerms, ALabelThatHasTheTermInItPinsTheMeaning) {
  lens::Files files = shop_files();
  files["semantic/definitions/takings.md"] =
      "---\nterm: takings\nstatus: ambiguous\naudiences: {auditors: clean takings}\n"
      "possible_mappings: [clean takings - order_line.net_revenue, "
      "raw takings - order_line.revenue]\n---\n";
  const Asker asker(files);
  asker.expect({{"clean takings for the auditors", "net revenue"},
                {"raw takings for the auditors", contested},
                {"takings (raw takings)", "revenue"},
                {"raw takings and takings", contested}});
  EXPECT_TRUE(cites(asker.ask("raw takings"), {"reading", "takings: raw takings"}));
  EXPECT_TRUE(cites(asker.ask("raw takings and clean takings"), {"term", "takings"}));
  EXPECT_FALSE(cites(asker.ask("revenue"), {"term", "takings"}));
  const NonAnswer stop = asker.stop("raw takings by brand for the auditors");
  EXPECT_EQ(outcome(asker.ask(stop.options.at(0).question)), "net revenue by brand");
}

TEST(ContestedTerms, AnAudienceIsAReply) {
  const std::vector<Option> options = shop().stop("volume").options;
  for (const char* reply : {"finance", "for finance, please", "I'm in the finance team"}) {
    EXPECT_EQ(read::pick_option(reply, options), 1U) << reply;
  }
  for (const char* reply : {"not for finance", "for finance by brand"}) {
    EXPECT_EQ(read::pick_option(reply, options), std::nullopt) << reply;
  }
}

TEST(ContestedTerms, AreNeverSettledInSilence) {
  const read::Resolution resolution = shop().ask("volume for finance");
  EXPECT_TRUE(cites(resolution, {"reading", "volume: order count"}));
  ASSERT_EQ(resolution.findings.notes.size(), 1U);
  EXPECT_TRUE(holds(resolution.findings.notes[0], "finance"));
}

TEST(ContestedTerms, TheOneMeaningLeftIsUsedAndNamed) {
  const Asker asker =
      with_takings("billed - order.billed_amount, sent back - order.returned_orders");
  asker.expect({{"takings by channel", "billed amount by channel"}});
  const read::Resolution resolution = asker.ask("takings");
  EXPECT_TRUE(cites(resolution, {"reading", "takings: billed"}));
  EXPECT_EQ(resolution.findings.notes.size(), 1U);
  EXPECT_EQ(resolution.findings.assumptions, resolution.findings.notes);
  asker.expect_no_plan("takings (sent back)");
  asker.expect_no_plan("takings, not billed");
}

TEST(ContestedTerms, WithNoMeaningLeftAreRefused) {
  with_takings("sent back - order.returned_orders, lost - order.return_rate")
      .expect({{"takings", out_of_scope}, {"revenue", "revenue"}});
}

TEST(ContestedTerms, AMeaningInProseNeedsAModel) {
  const Asker asker = with_takings("billed - order.billed_amount, banked - what reached the bank");
  EXPECT_EQ(outcome(asker.ask("takings")), "billed amount");
  EXPECT_EQ(outcome(asker.ask("takings", "", true)), contested);
}

TEST(ExcludedMetrics, AreRefusedByNameAndAlias) {
  shop().expect({{"return rate", excluded},
                 {"return rates by brand", excluded},
                 {"return_rate", excluded},
                 {"return-rate", excluded},
                 {"refund rate last year", excluded},
                 {"revenue and refund rates", excluded},
                 {"how many returned orders", excluded},
                 {"return rate of zorbs", excluded}});
  const std::string message = shop().stop("refund rate").message;
  EXPECT_TRUE(holds(message, "return_rate") && holds(message, "lens.yaml")) << message;
}

TEST(ExcludedMetrics, DoNotBlockALongerSelectedName) {
  lens::Files files = shop_files();
  files["lenses/shop/lens.yaml"] =
      "{name: shop, select: {entities: ['*', {name: order_line, metrics: [net_revenue]}]}}";
  Asker(files).expect({{"net revenue", "net revenue"},
                       {"net revenues by brand", "net revenue by brand"},
                       {"revenue", excluded},
                       {"turnover", excluded},
                       {"net revenue and revenue", excluded}});
}

TEST(ExcludedMetrics, FailACheckWhereTheLensServesThem) {
  lens::Files files = shop_files();
  files["lenses/shop/lens.yaml"] += "serve_ungoverned_shapes: true\n";
  const Asker asker(files);
  const read::Resolution resolution = asker.ask("refund rate");
  EXPECT_EQ(outcome(resolution), "return rate");
  ASSERT_EQ(resolution.findings.checks.size(), 1U);
  EXPECT_EQ(resolution.findings.checks[0].name, "governed_shape");
  EXPECT_FALSE(resolution.findings.checks[0].passed);
  EXPECT_TRUE(asker.ask("revenue").findings.checks.empty());
}

TEST(Refusals, OfWhatTheLensRulesOut) {
  shop().expect({{"profit", "refused: not_computable"},
                 {"profits by brand", "refused: not_computable"},
                 {"revenue and margin", "refused: not_computable"},
                 {"payroll last month", "refused: not_for"},
                 {"payrolls by team", "refused: not_for"},
                 {"average salary", out_of_scope},
                 {"salaries by team", out_of_scope},
                 {"list customers with their card_number", out_of_scope},
                 {R"(customers whose card number starts with "4")", out_of_scope}});
  EXPECT_TRUE(holds(shop().stop("margin").message, "overheads are not in this database"));
  EXPECT_TRUE(holds(shop().stop("payroll").message, R"("people")"));
}

TEST(Refusals, ComeInAFixedOrder) {
  shop().expect({{"volume, payroll, profit and return rate", excluded},
                 {"volume, payroll and profit", "refused: not_computable"},
                 {"volume and payroll", "refused: not_for"}});
}

TEST(StoredValues, DifferByATrailingSign) {
  const Asker asker(shared_shop_lens(), {{"product", "brand", {"B", "B-", "B+", "C#", "D", "E-"}}});
  const auto values_in = [&](const std::string& question) {
    const read::Resolution resolution = asker.ask(question);
    std::vector<std::string> values;
    if (const auto* asked = std::get_if<query::Query>(&resolution.result)) {
      for (const query::Literal& literal : query::text_literals(*shared_shop_lens(), *asked))
        values.push_back(literal.text);
    }
    return join(values, " ");
  };
  for (const std::string brand : {"B", "B-", "B+", "C#"}) {
    EXPECT_EQ(values_in("revenue for brand " + brand + "?"), brand);
    EXPECT_EQ(values_in("revenue for brand " + brand + " by channel"), brand);
  }
  EXPECT_NE(values_in("revenue for brand D-"), "D");
  EXPECT_NE(values_in("revenue for brand E"), "E-");
  EXPECT_NE(values_in("revenue for brand C"), "C#");
  EXPECT_EQ(values_in("revenue for brand D - by channel"), "D");
}

TEST(TermGuards, IgnoreAWordInsideAValueOrAnotherWord) {
  shop().expect({
      {"revenue from Volume Booster", R"(revenue where product is "Volume Booster")"},
      {"revenue from Profit Planner", R"(revenue where product is "Profit Planner")"},
      {R"(revenue where brand is "volume")", R"(revenue where brand is "volume")"},
      {R"(revenue where brand is "return rate")", R"(revenue where brand is "return rate")"},
      {R"(revenue where brand is "payroll")", R"(revenue where brand is "payroll")"},
      {"units sold", "units sold"},
      {"marginal revenue", "declined: unknown_words"},
      {"nonprofit revenue", "declined: unknown_words"},
  });
}

}  // namespace
}  // namespace dst::test
