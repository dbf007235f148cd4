// Binds a question's covers, cheapest first, and keeps the best readings.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/outcome.h"
#include "plan/plan.h"
#include "read/chart.h"
#include "read/covers.h"

namespace dst::read {

struct Readings {
  struct One {
    plan::Plan plan;
    Findings findings;
  };

  std::vector<One> plans;         // All that tie for best.
  std::optional<NonAnswer> stop;  // Where the best reading is one that the lens cannot serve.
  int cost = std::numeric_limits<int>::max();
  bool follows_on = false;  // The wording asks to carry on from an earlier question.
  std::string misread;      // Why the likeliest cover that said why made no sense.
};

Readings best_readings(const lens::Lens& lens, const calendar::Calendar& calendar,
                       const Vocabulary& vocabulary, const Sentence& sentence,
                       const Lattice& lattice, Covers& covers, const plan::Plan* base);

}  // namespace dst::read
