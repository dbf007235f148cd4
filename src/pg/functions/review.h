// What reviewers have ruled.
#pragma once

#include <optional>
#include <string>

#include "base/outcome.h"

namespace dst::pg {

// A failed check, if a reviewer rejected this SQL as the answer to this question. `question` is
// the text as asked or, for a follow-up, its reading.
std::optional<Check> check_not_rejected(const std::string& lens, const std::string& question,
                                        const std::string& sql);

}  // namespace dst::pg
