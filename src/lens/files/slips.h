// Slips of typing, which yaml-cpp would pass over in silence or blame on another line.
#pragma once

#include <string>
#include <string_view>

#include "lens/files/report.h"

namespace dst::lens {

struct MendedYaml {
  std::string text;        // With the same line numbers.
  bool explained = false;  // A fault was reported, so the parser's own complaint would add nothing.
};

// Rewrites each slip that has a sure meaning, and reports those that need the author's eye.
MendedYaml mend_yaml(const std::string& file, std::string_view text, Report& report);

}  // namespace dst::lens
