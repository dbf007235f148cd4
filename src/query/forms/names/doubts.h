// What stands between a request's names and a Query. Reading goes on past each, so that a fault of
// shape anywhere comes first, then a refusal, a contested term, an unknown name and a tie.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/outcome.h"
#include "lens/lens.h"
#include "query/forms/names/document.h"

namespace dst::query {

// One meaning of a name, with the JSON text that says it.
struct Meaning {
  std::string label;
  std::string json;
  bool operator==(const Meaning&) const = default;
};

class Doubts {
 public:
  explicit Doubts(const lens::Lens& lens) : lens_(lens) {}

  void refuse(NonAnswer refusal);

  // `kind` is "metric" or the like. `known` gives the names that would do.
  void unknown(const Json& at, const std::string& name, const std::string& kind,
               const std::function<Words()>& known);

  // `why` is whole sentences.
  void decline(const Json& at, const std::string& why);

  // Each meaning takes the place of `at` in one option.
  void ask(const Json& at, NonAnswer question, std::vector<Meaning> meanings);

  // `at` names the same thing as `original`, and changes with it in an option.
  void echo(const Json& at, const Json& original);

  [[nodiscard]] bool any() const;

  // How far the request is from the lens: 0 if it has every name. A likely slip adds the least.
  [[nodiscard]] std::size_t remoteness() const { return remoteness_; }

  [[nodiscard]] std::optional<NonAnswer> verdict(const Json& request) const;

 private:
  struct Question {
    NonAnswer answer;
    std::vector<Meaning> meanings;
    std::vector<const Json*> places;
  };

  static NonAnswer with_options(const Question& question, const Json& request);

  const lens::Lens& lens_;
  std::optional<NonAnswer> refusal_;
  std::optional<NonAnswer> unknown_;
  std::optional<NonAnswer> decline_;
  std::vector<Question> questions_;
  std::size_t remoteness_ = 0;
};

}  // namespace dst::query
