// A response as JSON: for the caller, and for the trace.
#pragma once

#include <string>

#include "answer/response.h"

namespace dst::answer {

// Indented for reading in psql, one row a line. Fields that do not apply are left out.
std::string to_json(const Response& response);

// What the server knows of an ask.
struct Occasion {
  std::string id;
  std::string asked_at;  // ISO 8601.
  std::string caller;
  double total_ms = 0;
};

// One line, keyed by the columns of dst.stored_trace. It holds no row and no sentence.
std::string trace_json(const Request& request, const Response& response, const Occasion& occasion);

}  // namespace dst::answer
