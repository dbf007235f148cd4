// Ways to cover every word of a question with phrases, cheapest first.
#pragma once

#include <cstddef>
#include <optional>
#include <queue>
#include <vector>

#include "read/chart.h"

namespace dst::read {

using Phrases = std::vector<const Node*>;

struct Cover {
  Phrases phrases;
  int cost = 0;
};

class Covers {
 public:
  Covers(const Sentence& sentence, const Chart& chart);

  // None once they, or the bound on the search, run out.
  std::optional<Cover> next();

  // The words that even the fullest cover leaves out.
  [[nodiscard]] std::vector<std::size_t> left_over() const;

 private:
  struct Partial {
    Cover cover;
    std::size_t at = 0;
    int estimate = 0;
    bool operator<(const Partial& other) const {
      return estimate != other.estimate ? estimate > other.estimate : at < other.at;
    }
  };

  [[nodiscard]] int cost_to_skip(std::size_t word) const;
  void push(Partial partial);

  const Sentence& sentence_;
  const Chart& chart_;
  std::vector<int> rest_;  // The least that the words from here on can cost.
  std::priority_queue<Partial> queue_;
  std::size_t steps_ = 0;
};

}  // namespace dst::read
