// What a question says of a contested term. A label or an audience counts only where it is said of
// the term, and never as a second measure, a filter or a stored value.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lens/lens.h"
#include "read/lookup/lattice.h"

namespace dst::read {

// Words that name one of a term's meanings.
struct Choice {
  Span words;  // With their lead-in and tail.
  const lens::Mapping* mapping = nullptr;
  std::string audience;  // Empty for a label.
  bool denied = false;   // "..., but not X"
};

struct SaidOfTerm {
  std::vector<Span> uses;    // The term on its own.
  std::vector<Choice> pins;  // Labels that have the term in them, and stand in its place.
  std::vector<Choice> choices;
};

SaidOfTerm said_of_term(const lens::Lens& lens, std::size_t term, const en::Sentence& sentence,
                        const Lattice& lattice);

// The mapping that one of the term's audiences picks; null unless there is just one.
const lens::Mapping* meaning_for(const lens::Term& term, const std::string& audience);

}  // namespace dst::read
