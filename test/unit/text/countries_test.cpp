#include "text/countries.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace dst::text {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::Not;

TEST(Countries, NamesCodesAndAdjectivesAgree) {
  for (const char* name : {"United States", "USA", "us", "U.S.A.", "America", "American"}) {
    EXPECT_EQ(country_code(name), "US") << name;
  }
  EXPECT_EQ(country_code("the Netherlands"), "NL");
  EXPECT_EQ(country_code("Czech Republic"), "CZ");
  EXPECT_EQ(country_code("Côte d'Ivoire"), "CI");
  EXPECT_EQ(country_code("Saint Lucia"), "LC");
  EXPECT_EQ(country_code("Atlantis"), "");
  EXPECT_EQ(country_code("England"), "");  // A part is not the whole.
}

TEST(Countries, ACodeThatIsAWordIsNoKey) {
  EXPECT_THAT(country_keys("CA"), IsSupersetOf({"canada", "canadian", "ca"}));
  EXPECT_THAT(country_keys("CA"), Not(Contains("can")));
  EXPECT_THAT(country_keys("IN"), Not(Contains("in")));
  EXPECT_THAT(country_keys("PE"), Not(Contains("per")));
  EXPECT_THAT(country_keys("GB"), Contains("uk"));
}

TEST(Countries, ColumnsThatHoldThem) {
  EXPECT_TRUE(holds_countries({"ship_country"}, {"CA", "DE", "other"}));
  EXPECT_TRUE(holds_countries({"market"}, {"France", "USA", "Germany"}));
  EXPECT_TRUE(holds_countries({"iso"}, {"FI", "SE", "NO", "DK", "US", "GB", "FR", "JP"}));
}

TEST(Countries, ColumnsThatOnlyLookLikeIt) {
  EXPECT_FALSE(holds_countries({"state"}, {"CA", "DE", "GA", "IL", "IN", "MA", "PA", "VA"}));
  EXPECT_FALSE(holds_countries({"region"}, {"CA", "DE", "NY", "TX", "GA", "IL", "IN", "MA", "PA"}));
  EXPECT_FALSE(holds_countries({"region"}, {"CA", "DE"}));
  EXPECT_FALSE(holds_countries({"cuisine"}, {"French", "Italian", "Thai", "Greek"}));
  EXPECT_FALSE(holds_countries({"name"}, {"Jordan", "Chad", "Ann", "Bo"}));
}

}  // namespace
}  // namespace dst::text
