// A briefing as text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/outcome.h"
#include "calendar/instant.h"

namespace dst::gate {

struct BriefingLine {
  std::string question;
  Status status = Status::answered;
  std::string text;  // The answer as it is laid out, or why there is none.
};

struct Briefing {
  std::string name;
  std::string title;
  calendar::Instant made_at;
  std::vector<BriefingLine> lines;
};

// Whether it is worth keeping as the last good one: it shows a line, and lost none to its data.
bool is_good(const Briefing& briefing);

// `snapshot` is the time of the caller's last good one.
std::string to_text(const Briefing& briefing, std::optional<calendar::Instant> snapshot);

}  // namespace dst::gate
