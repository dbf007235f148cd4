#include "gate/predicates.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

namespace dst::gate {
namespace {

using namespace std::chrono;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr calendar::Instant now = sys_days(2025y / March / 10) + 12h;
constexpr const char* scanned = R"("generated_at": "2025-03-10T10:00:00Z")";

std::string told(const Verdict& verdict) {
  return (verdict.ok ? "yes: " : "no: ") + verdict.reason;
}

std::string verdict_on(const std::string& json) {
  return told(can_inform(State(json), now, calendar::Hours(24)));
}

// A scan two hours old, and these keys.
std::string verdict_with(const std::string& keys) {
  return verdict_on(std::string("{") + scanned + ", " + keys + "}");
}

std::string verdict_at(const std::string& time) {
  return verdict_on(R"({"generated_at": ")" + time + "\"}");
}

TEST(CanInform, MassFailureBlocksFirst) {
  EXPECT_EQ(verdict_with(R"("data_quality": {"mass_failure": true, "n_failed": 40, "total": 50},
                            "last_run": {"status": "fail"}, "refresh": {"status": "failed"})"),
            "no: data is unreliable: 40/50 inputs failed");
  EXPECT_THAT(verdict_with(R"("data_quality": {"mass_failure": true, "n_failed": 40})"),
              Not(HasSubstr("40")));
}

TEST(CanInform, MassFailureIsAnyTruthyValue) {
  const auto with = [](const std::string& value) {
    return verdict_with(R"("data_quality": {"mass_failure": )" + value + "}");
  };
  for (const char* value : {"true", "1", "-0.5", "\"no\"", "[0]", "{\"a\": null}"}) {
    EXPECT_THAT(with(value), StartsWith("no: data is unreliable")) << value;
  }
  for (const char* value : {"false", "0", "0.0", "null", "\"\"", "[]", "{}"}) {
    EXPECT_EQ(with(value), "yes: data 2h old") << value;
  }
}

TEST(CanInform, AFailedRunBlocksUnlessTheDataIsNewer) {
  const auto failed_at = [](const std::string& at) {
    return verdict_with(R"("last_run": {"status": "FAIL", "at": )" + at + "}");
  };
  for (const char* at : {"\"2025-03-10T11:00:00Z\"", "\"2025-03-10T10:00:00Z\"", "null", "\"x\""}) {
    EXPECT_THAT(failed_at(at), StartsWith("no: the last run failed")) << at;
  }
  EXPECT_EQ(failed_at("\"2025-03-10T09:59:59.999999Z\""), "yes: data 2h old");
  EXPECT_THAT(verdict_on(R"({"last_run": {"status": "fail", "at": "2025-03-01"}})"),
              StartsWith("no: the last run failed"));
  EXPECT_EQ(verdict_with(R"("last_run": {"status": "ok"})"), "yes: data 2h old");
}

TEST(CanInform, AFailedRefreshAlwaysBlocks) {
  EXPECT_EQ(verdict_with(R"("refresh": {"status": "failed", "at": "2020-01-01"})"),
            "no: the refresh failed");
  EXPECT_EQ(verdict_with(R"("refresh": {"status": "failed", "reason": "HTTP 503\n\u001b[2J"})"),
            "no: the refresh failed: HTTP 503  [2J");
}

TEST(CanInform, AgeBoundaries) {
  EXPECT_EQ(verdict_at("2025-03-09T12:00:00Z"), "yes: data 24h old");
  EXPECT_THAT(verdict_at("2025-03-09T11:59:59.999999Z"), StartsWith("no: data is 24h old"));
  EXPECT_THAT(verdict_at("2025-03-09T06:00:00Z"), StartsWith("no: data is 30h old; "));
  EXPECT_EQ(verdict_at("2025-03-10T12:06:00Z"), "yes: data 0h old");
  EXPECT_THAT(verdict_at("2025-03-10T12:06:00.000001Z"), HasSubstr("clock skew"));
  EXPECT_THAT(verdict_at("now"), StartsWith("no: no data time"));
}

TEST(CanInform, ARefreshThatBroughtDataDatesIt) {
  const auto refreshed = [](const std::string& status, const std::string& at) {
    return verdict_with(R"("refresh": {"status": ")" + status + R"(", "at": ")" + at + "\"}");
  };
  EXPECT_EQ(refreshed("ok", "2025-03-10T11:00Z"), "yes: data 1h old");
  EXPECT_EQ(refreshed("partial", "2025-03-10T11:00Z"), "yes: data 1h old");
  EXPECT_THAT(refreshed("ok", "2025-03-01T12:00Z"), StartsWith("no: data is 216h old"));
  EXPECT_EQ(refreshed("running", "2025-03-10T11:00Z"), "yes: data 2h old");
  EXPECT_EQ(refreshed("ok", "soon"), "yes: data 2h old");
}

TEST(CanInform, WhatIsMalformedIsMissing) {
  for (const char* state : {"", "null", "7", "\"fail\"", "[]", "{", R"({"generated_at": 1})"}) {
    EXPECT_THAT(verdict_on(state), StartsWith("no: no data time")) << state;
  }
  EXPECT_EQ(verdict_with(R"("data_quality": true, "last_run": "fail", "refresh": ["failed"])"),
            "yes: data 2h old");
}

TEST(CanInform, HugeNumbersAndDeepNestingSpoilNothing) {
  EXPECT_EQ(verdict_with("\"rows\": " + std::string(5000, '9')), "yes: data 2h old");
  EXPECT_EQ(verdict_with("\"x\": " + std::string(100000, '[') + std::string(100000, ']')),
            "yes: data 2h old");
}

TEST(LineVisible, OnlyTrueShowsALineOfAPartialRun) {
  const auto visible = [](const char* item, bool run_ok, bool partial) {
    return line_visible(State(item), run_ok, partial, "fresh");
  };
  EXPECT_TRUE(visible(R"({"fresh": true})", true, true));
  EXPECT_TRUE(visible(R"({"fresh": false})", true, false));
  EXPECT_FALSE(visible(R"({"fresh": true})", false, false));
  for (const char* item : {R"({"fresh": "true"})", R"({"fresh": 1})", "{}", "true", "[true]"}) {
    EXPECT_FALSE(visible(item, true, true)) << item;
  }
}

TEST(Coverage, NeedsEnoughInputs) {
  const auto verdict = [](const char* json) {
    return told(judge_coverage(State(json), "c.ok", "c.all", 0.7));
  };
  EXPECT_EQ(verdict(R"({"c": {"ok": 7, "all": 10}})"), "yes: 70% of the inputs resolved");
  EXPECT_EQ(verdict(R"({"c": {"ok": 69, "all": 100}})"),
            "no: only 69% of the inputs resolved, and 70% must");
  EXPECT_THAT(verdict(R"({"c": {"ok": 0, "all": 0}})"), StartsWith("no"));
  EXPECT_EQ(verdict(R"({"c": {"ok": 7}})"), "no: no number is reported for \"c.all\"");
}

TEST(Agreement, IsRelativeToTheLargerFigure) {
  const auto agree = [](const char* json) { return judge_agreement(State(json), "a", "b", 0.01); };
  EXPECT_TRUE(agree(R"({"a": 100, "b": 99})").ok);
  EXPECT_TRUE(agree(R"({"a": 0, "b": 0})").ok);
  EXPECT_FALSE(agree(R"({"a": 100, "b": -100})").ok);
  EXPECT_FALSE(agree(R"({"a": 100, "b": "100"})").ok);
  EXPECT_EQ(told(agree(R"({"a": 100, "b": 98.9})")), R"(no: "a" and "b" disagree by more than 1%)");
}

TEST(Confidence, NeedsTheThreshold) {
  EXPECT_TRUE(judge_confidence(State(R"({"score": 0.8})"), "score", 0.8).ok);
  EXPECT_EQ(told(judge_confidence(State(R"({"score": 0.79})"), "score", 0.8)),
            "no: confidence is 0.79, below 0.8");
  EXPECT_FALSE(judge_confidence(State("{}"), "score", 0).ok);
}

}  // namespace
}  // namespace dst::gate
