#include "lens/drift.h"

#include <gtest/gtest.h>

namespace dst::lens {
namespace {

TEST(Drift, ADeclaredTypeMayRoundCutOrShiftValues) {
  EXPECT_TRUE(alters_values("integer", "numeric(9,1)"));
  EXPECT_TRUE(alters_values("bigint", "numeric"));
  EXPECT_TRUE(alters_values("numeric(8,2)", "numeric(8,4)"));
  EXPECT_TRUE(alters_values("numeric(8,2)", "real"));
  EXPECT_TRUE(alters_values("real", "double precision"));
  EXPECT_TRUE(alters_values("character(2)", "character varying(3)"));
  EXPECT_TRUE(alters_values("character varying(20)", "text"));
  EXPECT_TRUE(alters_values("date", "timestamp without time zone"));
  EXPECT_TRUE(alters_values("timestamp without time zone", "timestamp(3) with time zone"));
}

// Where a whole number does not fit, the server raises an error by itself.
TEST(Drift, OtherDeclaredTypesKeepValuesAsTheyAre) {
  EXPECT_FALSE(alters_values("integer", "bigint"));
  EXPECT_FALSE(alters_values("bigint", "numeric(12,0)"));
  EXPECT_FALSE(alters_values("numeric(8,2)", "numeric(12,2)"));
  EXPECT_FALSE(alters_values("numeric", "double precision"));
  EXPECT_FALSE(alters_values("text", "character varying(20)"));
  EXPECT_FALSE(alters_values("text", "app.mood"));
  EXPECT_FALSE(alters_values("timestamp with time zone", "timestamp(0) with time zone"));
}

}  // namespace
}  // namespace dst::lens
