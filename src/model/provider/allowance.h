// The daily limit on calls. The count is in a file, where no rollback can undo it and where a
// read-only transaction or a standby can write.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "model/model.h"

namespace dst::model {

// Counts one call in `path`, or says why it may not be made. Safe across processes. A negative
// limit is none.
std::optional<Failure> take_call(const std::string& path, std::chrono::sys_days today, long limit);

}  // namespace dst::model
