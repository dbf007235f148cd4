// A language model and an embedding model, as the core sees them. Neither is trusted.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace dst::model {

// Why a provider gave nothing usable, as a clause: "the provider answered HTTP 500". It holds no
// key, no URL and no text that the provider chose.
struct Failure {
  std::string cause;
};

template <class Value>
using Result = std::variant<Value, Failure>;

struct Turn {
  bool from_model = false;
  std::string text;
};

struct Prompt {
  std::string system;
  std::vector<Turn> turns;
  std::string schema;  // A JSON schema for the reply; empty asks for plain text.
  std::optional<double> temperature;
};

class Model {
 public:
  virtual ~Model() = default;

  // The whole reply. One that was cut off or refused is a Failure.
  virtual Result<std::string> complete(const Prompt& prompt) = 0;
};

using Vector = std::vector<float>;

class Embedder {
 public:
  virtual ~Embedder() = default;

  // One vector a text, in order, all of one size and of length 1.
  virtual Result<std::vector<Vector>> embed(const std::vector<std::string>& texts) = 0;
};

struct Usage {
  long calls = 0;  // Requests sent, retries and embeddings included.
  long input_tokens = 0;
  long output_tokens = 0;
};

inline Usage operator-(const Usage& later, const Usage& earlier) {
  return {later.calls - earlier.calls, later.input_tokens - earlier.input_tokens,
          later.output_tokens - earlier.output_tokens};
}

}  // namespace dst::model
