#include "route/requests.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "route/world.h"

namespace dst::route {
namespace {

class RequestRouting : public testing::Test {
 protected:
  Decision route(const std::string& metric, const std::string& group = "time:month") {
    world.loaded.clear();
    return route_request(R"({"metrics": [")" + metric + R"("], "group_by": [")" + group + "\"]}",
                         world.now, world, world);
  }

  void SetUp() override {
    world.add("counts", "select: {entities: [{name: order, metrics: [order_count]}]}");
    world.add("orders", "select: {entities: [order, customer]}");
    world.add("stock", "select: {entities: [stock_snapshot, product]}");
  }

  World world;
};

TEST_F(RequestRouting, LoadsOnlyTheLensesThatHaveTheWords) {
  EXPECT_EQ(outcome(route("inventory", "Products.brand")), "stock");
  EXPECT_THAT(world.loaded, testing::ElementsAre("stock"));
  EXPECT_EQ(outcome(route("order_count", "customer.city")), "orders");
  EXPECT_THAT(world.loaded, testing::ElementsAre("orders"));
}

TEST_F(RequestRouting, LensesWithTheSameSqlAgree) {
  const Decision decision = route("order_count");
  EXPECT_EQ(outcome(decision), "counts");
  ASSERT_EQ(decision.agreeing.size(), 1U);
  EXPECT_EQ(decision.agreeing[0]->name, "orders");
}

TEST_F(RequestRouting, LensesThatDifferAreAskedAbout) {
  world.add("tokyo", "timezone: Asia/Tokyo, select: {entities: [order]}");
  const Decision decision = route("buyers");
  EXPECT_EQ(outcome(decision), "ambiguous_lens");
  EXPECT_EQ(decision.stop.value().options.size(), 2U);
}

TEST_F(RequestRouting, OneLensDoesNotRefuseWhatAnotherAnswers) {
  EXPECT_EQ(outcome(route("return_rate")), "orders");
  world.add(
      "loose",
      "serve_ungoverned_shapes: true, select: {entities: [{name: order, metrics: [buyers]}]}");
  EXPECT_EQ(outcome(route("return_rate")), "orders");
  world.forbidden = {"orders"};
  EXPECT_EQ(outcome(route("return_rate")), "loose");
  world.forbidden.insert("loose");
  const Decision refusal = route("return_rate");
  EXPECT_EQ(std::get<NonAnswer>(refusal.interpretation.value().result).reason, "excluded_metric");
}

TEST_F(RequestRouting, WithNoLensForAllTheNamesTheNearestNamesAreGiven) {
  const Decision slip = route("inventroy");
  EXPECT_EQ(outcome(slip), "no_lens");
  EXPECT_THAT(route("stock_on_hnd").stop.value().message, testing::HasSubstr("\"stock_on_hand\""));
  EXPECT_THAT(route("buyrs").stop.value().message, testing::HasSubstr("Did you mean \"buyers\""));
  EXPECT_EQ(outcome(route("inventory", "city")), "no_lens");
}

TEST_F(RequestRouting, ALensThatTheCallerMayNotUseIsNotMentioned) {
  world.forbidden = {"stock"};
  EXPECT_THAT(route("stock_on_hnd").stop.value().message,
              testing::Not(testing::HasSubstr("on_hand")));
  world.forbidden = {"stock", "orders", "counts"};
  EXPECT_EQ(outcome(route("order_count")), "no_lens");
  EXPECT_THROW(route_request("{}", world.now, world, world), Error);
}

}  // namespace
}  // namespace dst::route
