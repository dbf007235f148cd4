// The guards on a question's own words: what they stop, and what they let through.
#include <gtest/gtest.h>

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
