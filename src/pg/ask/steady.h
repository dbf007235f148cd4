// A query may wait for an ALTER TABLE, and then run on other tables than it was written for.
#pragma once

#include <functional>
#include <string>

namespace dst::pg {

// Calls `attempt`, which returns the name of the lens that it used, until the lens's tables have
// stayed as they were throughout. Throws an Error if they keep changing.
void on_steady_tables(const std::function<std::string()>& attempt);

}  // namespace dst::pg
