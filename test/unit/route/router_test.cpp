#include "route/router.h"

#include <gmock/gmock.h>

#include "route/carriers.h"
#include "route/json.h"
#include "route/search.h"
#include "world.h"

namespace dst::route {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* sales_keys =
    "description: What the shop sold., not_computable: [{measure: profit}],"
    "not_for: [{ask: inventory, sibling: stock}], select: {definitions: [volume], entities: ["
    "  customer, {name: order, metrics: [order_count]}, order_line, product]}";

// The same name for another figure.
const lens::Files other_revenue = {
    {"semantic/entities/order_line.yaml",
     "{name: order_line, source: {table: public.order_lines},"
     " fields: [{name: order_id}, {name: product_id}, {name: unit_price}],"
     " metrics: [{name: revenue, agg: sum, expr: order_line.unit_price}]}"},
    {"semantic/definitions/volume.md", "---\nterm: volume\n---\nUnused."}};

class Router : public testing::Test {
 protected:
  void SetUp() override {
    world_.add("sales", sales_keys);
    world_.add("treasury", "select: {entities: [order]}");
    world_.add("stock", "select: {entities: [stock_snapshot, product]}");
  }

  std::string routed(const std::string& question, const std::string& follows = "") {
    return outcome(world_.route(question, follows));
  }

  World world_;
};

TEST_F(Router, PicksTheOneLensThatReadsTheQuestionAndResolvesNoOther) {
  const Decision decision = world_.route("revenue by customer last year");
  EXPECT_EQ(outcome(decision), "sales");
  EXPECT_EQ(decision.method, "resolver");
  EXPECT_TRUE(std::holds_alternative<query::Query>(decision.resolution.value().result));
  EXPECT_THAT(world_.resolved, ElementsAre("sales"));
  EXPECT_THAT(world_.loaded, ElementsAre("sales"));
}

TEST_F(Router, ACertifiedQuestionComesFirst) {
  world_.certified.add("treasury", "{question: revenue, sql: SELECT 1}");
  const Decision decision = world_.route("Revenue?");
  EXPECT_EQ(outcome(decision), "treasury");
  EXPECT_TRUE(decision.certified);
  EXPECT_TRUE(world_.resolved.empty());

  world_.certified.add("stock", "{question: revenue, sql: SELECT 2}");
  EXPECT_EQ(routed("revenue"), "ambiguous_lens");
  world_.forbidden = {"stock", "treasury"};
  EXPECT_EQ(routed("revenue"), "sales");
}

TEST_F(Router, LensesThatGiveTheSameSqlAreOne) {
  const Decision decision = world_.route("how many products are there");
  EXPECT_EQ(outcome(decision), "sales");
  ASSERT_EQ(decision.agreeing.size(), 1U);
  EXPECT_EQ(decision.agreeing[0]->name, "stock");
}

TEST_F(Router, AGuessIsMadeOnlyWhereNoLensReadsTheQuestion) {
  const Decision exact = world_.route("revenue by product");
  EXPECT_EQ(outcome(exact), "sales");
  EXPECT_EQ(std::ranges::count(world_.resolved, "sales"), 1);

  const Decision misspelt = world_.route("reveneu by product");
  EXPECT_EQ(outcome(misspelt), "sales");
  ASSERT_TRUE(misspelt.resolution);
  EXPECT_TRUE(misspelt.resolution->is_guessed);
}

TEST_F(Router, LensesThatDifferAreAClarification) {
  world_.add("list_price", "select: {entities: [order_line]}", other_revenue);
  const NonAnswer which = world_.route("revenue").stop.value();
  EXPECT_EQ(which.reason, "ambiguous_lens");
  ASSERT_EQ(which.options.size(), 2U);
  EXPECT_EQ(which.options[0].lens, "list_price");
  EXPECT_EQ(which.options[1].lens, "sales");
  EXPECT_EQ(which.options[1].question, "revenue");
  EXPECT_THAT(which.message, HasSubstr("What the shop sold"));
  EXPECT_EQ(routed("revenue by customer"), "sales");
}

TEST_F(Router, AContestedTermCountsAsRead) {
  const Decision decision = world_.route("volume in 2024");
  EXPECT_EQ(outcome(decision), "sales");
  EXPECT_EQ(std::get<NonAnswer>(decision.resolution.value().result).reason, "ambiguous_term");
}

TEST_F(Router, ALensThatAnswersBeatsOneThatRefuses) {
  EXPECT_EQ(routed("return rate"), "treasury");
  EXPECT_EQ(routed("inventory by product"), "stock");
  world_.add("loose",
             "serve_ungoverned_shapes: true, select: {entities: [{name: order, metrics: []}]}");
  EXPECT_EQ(routed("return rate"), "treasury");
}

TEST_F(Router, ALensThatHasTheMetricBeatsOneThatRefusesEvenIfItDeclines) {
  for (const char* question :
       {"sum of the status by return rate", "sum of the status by refund rate"}) {
    const Decision decision = world_.route(question);
    EXPECT_EQ(outcome(decision), "treasury") << question;
    EXPECT_EQ(std::get<NonAnswer>(decision.resolution.value().result).status, Status::declined);
  }
  // Only the lens that refuses has brands.
  EXPECT_EQ(world_.route("return rate by brand").method, "refusal");
}

TEST_F(Router, WhatOnlyExclusionsKnowGetsThatLenssRefusal) {
  EXPECT_EQ(world_.route("profit on rainy days").method, "refusal");
  EXPECT_EQ(routed("return rate on rainy days"), "no_lens");
  world_.forbidden = {"treasury"};
  const Decision decision = world_.route("return rate");
  EXPECT_EQ(outcome(decision), "sales");
  EXPECT_EQ(std::get<NonAnswer>(decision.resolution.value().result).reason, "excluded_metric");
}

TEST_F(Router, FindsTheUsableLensesThatCarryAMetric) {
  EXPECT_THAT(lenses_carrying("return_rate", world_), ElementsAre("treasury"));
  EXPECT_THAT(lenses_carrying("order_count", world_), ElementsAre("sales", "treasury"));
  world_.forbidden = {"treasury"};
  EXPECT_THAT(lenses_carrying("return_rate", world_), ElementsAre());
}

TEST_F(Router, ANameBeatsAStoredValueThatIsSpelledTheSame) {
  world_.add("brands", "select: {entities: [product]}");
  world_.add("terms", "select: {entities: [product], definitions: [heavy]}",
             {{"semantic/definitions/heavy.md",
               "---\nterm: heavy\nabout: product\nsql: product.weight_grams > 900\n---\n"}});
  world_.add_value("brands", "product", "brand", "Heavy");
  EXPECT_EQ(routed("how many heavy products"), "terms");
  world_.forbidden = {"terms"};
  EXPECT_EQ(routed("how many heavy products"), "brands");
}

TEST_F(Router, AnEntityBeatsAColumnThatIsNamedAfterIt) {
  EXPECT_EQ(routed("how many customers"), "sales");
}

TEST_F(Router, AFollowUpStaysWithTheLensOfWhatItFollows) {
  EXPECT_EQ(routed("by product", "stock on hand"), "stock");
  EXPECT_EQ(routed("by product", "revenue"), "sales");
  EXPECT_EQ(routed("by warehouse", "revenue"), "no_lens");
  EXPECT_EQ(routed("what is the stock on hand by warehouse", "revenue"), "stock");
}

TEST_F(Router, WhatCanIAskOffersEachLens) {
  EXPECT_EQ(world_.route("what can I ask?").stop.value().options.size(), 3U);
  world_.forbidden = {"sales", "treasury"};
  EXPECT_EQ(routed("what can I ask?"), "stock");
}

TEST_F(Router, ANamedSourceSystemNarrowsTheChoice) {
  world_.add("webshop", "sources: [Acme Cart], select: {entities: [order_line]}", other_revenue);
  world_.route("revenue in Acme Cart");
  EXPECT_THAT(world_.resolved, ElementsAre("webshop"));
}

TEST_F(Router, DeclinesWithNoCatchAll) {
  for (const char* question : {"what is our churn", "how many parcels did we lose last month",
                               "average delivery time", "", "???"}) {
    EXPECT_EQ(routed(question), "no_lens") << question;
  }
  EXPECT_THAT(world_.route("what is our churn").stop.value().missing_words, ElementsAre("churn"));
}

TEST_F(Router, TheNearestMissIsALensThatTheCallerMayUse) {
  const Decision decision = world_.route("stock on hand spoilage forecast");
  EXPECT_EQ(decision.nearest_miss.value().lens, "stock");
  EXPECT_THAT(decision.stop.value().message, HasSubstr("spoilage"));

  world_.forbidden = {"stock"};
  EXPECT_THAT(to_json(world_.route("stock on hand spoilage forecast")), Not(HasSubstr("stock")));
}

TEST_F(Router, TheOnlyLensDeclinesInItsOwnWordsIfItHasOneOfTheNames) {
  world_.forbidden = {"stock", "treasury"};
  const Decision decision = world_.route("revenue on rainy days");
  EXPECT_EQ(outcome(decision), "sales");
  EXPECT_EQ(std::get<NonAnswer>(decision.resolution.value().result).reason, "unknown_words");
  EXPECT_THAT(to_json(decision), HasSubstr(R"("status": "declined")"));
  EXPECT_EQ(routed("what is our churn"), "no_lens");
}

TEST_F(Router, SaysSoWhenTheCallerHasNoLens) {
  world_.forbidden = {"sales", "stock", "treasury"};
  EXPECT_THAT(world_.route("revenue").stop.value().message, HasSubstr("no lens that you may use"));
}

TEST_F(Router, AsksOneOfManyCopiesOfALens) {
  lens::Lens copy = *world_.lens("sales");
  for (int i = 100; i < 200; ++i) {
    copy.name = copy.description = "copy" + std::to_string(i);
    world_.add(copy);
  }
  world_.forbidden = {"copy100"};
  EXPECT_EQ(routed("revenue by customer"), "copy101");
  EXPECT_THAT(world_.loaded, ElementsAre("copy101"));

  EXPECT_EQ(routed("revenue by shoe size and star sign"), "no_lens");
  EXPECT_LE(world_.resolved.size(), max_misses + 1);
}

TEST_F(Router, CopiesInOtherFoldersAreOneFamily) {
  world_.add("wholesale", std::string("owner: Trade desk, auto_review: off, ") + sales_keys);
  EXPECT_EQ(routed("revenue by customer"), "sales");
  EXPECT_THAT(world_.resolved, ElementsAre("sales"));
}

TEST_F(Router, StopsOnceEnoughLensesDiffer) {
  world_.add("list_price", "select: {entities: [order_line]}", other_revenue);
  lens::Lens copy = *world_.lens("sales");
  for (int i = 100; i < 140; ++i) {
    copy.name = "variant" + std::to_string(i);
    copy.stale_after_days = i;
    world_.add(copy);
  }
  EXPECT_EQ(routed("revenue"), "ambiguous_lens");
  EXPECT_EQ(world_.resolved.size(), max_options);

  world_.forbidden = {"list_price"};
  EXPECT_EQ(world_.route("revenue").agreeing.size(), 40U);
}

TEST_F(Router, FindsTheCopyThatHasTheStoredValue) {
  lens::Lens copy = *world_.lens("sales");
  copy.name = "sales_probed";
  world_.add(copy);
  world_.add_value("sales_probed", "customer", "city", "Tartu");
  EXPECT_EQ(routed("revenue in Tartu"), "sales_probed");
}

}  // namespace
}  // namespace dst::route
