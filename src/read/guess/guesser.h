// What the words that a lens lacks may mean. Only a question that cannot be read as it stands comes
// here, and each guess is one more span, which the same rules and guards judge.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "language/en/guess/alignment.h"
#include "language/en/guess/idioms.h"
#include "read/lookup/lattice.h"

namespace dst::read {

// Other words, to be read in the place of some.
struct Rewording {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string words;
};

inline bool is_verb(const Sense& sense) {
  return sense.kind == Sense::Kind::event || category_of(sense.kind) == Category::verb;
}

class Guesser {
 public:
  // `unknown` marks the words that nothing in `lattice` or the rules explains.
  Guesser(const lens::Lens& lens, const Vocabulary& vocabulary, const Sentence& sentence,
          const Lattice& lattice, std::vector<bool> unknown);

  // Words that stand for a name which a guard rules on. They are never taken for anything else.
  [[nodiscard]] const std::vector<Rewording>& guarded() const { return guarded_; }

  // The lattice, with the guesses at names, verbs and stored values.
  [[nodiscard]] Lattice with_guesses(Dictionary& dictionary);

 private:
  struct Match {
    Sense sense;
    Fit fit;
  };
  using Matches = std::vector<Match>;

  // names.cpp
  void guess_names();
  [[nodiscard]] Matches names_like(std::size_t begin, std::size_t end) const;
  [[nodiscard]] Matches names_fitting(const std::vector<const Typed*>& run) const;
  void add_synonyms(const std::string& phrase, Matches& matches) const;
  void keep_people(Matches& matches) const;

  void keep(std::size_t begin, std::size_t end, Matches matches, bool is_idiom = false);
  [[nodiscard]] bool is_overruled(std::size_t begin, std::size_t end, Matches& matches) const;
  void add_span(std::size_t begin, std::size_t end, const Match& match);
  [[nodiscard]] bool has_unknown(std::size_t begin, std::size_t end) const;
  [[nodiscard]] bool lies_in(std::size_t word, std::initializer_list<Category> categories) const;

  // figures.cpp
  void guess_idioms();
  [[nodiscard]] Matches names_for(const Idiom& idiom) const;

  void guess_ranking(std::size_t word);
  void weigh_money(std::size_t begin, std::size_t end, Matches& matches) const;

  // verbs.cpp
  void guess_verbs();
  [[nodiscard]] std::optional<Typed> phrasal_verb(std::size_t begin, std::size_t end) const;
  [[nodiscard]] Matches deeds_like(const Typed& verb, bool is_bare) const;
  void add_deeds_of(const PartedName& name, const Fit& fit, Matches& matches) const;
  void guess_links();
  [[nodiscard]] std::vector<Sense> links_suggested(std::size_t word) const;
  void guess_events(std::size_t begin, std::size_t end);

  // blind.cpp
  void guess_blindly();
  void guess_state(std::size_t word);
  void guess_merit(std::size_t word);
  void guess_gauge(std::size_t how);

  // values.cpp
  void guess_values(Dictionary& dictionary);
  void guess_yeses(const std::vector<StoredValue>& yeses);

  const lens::Lens& lens_;
  const Vocabulary& vocabulary_;
  const NameParts& index_;
  const Sentence& sentence_;
  const Lattice& lattice_;
  std::vector<bool> unknown_;
  std::vector<Idiom> idioms_;
  std::deque<Typed> typed_;  // One for each word.
  Lattice guesses_;
  std::vector<Rewording> guarded_;
};

// The sentence's text with those words in their places.
std::string reworded(const Sentence& sentence, std::vector<Rewording> rewordings);

}  // namespace dst::read
