// dst.allowed_function
#pragma once

#include <memory>

#include "guard/inspection.h"
#include "lens/lens.h"

namespace dst::pg {

// With the functions that the table lists now marked as allowed. The result keeps `inspection`
// alive. Reads nothing if the built-in allow-list covers them all.
std::shared_ptr<const guard::Inspection> with_allowed_functions(
    const std::shared_ptr<const guard::Inspection>& inspection);

// For SQL that no guard has ruled on, such as a probe: throws if an operator or a function that was
// planted on the lens's search path has taken the place of the server's.
void require_known_functions(const lens::Lens& lens,
                             const std::vector<guard::FunctionUse>& functions);

}  // namespace dst::pg
