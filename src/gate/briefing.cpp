#include "gate/briefing.h"

#include <algorithm>

#include "base/quote.h"
#include "base/strings.h"
#include "gate/state.h"

namespace dst::gate {
namespace {

bool any_line_is(const Briefing& briefing, Status status) {
  return std::ranges::count(briefing.lines, status, &BriefingLine::status) > 0;
}

std::string to_text(const BriefingLine& line) {
  const std::string question = inert(line.question);
  if (line.status != Status::answered) return question + "\n  Not shown. " + inert(line.text);
  return question + "\n  " + join(split(line.text, '\n'), "\n  ");
}

std::string blind_text(const Briefing& briefing, std::optional<calendar::Instant> snapshot) {
  auto cause = std::ranges::find(briefing.lines, Status::data_blind, &BriefingLine::status);
  if (cause == briefing.lines.end()) cause = briefing.lines.begin();
  const std::string reason =
      cause == briefing.lines.end() ? "The briefing has no questions." : inert(cause->text);
  const std::string pointer =
      snapshot ? "Last good briefing (a snapshot from " + calendar::to_words(*snapshot) +
                     "): SELECT body FROM dst.briefing_snapshot WHERE name = " +
                     inert(quote_literal(briefing.name)) + ";"
               : "Last good briefing: no snapshot has been kept for you yet.";
  return "DATA-BLIND: " + reason + "\nNo figures are shown from old data.\n" + pointer;
}

}  // namespace

bool is_good(const Briefing& briefing) {
  return any_line_is(briefing, Status::answered) && !any_line_is(briefing, Status::data_blind) &&
         !any_line_is(briefing, Status::error);
}

std::string to_text(const Briefing& briefing, std::optional<calendar::Instant> snapshot) {
  std::vector<std::string> blocks{inert(briefing.title) + " - " +
                                  calendar::to_words(briefing.made_at)};
  if (any_line_is(briefing, Status::answered)) {
    for (const BriefingLine& line : briefing.lines) blocks.push_back(to_text(line));
  } else {
    blocks.push_back(blind_text(briefing, snapshot));
  }
  return join(blocks, "\n\n");
}

}  // namespace dst::gate
