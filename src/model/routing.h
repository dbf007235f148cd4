// What providers do for the router: a choice among lenses, and a cosine.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "model/model.h"

namespace dst::model {

// A lens that the caller may use, and the texts that say what it is for, the most telling first.
struct Candidate {
  std::string lens;
  std::vector<std::string> anchors;
};

// The model is shown only this many candidates, so pass the best first.
inline constexpr std::size_t max_candidates_shown = 20;

// The index of the candidate that the model picks, or none. Any other reply is a Failure.
Result<std::optional<std::size_t>> choose_lens(Model& model, const std::string& question,
                                               const std::vector<Candidate>& candidates);

// Anchor vectors of the configured embedding model, by their text.
class VectorStore {
 public:
  virtual ~VectorStore() = default;

  // One a text; empty where none is stored.
  virtual std::vector<Vector> find(const std::vector<std::string>& texts) = 0;
  virtual void save(const std::vector<std::string>& texts, const std::vector<Vector>& vectors) = 0;
};

// For each candidate, the cosine of the question and its nearest anchor, from 0 to 1. Embeds the
// question, and only those anchors that the store lacks.
Result<std::vector<double>> cosine_scores(Embedder& embedder, VectorStore& store,
                                          const std::string& question,
                                          const std::vector<Candidate>& candidates);

}  // namespace dst::model
