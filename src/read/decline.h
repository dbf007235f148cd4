// What to say of a question that has no reading, and what was recognised in it all the same.
#pragma once

#include <string>

#include "read/parse/chart.h"
#include "read/resolver.h"

namespace dst::read {

// Fills in the resolution's result, mentions and unknown words.
void decline(const lens::Lens& lens, const Vocabulary& vocabulary, const Sentence& sentence,
             const Lattice& lattice, const Chart& chart, Resolution& resolution);

}  // namespace dst::read
