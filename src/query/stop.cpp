#include "query/stop.h"

#include <algorithm>
#include <utility>

namespace dst::query {

void cannot_express(const std::string& why) {
  throw Stop{
      {Status::declined, "not_expressible", "This cannot be computed soundly: " + why + "."}};
}

void ask_which(const std::string& term, const std::string& question,
               const std::vector<std::string>& labels) {
  NonAnswer answer{Status::clarification, "ambiguous_reading", question, term};
  for (const std::string& label : labels) answer.options.push_back({label});
  throw Stop{std::move(answer)};
}

std::string spoken(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

}  // namespace dst::query
