// The abstention gate: whether the data that a query reads has earned an answer.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "base/database.h"
#include "base/outcome.h"
#include "calendar/instant.h"
#include "guard/inspection.h"
#include "lens/lens.h"
#include "query/query.h"
#include "sql/statement.h"

namespace dst::gate {

struct FeedRecord {
  std::string state = "{}";  // JSON.
  std::optional<calendar::Instant>
      earlier_good;  // The last good data from before the last scan or refresh.
};

// What the jobs that load the data have reported.
class Feeds {
 public:
  virtual ~Feeds() = default;

  // Empty for a feed that has never reported.
  virtual FeedRecord record(const std::string& feed) = 0;

  // The real clock, which a request's `as_of` never moves.
  virtual calendar::Instant now() = 0;
};

struct Admission {
  std::optional<NonAnswer> stop;  // `data_blind`, if the gate is closed.
  Findings findings;
  sql::StaleRows stale;  // For the SQL writer. Empty unless the Query meets stale rows.
  // When the oldest source was last refreshed; under a closed gate, the last good data's time.
  std::optional<std::chrono::sys_seconds> data_as_of;
};

struct Asked {
  const query::Query& query;
  sql::Setting setting;
};

// `asked` is null for SQL that no Query made. A lens with no freshness and no gates costs no query.
Admission admit(const lens::Lens& lens, const guard::Inspection& inspection, const Asked* asked,
                Database& database, Feeds& feeds);

}  // namespace dst::gate
