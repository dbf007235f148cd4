#include "answer/pipeline.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "fake_world.h"
#include "support/shop.h"

namespace dst::answer {
namespace {

using guard::Confidence;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Pipeline : public testing::Test {
 protected:
  Response ask(const std::string& question, const std::string& follows = "") {
    return respond({.question = question, .lens = "shop", .follows = follows}, world.services());
  }

  void change_lens(const std::function<void(lens::Lens&)>& change) {
    auto lens = std::make_shared<lens::Lens>(*world.lens);
    change(*lens);
    world.lens = lens;
  }

  FakeWorld world;
};

TEST_F(Pipeline, AQuestionThatCodeReadsIsRunOnceAndCallsNoModel) {
  world.replies = {"never used"};
  const Response response = ask("revenue");
  EXPECT_THAT(response.answer, HasSubstr("$1,234.50"));
  EXPECT_THAT(world.ran, Contains(response.sql).Times(1));
  EXPECT_EQ(response.source, Source::resolver);
  EXPECT_EQ(response.confidence, Confidence::verified);
  EXPECT_THAT(response.findings.citations, Contains(Citation{"metric", "revenue"}));
  EXPECT_THAT(response.trace.timings, Contains(Field(&Timing::stage, "run")));
  EXPECT_EQ(world.prompts, 0U);
}

TEST_F(Pipeline, ARequestNeverCallsAModel) {
  world.replies = {"never used"};
  world.compose = Compose::all;
  const auto put = [&](const std::string& metric) {
    return respond(
        {.question = R"({"metrics": [")" + metric + "\"]}", .lens = "shop", .is_json = true},
        world.services());
  };
  const Response response = put("revenue");
  EXPECT_EQ(response.source, Source::query);
  EXPECT_EQ(response.confidence, Confidence::verified);
  EXPECT_EQ(put("what we pocketed").reason, "unknown_words");
  EXPECT_THAT(put("return_rate").answer, HasSubstr(R"(Lens "returns" carries it)"));
  EXPECT_EQ(world.prompts, 0U);
}

TEST_F(Pipeline, AListIsTriedAgainWithoutTheColumnsAddedToIt) {
  world.failure = NonAnswer{Status::error, "query_failed"};
  ask("list orders");
  EXPECT_THAT(world.ran, ElementsAre(HasSubstr("customers"), Not(HasSubstr("customers"))));
  world.ran.clear();
  world.failure->reason = "timeout";
  ask("list orders");
  EXPECT_EQ(world.ran.size(), 1U);
}

TEST_F(Pipeline, TodayIsTheLensOwn) {
  change_lens([](lens::Lens& lens) { lens.timezone = "Pacific/Auckland"; });
  EXPECT_THAT(ask("revenue today").reading, HasSubstr("2024-05-16"));
}

TEST_F(Pipeline, ANonAnswerByNameTouchesNeitherDatabaseNorModel) {
  world.replies = {"never used"};
  EXPECT_EQ(ask("volume").status, Status::clarification);
  EXPECT_EQ(ask("profit").reason, "not_computable");
  const Response refused = ask("return rate");
  EXPECT_EQ(refused.reason, "excluded_metric");
  EXPECT_THAT(refused.answer, HasSubstr(R"(Lens "returns" carries it)"));
  EXPECT_EQ(world.inspections + world.ran.size() + world.prompts, 0U);
}

TEST_F(Pipeline, AnExplanationRunsNothing) {
  const Response response =
      respond({.question = "revenue", .lens = "shop", .explain = true}, world.services());
  EXPECT_THAT(response.sql, HasSubstr("sum("));
  EXPECT_THAT(response.plan_json, HasSubstr("revenue"));
  EXPECT_THAT(world.ran, IsEmpty());
}

TEST_F(Pipeline, RefusedSqlIsOnlyInTheTrace) {
  world.inspection.tables = {{"public", "secrets", {"key"}}};
  world.certify("the secrets", "SELECT key FROM secrets");
  const Response response = ask("the secrets");
  EXPECT_EQ(response.status, Status::error);
  EXPECT_EQ(response.sql, "");
  EXPECT_EQ(response.trace.sql, "SELECT key FROM secrets");
  EXPECT_THAT(world.ran, IsEmpty());
}

TEST_F(Pipeline, ACertifiedAnswerComesBeforeTheTermGuards) {
  world.certify("volume", "SELECT 1");
  const Response response = ask("Volume?");
  EXPECT_EQ(response.source, Source::certified);
  EXPECT_EQ(response.confidence, Confidence::verified);
  EXPECT_THAT(world.ran, ElementsAre("SELECT 1"));
  const Request uncertified{.question = "volume", .lens = "shop", .skip_certified = true};
  EXPECT_EQ(respond(uncertified, world.services()).status, Status::clarification);
}

TEST_F(Pipeline, ABrokenCertifiedAnswerIsQueuedAndNeverFallsThrough) {
  world.certify("revenue", "SELECT gone");
  world.failure = NonAnswer{.status = Status::error, .reason = "query_failed"};
  EXPECT_TRUE(ask("revenue").trace.due_for_review);
  EXPECT_THAT(world.ran, ElementsAre("SELECT gone"));
  world.failure->reason = "timeout";
  const Response slow = ask("revenue");
  EXPECT_EQ(slow.reason, "timeout");
  EXPECT_FALSE(slow.trace.due_for_review);
}

TEST_F(Pipeline, TheLowestRowCapWins) {
  ask("revenue");
  EXPECT_EQ(world.last_cap, 100U);
  change_lens([](lens::Lens& lens) { lens.max_rows = 7; });
  ask("revenue");
  EXPECT_EQ(world.last_cap, 7U);
  change_lens([](lens::Lens& lens) { lens.max_rows = 5000; });
  ask("revenue");
  EXPECT_EQ(world.last_cap, 100U);
}

TEST_F(Pipeline, AutoReviewFollowsTheGrade) {
  const auto due = [this](const char* level, const char* failed_check) {
    change_lens([level](lens::Lens& lens) { lens.auto_review = level; });
    world.ruling = Check{failed_check, false};
    return ask("revenue").trace.due_for_review;
  };
  EXPECT_TRUE(due("partial", "freshness"));
  EXPECT_FALSE(due("unverified", "freshness"));
  EXPECT_TRUE(due("unverified", "governed_shape"));
  EXPECT_FALSE(due("off", "governed_shape"));
}

TEST_F(Pipeline, AModelsWordingIsServedOnlyIfGrounded) {
  world.compose = Compose::all;
  change_lens([](lens::Lens& lens) {
    lens.entities[test::entity_id(lens, "order_line")].population = "Paid lines";
  });
  world.replies = {"Revenue was $1,234.50."};
  const Response worded = ask("revenue");
  EXPECT_EQ(worded.composition, Composition::model);
  EXPECT_EQ(worded.confidence, Confidence::verified);
  EXPECT_THAT(worded.answer, HasSubstr("Paid lines"));

  world.replies = {"Revenue was $9,999."};
  const Response withheld = ask("revenue");
  EXPECT_EQ(withheld.composition, Composition::fallback);
  EXPECT_EQ(withheld.confidence, Confidence::unverified);
  EXPECT_THAT(withheld.answer, Not(HasSubstr("9,999")));

  world.compose = Compose::none;
  world.prompts = 0;
  EXPECT_EQ(ask("revenue").composition, Composition::code);
  EXPECT_EQ(world.prompts, 0U);
}

TEST_F(Pipeline, AFollowUpRunsOnlyItsOwnQuery) {
  const std::string earlier = ask("revenue in 2022").reading;
  world.ran.clear();
  world.inspections = 0;
  EXPECT_THAT(ask("what about 2023?", earlier).reading, HasSubstr("2023-01-01"));
  EXPECT_THAT(world.ran, Not(Contains(HasSubstr("2022"))));
  EXPECT_EQ(world.inspections, 1U);
}

TEST_F(Pipeline, AReplyPicksAnOptionAndKeepsTheRestOfTheQuestion) {
  const std::string earlier = ask("volume in 2022").reading;
  EXPECT_EQ(ask("1", earlier).reading, ask("units sold in 2022").reading);
  EXPECT_EQ(ask("order count", earlier).reading, ask("order count in 2022").reading);
  EXPECT_EQ(ask("9", earlier).status, Status::clarification);
  EXPECT_EQ(ask("revenue", earlier).reading, "revenue");
}

TEST_F(Pipeline, TheRoutersDeclineKeepsItsNearestMiss) {
  Services services = world.services();
  services.route = [](const route::Question& question) {
    return route::Decision{.stop = NonAnswer{.reason = "no_lens", .message = question.follows},
                           .nearest_miss = route::Miss{"shop"}};
  };
  const Response response = respond({.question = "by moon", .follows = "tides"}, services);
  EXPECT_EQ(response.answer, "tides");
  EXPECT_EQ(response.lens, "");
  EXPECT_EQ(response.trace.nearest_lens, "shop");
}

TEST_F(Pipeline, TheGatesOfALensThatAgreesApplyToo) {
  auto gated = std::make_shared<lens::Lens>(*world.lens);
  gated->entities[test::entity_id(*gated, "order_line")].freshness = {.feed = "lines"};
  world.inspection.tables = {{"public", "order_lines"}};
  Services services = world.services();
  services.route = [&](const route::Question& /*question*/) {
    return route::Decision{.lens = world.lens, .agreeing = {gated}};
  };
  EXPECT_EQ(respond({.question = "revenue"}, services).status, Status::data_blind);
  EXPECT_THAT(world.ran, IsEmpty());
  world.feeds.records["lines"].state = R"({"generated_at": "2025-03-09T23:00:00Z"})";
  const Response response = respond({.question = "revenue"}, services);
  EXPECT_EQ(response.confidence, Confidence::verified);
  EXPECT_TRUE(response.data_as_of);
}

TEST_F(Pipeline, WhatCanBeAskedHasOnlyExamplesThatWork) {
  const Response offer = ask("what can I ask?");
  EXPECT_THAT(world.ran, IsEmpty());
  std::size_t examples = 0;
  for (const auto& entry : offer.result.value().rows) {
    EXPECT_THAT(entry[1].value(), Not(testing::ContainsRegex("return_rate|card_number|\\.cost")));
    if (entry[0] != "example") continue;
    ++examples;
    const Request example{.question = entry[1].value(), .lens = "shop", .explain = true};
    EXPECT_EQ(respond(example, world.services()).status, Status::answered) << example.question;
  }
  EXPECT_EQ(examples, 4U);
}

TEST_F(Pipeline, AMeaningHasItsDefinitionAndFormula) {
  EXPECT_THAT(ask("what does revenue mean?").answer,
              HasSubstr("before discounts. Formula: sum(order_line.unit_price * order_line.quan"));
  EXPECT_THAT(ask("what does AOV mean?").answer, HasSubstr("billed_amount / order_count"));
  EXPECT_THAT(ask("what does volume mean?").answer, HasSubstr("(warehouse view) or order count"));
  EXPECT_EQ(world.inspections + world.ran.size(), 0U);
}

}  // namespace
}  // namespace dst::answer
