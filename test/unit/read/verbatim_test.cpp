#include <gtest/gtest.h>

#include "asking.h"

namespace dst::test {
namespace {

const Asker& verbatim_shop() {
  static const Asker shop(shared_shop_lens());
  return shop;
}

std::string read_as(const std::string& question, const std::string& follows = "") {
  return outcome(verbatim_shop().ask(question, follows));
}

TEST(Verbatim, ReadsWhatNoQuestionSays) {
  for (const char* reading :
       {"number of orders at any time", "number of orders on no day",
        "number of orders and (number of orders)", "number of orders by (date)",
        "number of orders by (order)", "(number of orders minus (3))",
        "(number of orders from the start of the month) by day"})
    EXPECT_EQ(read_as(reading), reading);
}

TEST(Verbatim, TakesOnlyAWholeReading) {
  EXPECT_TRUE(read_as("number of orders on no day by channel").starts_with("declined"));
  EXPECT_TRUE(read_as("number of orders on no day excluding zorbs").starts_with("declined"));
}

TEST(Verbatim, LeavesEverydayWordsTheirMeaning) {
  EXPECT_EQ(read_as("number of orders by date"), read_as("number of orders by day"));
  EXPECT_EQ(read_as(R"(number of orders where channel is equal to "web")"),
            read_as("number of web orders"));
}

TEST(Verbatim, LeavesAPlainQuestionDeclined) {
  EXPECT_TRUE(read_as("number of orders and number of orders").starts_with("declined"));
}

TEST(Verbatim, LeavesADatedCountToBeFollowedUp) {
  const std::string dated = "number of orders from 2024-01-01 to 2024-03-31";
  EXPECT_EQ(read_as("and by channel", dated), read_as("number of orders by channel in Q1 2024"));
}

TEST(Verbatim, LeavesAValueToBeSpeltAsStored) {
  const std::string reading =
      read_as(R"(number of orders where channel is "WEB" since 2024-01-01)");
  EXPECT_NE(reading.find(R"("web")"), std::string::npos) << reading;
}

}  // namespace
}  // namespace dst::test
