// Subtransactions, and what the caller's transaction allows.
#pragma once

#include <functional>
#include <optional>

#include "pg/edge/boundary.h"

namespace dst::pg {

// Runs `work` in a subtransaction. A server error undoes it and comes back as a value; a cancel or
// a C++ exception undoes it and goes on.
std::optional<Failure> attempt(const std::function<void()>& work);

// Runs `work` in a subtransaction that is always rolled back. Every error goes on.
void rehearse(const std::function<void()>& work);

// False in a read-only transaction and on a standby.
bool can_write();

}  // namespace dst::pg
