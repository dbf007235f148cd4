// Where there is no server, the system's zone rules stand in for its own. Include this to use them.
#pragma once

#include <chrono>
#include <cstdlib>
#include <ctime>
#include <string>

#include "calendar/zone.h"

namespace dst::test {

inline std::chrono::seconds system_utc_offset(const std::string& zone,
                                              std::chrono::sys_seconds instant) {
  setenv("TZ", zone.c_str(), 1);
  tzset();
  const std::time_t time = instant.time_since_epoch().count();
  std::tm shown{};
  return std::chrono::seconds(localtime_r(&time, &shown)->tm_gmtoff);
}

inline const auto installed_rules = calendar::utc_offset_hook = system_utc_offset;

}  // namespace dst::test
