#include "lens/gate_settings.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace dst::lens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(GateSettings, SoundGatesHaveNoFaults) {
  EXPECT_THAT(faults_in({"schema"}), IsEmpty());
  EXPECT_THAT(faults_in({"freshness", {{"feed", "prices"}}}), IsEmpty());
  EXPECT_THAT(faults_in({"coverage", {{"min", "1"}}}), IsEmpty());
  EXPECT_THAT(faults_in({"agreement", {{"left", "a"}, {"right", "b"}, {"tolerance", "0"}}}),
              IsEmpty());
}

TEST(GateSettings, EachFaultIsNamed) {
  EXPECT_THAT(faults_in({"covrage"}), ElementsAre(HasSubstr("the types: agreement, ")));
  EXPECT_THAT(faults_in({"function"}), ElementsAre(HasSubstr("is required")));
  EXPECT_THAT(faults_in({"coverage", {{"min", "90"}}}), ElementsAre(HasSubstr("from 0 to 1")));
  EXPECT_THAT(faults_in({"confidence", {{"min", "0.9x"}, {"scor", "a"}}}),
              ElementsAre(HasSubstr("unrecognized key \"scor\""), HasSubstr("must be a number")));
}

}  // namespace
}  // namespace dst::lens
