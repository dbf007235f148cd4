// Whether there is any data to answer from: rows, and values of a measure.
#pragma once

#include <optional>
#include <string>

#include "base/outcome.h"
#include "guard/values/probe.h"
#include "query/measures.h"

namespace dst::guard {

// Each gives a `no_data` decline or nothing. A read that fails is noted in ValueProbe::unread.
std::optional<NonAnswer> empty_entity(ValueProbe& probe, lens::EntityId entity);
std::optional<NonAnswer> empty_measure(ValueProbe& probe, const query::Measure& measure);

NonAnswer no_data(std::string message);

// "order line", "ship date"
std::string entity_words(const lens::Lens& lens, lens::EntityId entity);
std::string member_words(const lens::Lens& lens, MemberRef column);

}  // namespace dst::guard
