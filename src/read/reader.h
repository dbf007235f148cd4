// One text, read in one lens.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "read/guess/guesser.h"
#include "read/interpreter.h"
#include "read/resolver.h"

namespace dst::read {

struct Attempt {
  Resolution resolution;
  Shared ask;  // What a follow-up would change.
  Findings of_terms;
  bool guarded = false;
  bool has_obstacle = false;  // A constructor said why it has no reading.
  bool is_strained = true;
  bool invites_guess = false;  // Other senses of its words may read better.
  std::optional<Cost> cost;    // Of its best reading.
  const Sentence* sentence = nullptr;
  const Lattice* lattice = nullptr;
  std::vector<bool> unknown;  // For each word, where it invites a guess.
};

class Reader {
 public:
  Reader(const lens::Lens& lens, const Vocabulary& vocabulary, const Question& question,
         Dictionary& dictionary, const calendar::Calendar& calendar)
      : lens_(lens),
        calendar_(calendar),
        vocabulary_(vocabulary),
        question_(question),
        dictionary_(dictionary) {}

  // In the lens's own words. With `earlier`, as a change to that.
  Attempt read(const std::string& text, const Shared& earlier = {});

  // With guesses at the words that `plain` could not read; `plain` again if they do not help.
  Attempt guess(Attempt plain, const Shared& earlier = {});

  // The nearest question that has a reading, where `failed` has none. In nearby.cpp.
  void offer_nearby(const Attempt& failed, Resolution& resolution);

  // Whether any text that it has read counts back from the present hour.
  [[nodiscard]] bool heeds_clock() const;

 private:
  [[nodiscard]] Context context_of(const Lattice& lattice, const Shared& earlier) const;
  [[nodiscard]] std::optional<AboutLens> about(const Chart& chart, const Lattice& lattice) const;
  Attempt read_lattice(const Sentence& sentence, Lattice& lattice, const Shared& earlier);
  void interpret(const Chart& chart, const Shared& earlier, Attempt& attempt) const;

  // In guessing.cpp.
  Attempt guess_at_spans(Attempt plain, const Shared& earlier);
  Attempt read_reworded(const Attempt& plain, const std::vector<Rewording>& rewordings,
                        const Shared& earlier);
  [[nodiscard]] bool is_unfit(const Sentence& sentence, const Candidate& reading) const;

  const lens::Lens& lens_;
  const calendar::Calendar& calendar_;
  const Vocabulary& vocabulary_;
  const Question& question_;
  Dictionary& dictionary_;
  // Meanings and attempts point into these.
  std::deque<Sentence> sentences_;
  std::deque<Lattice> lattices_;
};

}  // namespace dst::read
