#include "pg/edge/clock.h"

#include <map>

#include "base/error.h"
#include "base/strings.h"
#include "pg/edge/boundary.h"
#include "pg/edge/postgres.h"
#include "pg/edge/spi.h"

extern "C" {
#include <pgtime.h>
#include <utils/timestamp.h>
}

namespace dst::pg {

Instant to_instant(std::int64_t timestamp) {
  using namespace std::chrono;
  constexpr sys_days server_epoch = 2000y / January / 1;
  const microseconds since_epoch(timestamp);
  if (since_epoch < sys_days(1y / January / 1) - server_epoch ||
      since_epoch >= sys_days(10000y / January / 1) - server_epoch) {
    throw Error(sqlstate::invalid_parameter, "timestamp is out of range",
                "Give a time in the years 1 to 9999.");
  }
  return server_epoch + since_epoch;
}

Instant statement_time() { return to_instant(GetCurrentStatementStartTimestamp()); }

std::chrono::seconds server_utc_offset(const std::string& zone, std::chrono::sys_seconds instant) {
  const pg_time_t time = instant.time_since_epoch().count();
  const pg_tm* shown = server([&]() -> const pg_tm* {
    const pg_tz* rules = pg_tzset(zone.c_str());
    return rules == nullptr ? nullptr : pg_localtime(&time, rules);
  });
  if (shown == nullptr) {
    throw Error(sqlstate::invalid_parameter, "unrecognized time zone " + in_quotes(zone),
                "Use an IANA name, such as \"Europe/Paris\".");
  }
  return std::chrono::seconds(shown->tm_gmtoff);
}

std::optional<std::string> find_zone(const std::string& name) {
  const char* known = server([&]() -> const char* {
    pg_tz* zone = pg_tzset(name.c_str());
    return zone == nullptr ? nullptr : pg_get_timezone_name(zone);
  });
  // Files such as "localtime" and "posixrules" lie among the zones.
  if (known == nullptr || known[0] < 'A' || known[0] > 'Z') return std::nullopt;
  const std::string spelled = known;
  // The server also reads POSIX forms, in which "UTC+3" lies west of Greenwich. Each has a digit.
  if (spelled.find_first_of("0123456789") != std::string::npos &&
      query_as_caller("SELECT FROM pg_timezone_names WHERE name = $1", {spelled}).rows.empty()) {
    return std::nullopt;
  }
  // AT TIME ZONE takes these for abbreviations, which have no summer time.
  static const std::map<std::string, std::string> same_rules = {{"CET", "Europe/Brussels"},
                                                                {"EET", "Europe/Athens"},
                                                                {"MET", "Europe/Brussels"},
                                                                {"WET", "Europe/Lisbon"}};
  return same_rules.contains(spelled) ? same_rules.at(spelled) : spelled;
}

}  // namespace dst::pg
