// How fresh each source of a query is, as a whole.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gate/evidence.h"
#include "gate/predicates.h"
#include "query/query.h"

namespace dst::gate {

struct Source {
  std::string name;  // For a sentence: `feed "prices"`, or an entity's name.
  Verdict verdict;
  std::optional<calendar::Instant> time;  // Of its last good data.
};

Source feed_source(const std::string& feed, calendar::Hours limit, Evidence& evidence);

// One for each entity that is read and has a `freshness`.
std::vector<Source> declared_sources(Evidence& evidence);

// For `stale_after_days`: the entities with no `freshness`, dated by their time field. A Query's
// measured entities stand for the rest, since a sign-up date says little of when sales were loaded.
std::vector<Source> dated_sources(const query::Query* query, Evidence& evidence);

}  // namespace dst::gate
