#include "guard/grade.h"

#include <gtest/gtest.h>

namespace dst::guard {
namespace {

TEST(Grade, NoFailedCheckIsVerified) {
  EXPECT_EQ(grade({}), Confidence::verified);
  EXPECT_EQ(grade({{"numeric_grounding", true}, {"governed_shape", true}}), Confidence::verified);
}

TEST(Grade, AFailedGroundingOrShapeIsUnverifiedWhereverItStands) {
  for (const char* name : {"numeric_grounding", "governed_shape"}) {
    EXPECT_EQ(grade({{name, false}, {"freshness", false}}), Confidence::unverified);
    EXPECT_EQ(grade({{"freshness", false}, {name, false}, {name, true}}), Confidence::unverified);
  }
}

TEST(Grade, AnyOtherFailedCheckIsPartial) {
  for (const char* name : {"read_by_code", "freshness", "not_truncated", "a_later_check"}) {
    EXPECT_EQ(grade({{name, false}, {"governed_shape", true}}), Confidence::partial) << name;
  }
}

}  // namespace
}  // namespace dst::guard
