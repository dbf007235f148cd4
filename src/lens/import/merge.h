// A new import over an earlier one, keeping all that was added by hand.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "lens/files/files.h"
#include "lens/files/report.h"
#include "lens/import/document.h"
#include "lens/import/parts.h"

namespace dst::lens {

using Documents = std::map<std::string, Document>;  // By path.

// The whole project. Of `project`, only what has the key `imported` is changed or dropped, and the
// lens's calendar. A file whose content stays keeps its text. Throws an Error where what was
// written by hand is in the way, or would go with a model that is now left out.
Files merged(const Files& project, const Documents& imported, const std::string& lens,
             const dbt::LeftOut& left_out, Report& report);

}  // namespace dst::lens
