#include "lens/files/report.h"

#include "base/error.h"
#include "base/strings.h"
#include "lens/limits.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens {
namespace {

constexpr std::size_t longest_message = 1000;

// A message may quote any amount of a file.
std::string shortened(const std::string& message) {
  if (message.size() <= longest_message) return message;
  std::string start = message.substr(0, longest_message);
  while (!is_text(start)) start.pop_back();
  return start + "...";
}

}  // namespace

void Report::fault(const Place& place, const std::string& message) {
  add(faults_, place, message);
  if (faults_.size() >= limit::faults) throw_faults();
}

void Report::slip(const Place& place, const std::string& message) {
  forgives_slips() ? warning(place, message) : fault(place, message);
}

void Report::warning(const Place& place, const std::string& message) {
  if (warnings_.size() < limit::faults) add(warnings_, place, message);
}

void Report::notice(const Place& place, const std::string& message) {
  if (notices_.size() < limit::faults) add(notices_, place, message);
}

void Report::add(std::vector<std::string>& list, const Place& place, const std::string& message) {
  std::string line = place.file;
  if (!line.empty() && place.line > 0) line += ":" + std::to_string(place.line);
  line += (line.empty() ? "" : ": ") + shortened(message);
  if (seen_.insert(line).second) list.push_back(std::move(line));
}

void Report::throw_faults() const {
  if (faults_.empty()) return;
  std::string message = "invalid project: " + faults_.front();
  std::string detail;
  if (faults_.size() > 1) {
    message += " (and " + std::to_string(faults_.size() - 1) + " more)";
    detail = join(faults_, "\n");
  }
  throw Error(sqlstate::invalid_parameter, message,
              "Nothing was changed. Fix the files and apply the project again.", detail);
}

std::string suggestion(std::string_view name, const std::vector<std::string>& valid) {
  constexpr std::size_t most_listed = 8;
  if (name.size() > longest_message) return "";
  const std::vector<std::string> near = text::nearest(name, valid, 1);
  if (!near.empty()) return "; did you mean " + in_quotes(near.front()) + "?";
  if (valid.empty() || valid.size() > most_listed) return "";
  return "; expected " + join_list(valid, "or");
}

}  // namespace dst::lens
