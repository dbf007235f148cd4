// A first project from the description of a schema.
#pragma once

#include <string>
#include <vector>

#include "lens/catalog.h"
#include "lens/files/files.h"

namespace dst::lens {

// One lens, named after the schema, over all the tables. It has no metric and lets nobody in.
Files draft_project(const std::string& schema, const std::vector<Table>& tables);

}  // namespace dst::lens
