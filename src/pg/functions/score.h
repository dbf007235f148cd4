// A lens's tests: its cases and its certified answers.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <vector>

#include "lens/files/examples.h"
#include "lens/lens.h"
#include "score/verdict.h"

namespace dst::pg {

struct Test {
  enum class Kind {
    listed,      // An entry of evals/cases.yaml.
    certified,   // A certified question is served, with its recorded result if it has one.
    generation,  // Asked as if it were not certified, it gives the certified SQL's rows.
  };

  Kind kind = Kind::listed;
  lens::Case entry;
};

// None for an answer that is retired, or that no question can reach.
std::vector<Test> tests_of(const lens::CertifiedAnswer& answer, const lens::Lens& lens,
                           bool with_generation);

// Asks as the current user, whether or not they may use the lens, and leaves no trace.
score::Score run_test(const std::string& lens, const Test& test);

std::vector<lens::Case> stored_cases(const std::string& lens);
void store_cases(const std::string& lens, const std::vector<lens::Case>& cases);

// Tells the client how far a run of tests has got, every few seconds.
class Progress {
 public:
  Progress(std::string lens, std::size_t total) : lens_(std::move(lens)), total_(total) {}

  void step();

 private:
  std::string lens_;
  std::size_t total_;
  std::size_t done_ = 0;
  std::chrono::steady_clock::time_point told_at_ = std::chrono::steady_clock::now();
};

}  // namespace dst::pg
