// A response laid out for a terminal.
#pragma once

#include <chrono>
#include <string>

#include "answer/response.h"

namespace dst::answer {

// What rules, bars and sparklines are drawn with.
enum class Glyphs { unicode, ascii };

// The sentence; a table with bars or a sparkline, or the numbered options; then one line of grade,
// age and trace. Control characters in any of it are shown as escapes.
std::string to_terminal(const Response& response, Glyphs glyphs, std::chrono::sys_seconds now);

}  // namespace dst::answer
