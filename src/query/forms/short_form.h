// The reader of the short form: metrics, groups and conditions. docs/queries.md describes it.
#pragma once

#include "query/forms/names/document.h"
#include "query/forms/names/lookup.h"
#include "query/query.h"

namespace dst::query {

// The result means nothing if the lookup then has doubts.
Query read_short_form(const Json& request, Lookup& lookup);

}  // namespace dst::query
