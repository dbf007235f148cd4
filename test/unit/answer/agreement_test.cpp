#include "answer/agreement.h"

#include <gtest/gtest.h>

namespace dst::answer {
namespace {

Rows named_figures(std::vector<std::vector<Cell>> rows) {
  return {{{"name", "text", Type::text}, {"figure", "numeric", Type::number}}, std::move(rows)};
}

TEST(Agreement, IgnoresTheOrderOfRowsAndTheScaleOfNumbers) {
  EXPECT_TRUE(
      agree(named_figures({{"a", "9"}, {"b", "2"}}), named_figures({{"b", "2.00"}, {"a", "9.0"}})));
}

TEST(Agreement, AnyOtherDifferenceCounts) {
  EXPECT_FALSE(agree(named_figures({{"a", "9"}}), named_figures({{"a", "9.01"}})));
  EXPECT_FALSE(agree(named_figures({{"1", "9"}}), named_figures({{"1.0", "9"}})));
  EXPECT_FALSE(agree(named_figures({{"a", "9"}}), named_figures({{"a", "9"}, {"a", "9"}})));
}

TEST(Agreement, NothingAndCutOffRowsProveNone) {
  EXPECT_FALSE(agree(named_figures({}), named_figures({})));
  const Rows zero = named_figures({{std::nullopt, "0"}});
  EXPECT_FALSE(agree(zero, zero));
  Rows cut = named_figures({{"a", "9"}});
  cut.truncated = true;
  EXPECT_FALSE(agree(cut, cut));
}

}  // namespace
}  // namespace dst::answer
