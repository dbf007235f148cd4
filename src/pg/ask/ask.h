// Asking from inside the server, as the current user.
#pragma once

#include <memory>
#include <string>

#include "answer/response.h"
#include "lens/lens.h"
#include "read/resolver.h"

namespace dst::pg {

enum class Tracing {
  none,
  kept,
  // The caller raises an error on all but a whole answer, which would roll a trace back.
  kept_past_error,
};

// Throws an Error for an unknown lens, one that the caller may not use, or input past a limit.
answer::Response ask(const answer::Request& request, Tracing tracing);

// In a lens that need not be stored, whatever lens the request names. Nothing is traced, and access
// to the lens is not checked.
answer::Response ask_in(const std::shared_ptr<const lens::Lens>& lens,
                        const answer::Request& request);

// For a whole answer that is given as rows, which have no room for what its sentence discloses.
void warn_unless_verified(const answer::Response& response);

// Built on first use, and kept for as long as the lens is the cached one.
std::shared_ptr<const read::Resolver> resolver_for(const std::shared_ptr<const lens::Lens>& lens);

}  // namespace dst::pg
