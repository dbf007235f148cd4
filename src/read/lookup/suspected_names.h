// Where a question may hold a name that the dictionary lacks, and in which column to look for it.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "language/en/sentence.h"
#include "lens/lens.h"
#include "read/lookup/dictionary.h"
#include "read/lookup/lattice.h"

namespace dst::read {

struct Suspect {
  Search search;
  std::vector<std::pair<std::size_t, std::size_t>> places;  // The words of each of its names.
};

// `lattice` has the dictionary's values. A question with only the lens's names and plain filters
// gives none.
std::vector<Suspect> suspected_names(const Sentence& sentence, const lens::Lens& lens,
                                     const Lattice& lattice, Reach reach);

}  // namespace dst::read
