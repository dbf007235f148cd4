// Picks the lens for a question, among those that the caller may use.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/outcome.h"
#include "certified/match.h"
#include "lens/lens.h"
#include "query/forms/request.h"
#include "read/resolver.h"

namespace dst::route {

inline constexpr double outright_score = 0.95;  // Routes with no more ado.
inline constexpr double least_score = 0.78;   // With no model to decide: the best lens needs this,
inline constexpr double least_margin = 0.07;  // and this much over the runner-up.

struct Question {
  std::string text;
  std::string follows;
  std::chrono::sys_seconds now;  // Each lens has its own "today".
};

struct Miss {
  std::string lens;
  double score = 0;
};

struct Decision {
  // Exactly one of these two is set. The non-answer is a `no_lens` decline or an `ambiguous_lens`
  // clarification, whose options carry the lens and the question.
  std::shared_ptr<const lens::Lens> lens;
  std::optional<NonAnswer> stop;

  // "certified", "resolver", "refusal", "only_lens", "word_overlap", "embedding" or "model"; for
  // a JSON request, also "names".
  std::string method;
  double score = 0;
  std::string reason;  // A sentence.
  std::optional<Miss> nearest_miss;

  // With a lens, exactly one of these three is set, so that nothing is looked up or resolved twice.
  certified::Found certified;
  std::optional<read::Resolution> resolution;
  std::optional<query::Interpretation> interpretation;

  // Other lenses that give the same SQL. Their gates apply too.
  std::vector<std::shared_ptr<const lens::Lens>> agreeing;

  // The metric that was asked for by name, though the lens leaves it out.
  [[nodiscard]] std::optional<lens::Reference> excluded_metric() const;
};

NonAnswer ask_which_lens(const std::vector<std::shared_ptr<const lens::Lens>>& lenses,
                         const std::string& question);
NonAnswer without_any_lens();

struct Services;  // route/services.h

// Throws an Error if the question is past read::max_question_bytes.
Decision route(const Question& question, const Services& services);

}  // namespace dst::route
