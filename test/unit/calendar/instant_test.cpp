#include "calendar/instant.h"

#include <gtest/gtest.h>

#include <string>

namespace dst::calendar {
namespace {

using namespace std::chrono;

std::string reread(const std::string& text) {
  const std::optional<Instant> instant = parse_instant(text);
  return instant ? to_iso(*instant) : "missing";
}

TEST(Instant, NoOffsetMeansUtc) {
  EXPECT_EQ(reread("2025-03-10T09:30:15"), "2025-03-10T09:30:15Z");
  EXPECT_EQ(reread("2025-03-10 09:30"), "2025-03-10T09:30:00Z");
  EXPECT_EQ(reread("2025-03-10"), "2025-03-10T00:00:00Z");
  EXPECT_EQ(reread("20250310T093015"), "2025-03-10T09:30:15Z");
  EXPECT_EQ(reread("2024-02-29T24:00:00"), "2024-03-01T00:00:00Z");
}

TEST(Instant, AnOffsetMeansWhatItSays) {
  EXPECT_EQ(reread("2025-03-10T09:30:00Z"), "2025-03-10T09:30:00Z");
  EXPECT_EQ(reread("2025-03-10T09:30:00+02:00"), "2025-03-10T07:30:00Z");
  EXPECT_EQ(reread("2025-03-10 09:30:00-05"), "2025-03-10T14:30:00Z");
  EXPECT_EQ(reread("2025-03-10T01:00:00.5+0545"), "2025-03-09T19:15:00Z");
}

TEST(Instant, KeepsMicroseconds) {
  const Instant midnight = sys_days(2025y / March / 10);
  EXPECT_EQ(parse_instant("2025-03-10T00:00:00.25"), midnight + 250ms);
  EXPECT_EQ(parse_instant("2025-03-10T00:00:00,000001999Z"), midnight + 1us);
}

TEST(Instant, OnlyIso8601Parses) {
  for (const char* text : {"",
                           "now",
                           "infinity",
                           "epoch",
                           "yesterday",
                           "03/10/2025",
                           "10 March 2025",
                           "1741600000",
                           "2025-3-10",
                           "2025-0310",
                           "2025-02-30",
                           "2025-13-01",
                           "0000-01-01",
                           "2025-03-10T",
                           "2025-03-10T25:00",
                           "2025-03-10T24:00:01",
                           "2025-03-10T09:60",
                           "2025-03-10T09:30:",
                           "2025-03-10T09:30:00.",
                           "2025-03-10T09:30+24:00",
                           "2025-03-10T09:30 CET",
                           "2025-03-10T09:30Z and more",
                           "2025-03-10T09:30:00 BC"}) {
    EXPECT_EQ(reread(text), "missing") << text;
  }
}

TEST(Instant, Words) {
  EXPECT_EQ(to_words(Instant(sys_days(2025y / March / 1) + 9h + 5min + 59s)),
            "2025-03-01 09:05 UTC");
  EXPECT_EQ(to_words(Hours(30.001)), "30h");
  EXPECT_EQ(to_words(Hours(1.5)), "1.5h");
  EXPECT_EQ(to_words(Hours(-0.09)), "0h");
}

}  // namespace
}  // namespace dst::calendar
