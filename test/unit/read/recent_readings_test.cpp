#include "read/recent_readings.h"

#include <gmock/gmock.h>

#include "asking.h"
#include "lens/derived.h"

namespace dst::test {
namespace {

class RecentReadings : public testing::Test {
 protected:
  // Whether the question had to be read.
  bool is_read(const read::Question& question, StoredColumns values = shop_values()) {
    ListDictionary dictionary(std::move(values));
    bool was_read = false;
    const read::Resolution resolution =
        read::recent_reading(*lens, question, dictionary, [&](read::Dictionary& asked) {
          was_read = true;
          asked.find(*lens, {"paris"});
          return read::FreshReading{{.reading = question.text}};
        });
    EXPECT_EQ(resolution.reading, question.text);
    return was_read;
  }

  std::shared_ptr<const lens::Lens> lens = copy_of_shop();

  static std::shared_ptr<const lens::Lens> copy_of_shop() {
    return lens::keeping_derived(std::make_shared<const lens::Lens>(shop_lens()));
  }
};

TEST_F(RecentReadings, OnlyTheSameQuestionOnTheSameDayIsFoundAgain) {
  EXPECT_TRUE(is_read({"ab", "", today}));
  EXPECT_FALSE(is_read({"ab", "", today}));
  EXPECT_TRUE(is_read({"a", "b", today}));
  EXPECT_TRUE(is_read({"ab", "", today + std::chrono::days(1)}));
  EXPECT_TRUE(is_read({.text = "ab", .today = today, .with_model = true}));
  EXPECT_TRUE(is_read({.text = "ab", .today = today, .puts_off_guesses = true}));
  lens.reset();
  lens = copy_of_shop();
  EXPECT_TRUE(is_read({"ab", "", today}));
}

TEST_F(RecentReadings, ACallerWhoSeesOtherValuesReadsAnew) {
  EXPECT_TRUE(is_read({"ab", "", today}));
  EXPECT_TRUE(is_read({"ab", "", today}, {}));
  EXPECT_TRUE(is_read({"ab", "", today}, {{"customer", "city", {"PARIS"}}}));
  EXPECT_FALSE(is_read({"ab", "", today}, {{"customer", "city", {"PARIS"}}}));
}

TEST_F(RecentReadings, OldOnesMakeRoom) {
  EXPECT_TRUE(is_read({"ab", "", today}));
  for (int n = 0; n < 1000; ++n) is_read({std::string(1000, 'a') + std::to_string(n), "", today});
  EXPECT_TRUE(is_read({"ab", "", today}));
}

TEST_F(RecentReadings, TheLastHoursMoveWithTheClock) {
  const read::Resolver resolver(lens);
  ListDictionary dictionary;
  const auto at = [&](int hour) {
    return outcome(resolver.resolve({.text = "revenue in the last 2 hours",
                                     .today = today,
                                     .time_of_day = std::chrono::hours(hour)},
                                    dictionary));
  };
  EXPECT_THAT(at(9), testing::HasSubstr("07:00"));
  EXPECT_THAT(at(15), testing::HasSubstr("13:00"));
}

}  // namespace
}  // namespace dst::test
