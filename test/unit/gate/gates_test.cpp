#include "gate/gates.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "support/fake_feeds.h"
#include "support/shop.h"

namespace dst::gate {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The clock stands at the start of 10 March 2025.
constexpr const char* fresh = R"({"generated_at": "2025-03-09T22:00Z"})";
constexpr const char* stale = R"({"generated_at": "2025-03-08T18:00Z"})";
constexpr const char* partial = R"({"refresh": {"status": "partial", "at": "2025-03-09T23:00Z"}})";

// Gives one reply to every query.
struct OneReply final : Database {
  Outcome<std::shared_ptr<const guard::Inspection>> inspect(const lens::Lens&,
                                                            const std::string&) override {
    return NonAnswer{};
  }

  Outcome<Rows> run(const lens::Lens&, const std::string& sql, std::size_t) override {
    queries.push_back(sql);
    return reply;
  }

  Outcome<Rows> reply = NonAnswer{.status = Status::error, .message = "It broke."};
  std::vector<std::string> queries;
};

class Gates : public testing::Test {
 protected:
  lens::Entity& entity(const std::string& name) {
    return lens.entities[test::entity_id(lens, name)];
  }

  query::Query count_of(const std::string& name) {
    return {.figures = {{query::Aggregate{.entity = test::entity_id(lens, name)}}}};
  }

  Admission reading(const std::vector<std::string>& names, const query::Query* query = nullptr) {
    inspection.tables.clear();
    for (const std::string& name : names) {
      inspection.tables.push_back({entity(name).schema, entity(name).table});
    }
    if (query == nullptr) return admit(lens, inspection, nullptr, database, feeds);
    const Asked asked{*query};
    return admit(lens, inspection, &asked, database, feeds);
  }

  static std::string refusal(const Admission& admission) {
    return admission.stop ? admission.stop->message : "";
  }

  static std::string as_of(const Admission& admission) {
    return admission.data_as_of ? calendar::to_iso(*admission.data_as_of) : "";
  }

  void reply(const Cell& cell) { database.reply = Rows{.rows = {{cell}}}; }

  lens::Lens lens = test::shop_lens();
  guard::Inspection inspection;
  OneReply database;
  test::FakeFeeds feeds;
};

TEST_F(Gates, ALensWithNoFreshnessCostsNothing) {
  const Admission admission = reading({"order", "customer"});
  EXPECT_FALSE(admission.stop || admission.data_as_of);
  EXPECT_THAT(admission.findings.checks, IsEmpty());
  EXPECT_THAT(database.queries, IsEmpty());
  EXPECT_EQ(feeds.reads, 0);
}

TEST_F(Gates, OnlySourcesThatAreReadBlock) {
  entity("order").freshness = entity("order_line").freshness = {.feed = "orders"};
  entity("product").freshness = {.feed = "prices"};
  feeds.records = {{"orders", {fresh}}, {"prices", {stale}}};

  EXPECT_EQ(as_of(reading({"order", "order_line"})), "2025-03-09T22:00:00Z");
  EXPECT_EQ(feeds.reads, 1);
  EXPECT_EQ(refusal(reading({"order", "product"})),
            "Cannot answer from feed \"prices\": data is 30h old; check the job that loads it, and "
            "run it again. The last good data is from 2025-03-08 18:00 UTC.");
}

TEST_F(Gates, TheOldestSourceDatesTheAnswer) {
  entity("order").freshness = {.feed = "orders"};
  entity("product").freshness = {.feed = "prices", .max_hours = 48};
  feeds.records = {{"orders", {fresh}}, {"prices", {stale}}};
  EXPECT_EQ(as_of(reading({"order", "product"})), "2025-03-08T18:00:00Z");
}

TEST_F(Gates, AFailedScanIsNotTheLastGoodData) {
  entity("order").freshness = {.feed = "orders"};
  feeds.records["orders"] = {
      R"({"generated_at": "2025-03-09T22:00Z", "data_quality": {"mass_failure": true}})",
      calendar::parse_instant("2025-03-07")};
  EXPECT_THAT(refusal(reading({"order"})), HasSubstr("last good data is from 2025-03-07 00:00"));
}

TEST_F(Gates, MarkServesWithTheAge) {
  lens.mark_stale = true;
  entity("order").freshness = {.feed = "orders"};
  feeds.records["orders"] = {R"({"generated_at": "2025-03-09", "refresh": {"status": "failed"}})"};
  const Admission admission = reading({"order"});
  EXPECT_EQ(refusal(admission), "");
  EXPECT_THAT(admission.findings.notes, ElementsAre(HasSubstr("24h old")));
  EXPECT_FALSE(admission.findings.checks.at(0).passed);
}

TEST_F(Gates, ALoadTimeColumnIsReadOnceAndFailsClosed) {
  entity("order").freshness = {.column = "loaded_at"};
  EXPECT_THAT(refusal(reading({"order"})), HasSubstr("could not run: It broke."));
  reply(std::nullopt);
  EXPECT_THAT(refusal(reading({"order"})), HasSubstr("no data time"));
  reply("2025-03-09T20:00:00");
  database.queries.clear();
  EXPECT_EQ(as_of(reading({"order"})), "2025-03-09T20:00:00Z");
  EXPECT_THAT(database.queries, ElementsAre(HasSubstr("max(loaded_at)")));
}

TEST_F(Gates, StaleAfterDaysGoesByTheMeasuredEntity) {
  lens.stale_after_days = 3;
  const query::Query query = count_of("order");
  reply("2025-03-07T00:00:00");
  EXPECT_TRUE(reading({"order", "customer"}, &query).findings.checks.at(0).passed);
  EXPECT_THAT(database.queries, ElementsAre(HasSubstr("max(ordered_at)")));
  reply("2025-03-01T00:00:00");
  EXPECT_THAT(reading({"order"}, &query).findings.notes, ElementsAre(HasSubstr("9 days old")));
}

TEST_F(Gates, StaleRowsCountOnlyAfterAPartialRefresh) {
  entity("product").freshness = {.feed = "prices", .row_flag = "ok", .hide_stale_rows = true};
  const query::Query query = count_of("product");
  feeds.records["prices"] = {fresh};
  EXPECT_TRUE(reading({"product"}, &query).findings.checks.at(0).passed);
  EXPECT_THAT(database.queries, IsEmpty());

  feeds.records["prices"] = {partial};
  reply("0");
  EXPECT_TRUE(reading({"product"}, &query).findings.checks.at(0).passed);
  reply("2");
  const Admission admission = reading({"product"}, &query);
  EXPECT_THAT(admission.stale.hidden, ElementsAre(test::entity_id(lens, "product")));
  EXPECT_THAT(admission.findings.notes, ElementsAre(HasSubstr("2 stale rows are left out")));
}

TEST_F(Gates, FixedSqlCannotListRowsThatMustBeHidden) {
  entity("product").freshness = {.feed = "prices", .row_flag = "ok", .hide_stale_rows = true};
  feeds.records["prices"] = {partial};
  reply("1");
  EXPECT_THAT(refusal(reading({"product"})), HasSubstr("must be hidden"));
  inspection.outputs = {{.aggregate = true}};
  EXPECT_THAT(reading({"product"}).findings.notes,
              ElementsAre(HasSubstr("1 stale row may be included")));
}

TEST_F(Gates, DeclaredGatesRunInOrder) {
  lens.gates = {{"confidence", {{"feed", "model"}, {"min", "0.9"}}},
                {"coverage", {{"feed", "model"}, {"min", "0.9"}}}};
  feeds.records["model"] = {R"({"confidence": 0.5})"};
  EXPECT_THAT(refusal(reading({"order"})), HasSubstr("confidence is 0.5"));
  feeds.records["model"] = {R"({"confidence": 0.95})"};
  EXPECT_THAT(refusal(reading({"order"})), HasSubstr("coverage.resolved"));
}

TEST_F(Gates, AGateOnAnEntitysFeedSparesOtherQueries) {
  entity("product").freshness = {.feed = "prices"};
  feeds.records["prices"] = {fresh};
  for (const char* feed : {"prices", ""}) {
    lens.gates = {{"confidence", {{"feed", feed}, {"min", "0.9"}}}};
    EXPECT_EQ(refusal(reading({"order"})), "");
    EXPECT_THAT(refusal(reading({"product"})), HasSubstr("confidence"));
  }
}

TEST_F(Gates, AGateWithNoFeedAnywhereStaysClosed) {
  lens.gates = {{"confidence", {{"min", "0.9"}}}};
  EXPECT_THAT(refusal(reading({"order"})), HasSubstr("no number is reported"));
}

}  // namespace
}  // namespace dst::gate
