// The stored lenses as a project.
#pragma once

#include "base/rows.h"
#include "lens/files/files.h"

namespace dst::pg {

// Of one lens or of all, certified answers included. Empty if there is no such lens.
lens::Files exported_files(const Cell& lens);

}  // namespace dst::pg
