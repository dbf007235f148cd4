#include "lens/refusal.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace dst::lens {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string message(const std::vector<std::string>& carriers) {
  return refuse_excluded({.name = "desk"}, {.name = "markup"}, Door::name, carriers).message;
}

TEST(Refusal, NamesAnotherLensOnlyIfJustOneCarriesTheMetric) {
  EXPECT_THAT(message({"office"}), HasSubstr("\"office\""));
  EXPECT_THAT(message({"desk", "office"}), HasSubstr("\"office\""));
  EXPECT_THAT(message({"board", "office"}), Not(HasSubstr("carries")));
  EXPECT_THAT(message({}), Not(HasSubstr("carries")));
}

TEST(Refusal, GivesTheAuthorsReasonAndWhereToGo) {
  EXPECT_EQ(
      refuse_not_computable({.name = "desk"}, {"profit", {}, "office", "no wages.\n"}).message,
      R"(Lens "desk" cannot compute "profit": no wages. Ask lens "office".)");
}

}  // namespace
}  // namespace dst::lens
