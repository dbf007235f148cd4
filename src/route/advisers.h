// What a provider may do for the router, where one is configured. model/routing.h has them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace dst::route {

// A lens that the caller may use, and the texts that say what it is for, the most telling first.
struct Candidate {
  std::string lens;
  std::vector<std::string> anchors;
};

struct Outage {
  std::string cause;
};

class Chooser {
 public:
  // It is shown only this many candidates, so pass the best first.
  static constexpr std::size_t max_shown = 20;

  virtual ~Chooser() = default;

  // The index of the candidate that fits, or none.
  virtual std::variant<std::optional<std::size_t>, Outage> choose(
      const std::string& question, const std::vector<Candidate>& candidates) = 0;
};

class Scorer {
 public:
  virtual ~Scorer() = default;

  // For each candidate, how near the question is to its nearest anchor, from 0 to 1.
  virtual std::variant<std::vector<double>, Outage> score(
      const std::string& question, const std::vector<Candidate>& candidates) = 0;
};

}  // namespace dst::route
