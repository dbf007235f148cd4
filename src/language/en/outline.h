// What can be told of a question that has no parse: where its known and unknown words stand, and
// what the grammar around each makes of it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "language/en/cues.h"
#include "language/en/sentence.h"

namespace dst::en {

class Outline {
 public:
  struct Known {
    enum class Kind { entity, member, metric, term, value, period, number, negation };

    Kind kind = Kind::entity;
    std::string words;      // As typed.
    std::size_t begin = 0;  // Word indexes, half-open. Past the end if the words are not found.
    std::size_t end = 0;
  };

  // A run of unknown words.
  struct Unknown {
    std::string words;
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t content_words = 0;
    // It stands where it must choose rows: "lapsed clients", "revenue from the coast". Any other
    // may only say what is measured: "how much did we rake in".
    bool qualifies = false;
    bool superlative = false;
  };

  // "over 5", "at most 5", "5 or more"
  struct Bound {
    bool above = false;
    bool inclusive = false;
    bool denied = false;  // "no more than 5"
  };

  // It finds the places of `names`, and keeps their order.
  Outline(const std::string& question, std::vector<Known> names,
          const std::vector<std::string>& unknown_words);

  // The first such word that is no part of a known name.
  [[nodiscard]] std::optional<std::size_t> find(Cue cue) const;
  [[nodiscard]] std::optional<std::size_t> find(calendar::Grain grain) const;
  [[nodiscard]] bool says(auto... hints) const { return (find(hints).has_value() || ...); }

  // Whether the cue stands before that word, past any articles.
  [[nodiscard]] bool is_led_by(std::size_t at, Cue cue) const { return is_cue(lead(at), cue); }
  // "how many clients", "the number of clients"
  [[nodiscard]] bool is_counted(const Known& name) const;
  // Whether a negation governs it; none where an unknown word might: "barring Spain".
  [[nodiscard]] std::optional<bool> is_negated(const Known& name) const;
  [[nodiscard]] bool denies_a_bound(const Known& negation) const;
  [[nodiscard]] std::optional<Bound> bound_at(const Known& number) const;
  [[nodiscard]] bool is_percent(const Known& number) const;
  // Ten minutes are not ten rows.
  [[nodiscard]] bool may_count_rows(const Known& number) const;

  // The known name that holds a word, or null.
  [[nodiscard]] const Known* known_at(std::size_t at) const;

  Sentence sentence;
  std::vector<Known> known;
  std::vector<Unknown> unknown;

 private:
  void place(Known& name) const;
  void find_unknown(const std::vector<std::string>& unknown_words);
  [[nodiscard]] bool qualifies(const Unknown& run) const;
  [[nodiscard]] bool is_at(std::size_t at, Known::Kind kind) const;

  // Empty past either end, so subtracting past 0 is safe.
  [[nodiscard]] const std::string& word(std::size_t at) const;
  [[nodiscard]] const std::string& lead(std::size_t at) const;
};

}  // namespace dst::en
