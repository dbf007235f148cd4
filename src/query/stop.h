// Unwinds the recursion over a Query. Public functions hand the non-answer on as a value.
#pragma once

#include <string>
#include <vector>

#include "base/outcome.h"

namespace dst::query {

struct Stop {
  NonAnswer answer;
};

// `why` completes "This cannot be computed soundly: ...".
[[noreturn]] void cannot_express(const std::string& why);

[[noreturn]] void ask_which(const std::string& term, const std::string& question,
                            const std::vector<std::string>& labels);

// A name as it is said: "order line" for order_line.
std::string spoken(std::string name);

}  // namespace dst::query
