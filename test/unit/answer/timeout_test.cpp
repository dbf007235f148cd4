// Time runs out at each place where an ask looks, in turn. No clock is read.
#include <gtest/gtest.h>

#include "answer/pipeline.h"
#include "base/error.h"
#include "base/out_of_time.h"
#include "fake_world.h"

namespace dst::answer {
namespace {

std::size_t checks_left = 0;

class Timeout : public testing::TestWithParam<const char*> {
 protected:
  void TearDown() override { interrupt_hook = nullptr; }

  // A new lens, of which nothing is kept but the names, which take thousands of checks to index.
  void renew_lens() {
    world.lens = std::make_shared<const lens::Lens>(test::shop_lens());
    resolver = std::make_shared<const read::Resolver>(world.lens);
  }

  Response ask() {
    Services services = world.services();
    services.resolver_for = [this](const LensPointer&) { return resolver; };
    return respond({.question = GetParam(), .lens = "shop", .is_json = GetParam()[0] == '{'},
                   services);
  }

  Response ask_within(std::size_t checks) {
    checks_left = checks;
    interrupt_hook = [] {
      if (checks_left == 0) throw OutOfTime(std::chrono::milliseconds(5));
      --checks_left;
    };
    Response response = ask();
    interrupt_hook = nullptr;
    return response;
  }

  FakeWorld world;
  std::shared_ptr<const read::Resolver> resolver;
};

TEST_P(Timeout, AnyStageEndsInATimeoutAndSpoilsNothing) {
  constexpr std::size_t plenty = 1'000'000;
  constexpr std::size_t most_tries = 60;
  renew_lens();
  ask();  // A process prepares some things only once.
  renew_lens();
  const Response whole = ask_within(plenty);
  ASSERT_NE(whole.status, Status::error);
  const std::size_t checks = plenty - checks_left;
  ASSERT_GT(checks, 0U);
  for (std::size_t allowed = 0; allowed < checks; allowed += 1 + checks / most_tries) {
    renew_lens();
    const Response late = ask_within(allowed);
    EXPECT_EQ(late.status, Status::error) << allowed;
    EXPECT_EQ(late.reason, "timeout") << allowed;
    EXPECT_FALSE(late.result) << allowed;
    EXPECT_EQ(ask().answer, whole.answer) << allowed;
  }
}

INSTANTIATE_TEST_SUITE_P(Questions, Timeout,
                         testing::Values("revenue", "revenue by category", "revenu by categry",
                                         "revenue by zorb", "what can I ask?",
                                         R"({"metrics": ["revenue"]})"));

}  // namespace
}  // namespace dst::answer
