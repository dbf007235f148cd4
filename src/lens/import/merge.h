// A new import over an earlier one, keeping all that was added by hand.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "lens/files/files.h"
#include "lens/import/document.h"

namespace dst::lens {

using Documents = std::map<std::string, Document>;  // By path.

// The whole project. Of `project`, only what has the key `imported` is changed or dropped, and the
// lens's calendar. A file whose content stays keeps its text. Throws an Error where a file that was
// written by hand is in the way.
Files merged(const Files& project, const Documents& imported, const std::string& lens);

}  // namespace dst::lens
