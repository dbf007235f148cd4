// The arguments that the asking functions share.
#pragma once

#include <chrono>
#include <string>

#include "answer/response.h"
#include "pg/edge/function.h"
#include "pg/store/lenses.h"

namespace dst::pg {

// Empty for NULL, which leaves the choice to the router. '' is an unknown lens like any other.
inline std::string lens_of(const Call& call, int argument) {
  const Cell name = call.optional_text(argument);
  return name && name->empty() ? find_lens(*name)->name : name.value_or("");
}

// Of (question, lens, as_of).
inline answer::Request request_of(const Call& call) {
  answer::Request request{.question = call.text(0), .lens = lens_of(call, 1)};
  if (const auto as_of = call.optional_instant(2)) {
    request.as_of = std::chrono::floor<std::chrono::seconds>(*as_of);
  }
  return request;
}

}  // namespace dst::pg
