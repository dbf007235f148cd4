// Brings a lens's certified answers in line with its certified_answers.yaml.
#pragma once

#include <vector>

#include "lens/files/report.h"
#include "lens/load/load.h"
#include "pg/functions/apply_hooks.h"

namespace dst::pg {

// An entry that is as it was last applied changes nothing, so what a person has done to its
// question since then stands. No answer certified by INSERT is ever deleted.
std::vector<ExampleChange> apply_certified_file(const lens::LoadedLens& loaded,
                                                lens::Report& report);

}  // namespace dst::pg
