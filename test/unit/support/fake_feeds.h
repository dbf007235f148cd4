// Feeds whose states and clock a test sets.
#pragma once

#include <chrono>
#include <map>
#include <string>

#include "gate/gates.h"

namespace dst::test {

struct FakeFeeds final : gate::Feeds {
  gate::FeedRecord record(const std::string& feed) override {
    ++reads;
    return records[feed];
  }

  calendar::Instant now() override { return clock; }

  std::map<std::string, gate::FeedRecord> records;
  calendar::Instant clock = std::chrono::sys_days(std::chrono::year(2025) / 3 / 10);
  int reads = 0;
};

}  // namespace dst::test
