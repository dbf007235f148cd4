// What to say of a question that has no reading, and what was recognised in it all the same.
#pragma once

#include <string>

#include "read/parse/chart.h"
#include "read/resolver.h"

namespace dst::read {

// Fills in the resolution's result, mentions and unknown words.
void decline(const lens::Lens& lens, const Vocabulary& vocabulary, const Sentence& sentence,
             const Lattice& lattice, const Chart& chart, Resolution& resolution);

// A decline's message, without the advice that it gives for want of better.
std::string obstacle_in(const std::string& message);

// For each word, whether neither the lens nor the rules have it.
std::vector<bool> unknown_places(const Sentence& sentence, const Lattice& lattice,
                                 const Chart& chart);

}  // namespace dst::read
