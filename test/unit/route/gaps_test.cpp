#include "route/gaps.h"

#include <gmock/gmock.h>

#include "world.h"

namespace dst::route {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Gaps : public testing::Test {
 protected:
  void SetUp() override { world_.add(test::shop_lens()); }

  Shortfall shortfall(const std::string& question, const std::string& lens = "") {
    return find_shortfall({question, "", world_.now}, lens, world_, world_.certified);
  }

  std::vector<std::string> names(const std::string& question, const std::string& lens = "") {
    std::vector<std::string> names;
    for (const Gap& gap : shortfall(question, lens).gaps) names.push_back(gap.front().word);
    return names;
  }

  World world_;
};

TEST_F(Gaps, AreNamedForWhatIsMissing) {
  EXPECT_THAT(names("what is our average churn rate in 2026"), ElementsAre("churn"));
  EXPECT_THAT(names("how many vouchers did we issue last month"), ElementsAre("voucher"));
  EXPECT_THAT(names("vouchers issued by country", "shop"), ElementsAre("voucher"));
  EXPECT_THAT(names("average delivery time"), ElementsAre("delivery"));
  EXPECT_THAT(names("NPS score"), ElementsAre("nps"));
  EXPECT_THAT(names("churn by cohort"), ElementsAre("churn", "cohort"));
}

TEST_F(Gaps, FormsOfOneWordShareAStem) {
  EXPECT_EQ(shortfall("churned customers").gaps.at(0).at(0).stem,
            shortfall("Churn?").gaps.at(0).at(0).stem);
}

TEST_F(Gaps, GrammarAloneIsNoGap) {
  EXPECT_THAT(names("average 2026"), IsEmpty());
  EXPECT_THAT(names("???"), IsEmpty());
}

TEST_F(Gaps, AreNeverWordsThatTheLensHas) {
  EXPECT_THAT(names("revenue orders country brand of by", "shop"), IsEmpty());
  EXPECT_THAT(names("why did revenue by brand by by", "shop"), IsEmpty());
  EXPECT_THAT(names("revenue orders country zeppelin of by", "shop"), ElementsAre("zeppelin"));
}

TEST_F(Gaps, AQuestionTooLongToReadIsNoGapAndNoError) {
  std::string question;
  while (question.size() < read::max_question_bytes) question += "x ";
  EXPECT_THAT(names(question), IsEmpty());
}

TEST_F(Gaps, WhatIsAnsweredOrRefusedIsNoGap) {
  EXPECT_THAT(names("revenue by country"), IsEmpty());
  EXPECT_THAT(names("profit by moon phase"), IsEmpty());
  world_.certified.add("shop", "{question: what is our churn, sql: SELECT 1}");
  EXPECT_THAT(names("what is our churn"), IsEmpty());
  EXPECT_THAT(names("what is our churn", "shop"), IsEmpty());
}

TEST_F(Gaps, SayNothingOfALensThatTheCallerMayNotUse) {
  EXPECT_EQ(shortfall("revenue by cohort", "shop").nearest_lens, "shop");
  world_.forbidden = {"shop"};
  EXPECT_THAT(names("revenue by cohort", "shop"), IsEmpty());
  EXPECT_EQ(shortfall("revenue by cohort").nearest_lens, "");
}

}  // namespace
}  // namespace dst::route
