#include "gate/briefing.h"

#include <gtest/gtest.h>

namespace dst::gate {
namespace {

using namespace std::chrono;

constexpr calendar::Instant morning = sys_days(2025y / March / 10) + 7h;

Briefing briefing_of(std::vector<BriefingLine> lines) {
  return {"ceo's", "Morning", morning, std::move(lines)};
}

TEST(BriefingText, ShowsWhatItCanAndWhyNotTheRest) {
  const Briefing briefing = briefing_of({{"revenue", Status::answered, "It is 5.\n\nverified"},
                                         {"stock", Status::data_blind, "Too old."}});
  EXPECT_EQ(to_text(briefing, morning - 24h),
            "Morning - 2025-03-10 07:00 UTC\n\n"
            "revenue\n  It is 5.\n  verified\n\n"
            "stock\n  Not shown. Too old.");
  EXPECT_FALSE(is_good(briefing));
}

TEST(BriefingText, HasOneShapeWhenNothingCanBeShown) {
  const Briefing briefing = briefing_of({{"mood", Status::declined, "Unknown word."},
                                         {"stock", Status::data_blind, "Too old."},
                                         {"prices", Status::data_blind, "Failed."}});
  EXPECT_EQ(to_text(briefing, morning - 24h),
            "Morning - 2025-03-10 07:00 UTC\n\n"
            "DATA-BLIND: Too old.\n"
            "No figures are shown from old data.\n"
            "Last good briefing (a snapshot from 2025-03-09 07:00 UTC): "
            "SELECT body FROM dst.briefing_snapshot WHERE name = 'ceo''s';");
}

TEST(BriefingText, ADeclinedLineDoesNotSpoilAGoodOne) {
  EXPECT_TRUE(is_good(briefing_of({{"a", Status::answered}, {"b", Status::declined}})));
  EXPECT_FALSE(is_good(briefing_of({{"b", Status::declined}})));
}

}  // namespace
}  // namespace dst::gate
