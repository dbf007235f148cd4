// The guards on a question's own words, which run before any SQL is made: excluded metrics,
// not_computable, not_for, hidden columns and contested terms.
#pragma once

#include <optional>
#include <string>

#include "base/outcome.h"
#include "lens/lens.h"
#include "read/lookup/lattice.h"

namespace dst::read {

struct TermRuling {
  std::optional<NonAnswer> stop;
  std::optional<lens::Reference> excluded_metric;
  Findings findings;
};

// The refusals, in the order of the lens format.
TermRuling refuse_by_name(const lens::Lens& lens, const Sentence& sentence, const Lattice& lattice);

// Clarifies each contested term, or puts its settled meaning in its place in the lattice.
std::optional<NonAnswer> settle_terms(const lens::Lens& lens, const Vocabulary& vocabulary,
                                      const Sentence& sentence, bool with_model, Lattice& lattice,
                                      Findings& findings);

NonAnswer refuse_hidden(const lens::Lens& lens, const std::string& words);

// Whether a guarded name is used as such, and is no mere part of a longer name or a stored value.
bool stands_alone(const Span& span, const Lattice& lattice);

}  // namespace dst::read
