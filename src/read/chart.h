// Step two: a generic chart parser. It knows the notation of the rules and none of their meaning.
#pragma once

#include <cstddef>
#include <deque>
#include <string_view>
#include <vector>

#include "read/grammar.h"
#include "read/lookup/lattice.h"

namespace dst::read {

struct Node {
  Category category = Category::unknown;
  Meaning meaning = Meaning::none;
  std::size_t begin = 0;
  std::size_t end = 0;
  int cost = 0;
  std::string_view detail;
  const Span* span = nullptr;  // Set where the node is no more than a span.
  std::vector<const Node*> parts;

  // The first direct part of a category, or null.
  [[nodiscard]] const Node* part(Category wanted) const;

  [[nodiscard]] std::vector<const Node*> all_parts(Category wanted) const;

  // A list's members, in order.
  [[nodiscard]] std::vector<const Node*> items() const;
};

class Chart {
 public:
  Chart(const Sentence& sentence, const Lattice& lattice);

  [[nodiscard]] const std::vector<const Node*>& starting_at(std::size_t word) const {
    return starts_[word];
  }

  // Whether the parser stopped at its bound, so that some phrases are missing.
  [[nodiscard]] bool overflowed() const { return steps_ > most_steps; }

 private:
  static constexpr std::size_t most_steps = 400'000;

  void fill(std::size_t begin, const Lattice& lattice);
  void extend(const Wording& wording, std::size_t item, Node& partial);
  void match_item(const Wording& wording, std::size_t item, Node& partial);
  void finish(const Wording& wording, const Node& partial);
  void add(Node node);
  [[nodiscard]] bool has_mark(char mark, std::size_t word) const;
  [[nodiscard]] bool straddles_brackets(const Node& node) const;

  const Sentence& sentence_;
  std::deque<Node> nodes_;
  std::vector<std::vector<const Node*>> starts_;
  std::vector<Node> agenda_;  // Phrases at the current word, not yet in the chart.
  std::size_t steps_ = 0;
};

}  // namespace dst::read
