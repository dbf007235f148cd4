// Where an ask's trace goes.
#pragma once

#include <string>

#include "answer/response.h"
#include "pg/edge/clock.h"

namespace dst::pg {

// Inserts the trace in the caller's transaction, and returns its id. Where that cannot write, or
// `rolls_back`, it returns nothing: the trace goes to the server log and, if it is a decline or due
// for review, to the background worker.
std::string record(const answer::Request& request, const answer::Response& response,
                   Instant asked_at, bool rolls_back);

// Of answer::trace_json.
void insert_trace(const std::string& json);

}  // namespace dst::pg
