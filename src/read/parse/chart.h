// Every way in which the rules derive each run of words. It knows the notation of the rules and
// none of their meaning.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <span>
#include <string_view>
#include <vector>

#include "read/lookup/lattice.h"
#include "read/parse/grammar.h"

namespace dst::read {

// Of two readings, the cheaper wins.
struct Cost {
  int strain = 0;  // How far it is from what its words usually mean.
  int reach = 0;   // The words that lie between its phrases and what they speak of.

  int parts = 0;   // Its words and names: one long name beats two short ones.
  int spared = 0;  // How many runs of words it leaves out, each at this strain.
  static constexpr int of_sparing = 16;
  bool is_sampled = false;  // It rests on one of many namesakes, of which others were left out.

  [[nodiscard]] int total() const { return 30 * parts + 3 * strain + reach; }
  bool operator==(const Cost&) const = default;
  Cost operator+(Cost other) const {
    return {strain + other.strain, reach + other.reach, parts + other.parts, spared + other.spared,
            is_sampled || other.is_sampled};
  }
};

struct Derivation {
  const Pattern* pattern = nullptr;  // Null for a span of the look-up.
  const Span* span = nullptr;
  std::size_t parts = 0;  // See Chart::parts_of.
  Cost cost;              // Its own, without that of its parts.
  const Derivation* next = nullptr;
};

// One run of words as one kind of phrase, in all the ways that it can be.
struct Node {
  Symbol symbol = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t id = 0;
  const Derivation* derivations = nullptr;
  Node* next = nullptr;  // Of the same symbol, at the same start.
};

class Chart {
 public:
  Chart(const Grammar& grammar, const Sentence& sentence, const Lattice& lattice);

  // The phrases of that kind that take in every word, with the cost of the fillers around them.
  [[nodiscard]] std::vector<std::pair<const Node*, Cost>> whole(Symbol symbol) const;

  // One for each item of the pattern; null for a word or a mark.
  [[nodiscard]] std::span<const Node* const> parts_of(const Derivation& derivation) const {
    return {parts_.data() + derivation.parts, derivation.pattern->items.size()};
  }

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

  // The first word that lies past the longest opening phrase of that kind; 0 if there is none.
  [[nodiscard]] std::size_t read_up_to(Symbol symbol) const;

  // For each word, whether some phrase has it as a word of its rule.
  [[nodiscard]] std::vector<bool> words_of_rules() const;

  // Whether the parser stopped at its bound, so that some phrases are missing.
  [[nodiscard]] bool overflowed() const { return steps_ > most_steps; }

 private:
  static constexpr std::size_t most_steps = 2'000'000;

  // A word or a bracket.
  struct Cell {
    std::string_view text;  // Empty for quoted text.
    std::size_t word = 0;
    std::size_t skips_to = 0;  // Where a filler or an aside that starts here ends; else 0.
    bool after_comma = false;
    bool is_name = false;  // A name of the lens, or a stored value, starts here.
                           // Where each run ends that may be left out from here, and at what cost.
    std::vector<std::pair<std::size_t, Cost>> leaps;
  };

  void lay_out(const Lattice& lattice);
  [[nodiscard]] std::pair<std::size_t, std::size_t> cells_of(const Span& span) const;
  void fill(const std::vector<const Span*>& spans);
  void open(const Opening& opening, const Node* first, std::size_t end, Cost cost);
  void extend(std::size_t item, std::size_t at, Cost cost, bool may_pause);
  void match(std::size_t item, std::size_t at, Cost cost, bool may_pause);

  // That place, and each that skipping leads to.
  [[nodiscard]] std::vector<std::pair<std::size_t, Cost>> places_past(std::size_t at) const;
  [[nodiscard]] bool has_mark(const Item& mark, std::size_t at) const;
  void add(Symbol symbol, std::size_t end, Derivation derivation);
  [[nodiscard]] Node* first_at(std::size_t cell, Symbol symbol) const {
    return firsts_[cell * grammar_.symbol_count() + symbol];
  }

  const Grammar& grammar_;
  const Sentence& sentence_;
  std::vector<Cell> cells_;
  std::vector<std::size_t> cell_of_word_;
  std::deque<Node> nodes_;
  std::deque<Derivation> derivations_;
  std::vector<const Node*> parts_;
  std::vector<Node*> firsts_;
  std::size_t steps_ = 0;

  // The match in progress.
  std::size_t begin_ = 0;
  const Pattern* pattern_ = nullptr;
  std::vector<const Node*> matched_;
};

}  // namespace dst::read
