// What providers do for the router: a choice among lenses, and a cosine.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/model.h"
#include "route/advisers.h"

namespace dst::model {

// Anchor vectors of the configured embedding model, by their text.
class VectorStore {
 public:
  virtual ~VectorStore() = default;

  // One a text; empty where none is stored.
  virtual std::vector<Vector> find(const std::vector<std::string>& texts) = 0;
  virtual void save(const std::vector<std::string>& texts, const std::vector<Vector>& vectors) = 0;
};

// A reply that names no candidate, and does not say that none fits, is an Outage.
class LensChooser final : public route::Chooser {
 public:
  explicit LensChooser(Model& model) : model_(model) {}

  std::variant<std::optional<std::size_t>, route::Outage> choose(
      const std::string& question, const std::vector<route::Candidate>& candidates) override;

 private:
  Model& model_;
};

// Embeds the question, and only those anchors that the store lacks.
class CosineScorer final : public route::Scorer {
 public:
  CosineScorer(Embedder& embedder, VectorStore& store) : embedder_(embedder), store_(store) {}

  std::variant<std::vector<double>, route::Outage> score(
      const std::string& question, const std::vector<route::Candidate>& candidates) override;

 private:
  Embedder& embedder_;
  VectorStore& store_;
};

}  // namespace dst::model
