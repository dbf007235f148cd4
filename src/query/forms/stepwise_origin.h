// Whose rows a request with no metric lists, where its names are paths of named steps.
#pragma once

#include <optional>

#include "query/forms/names/lookup.h"

namespace dst::query {

// The entity from which every name leads somewhere with the fewest joins, or a time spine for
// `time` alone. None if there is no such entity. The lookup gets a doubt where that leaves the
// request with no one meaning.
std::optional<EntityId> stepwise_origin(const Json& request, Lookup& lookup);

}  // namespace dst::query
