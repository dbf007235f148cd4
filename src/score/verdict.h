// Three-way scoring. An answer is correct or wrong; a non-answer where an answer was due is
// neither.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "answer/response.h"
#include "base/outcome.h"
#include "base/rows.h"
#include "lens/files/examples.h"

namespace dst::score {

enum class Verdict { correct, wrong, declined };

struct Score {
  Verdict verdict = Verdict::correct;
  std::string detail;  // It holds no figure, so it can go in an error message.
};

// `reference` is what the case's `reference_sql` gave, if it has any.
Score score_case(const lens::Case& test, const answer::Response& response,
                 const std::optional<Outcome<Rows>>& reference);

// `response` is to the certified answer's own question.
Score score_certified(const answer::Response& response);

struct Tally {
  std::size_t correct = 0;
  std::size_t wrong = 0;
  std::size_t declined = 0;

  void add(Verdict verdict);
  [[nodiscard]] std::size_t total() const { return correct + wrong + declined; }

  // Both are shares of all the tests, so neither refusing nor guessing looks good.
  [[nodiscard]] std::optional<double> accuracy() const;
  [[nodiscard]] std::optional<double> wrong_rate() const;

  // "12 tests: 9 correct (75%), 1 wrong (8.3%), 2 declined"
  [[nodiscard]] std::string summary() const;
};

std::string_view name(Verdict verdict);

}  // namespace dst::score
