// What a word's neighbours say against its sense in the lens, or for skipping it.
#pragma once

#include "read/lookup/lattice.h"

namespace dst::read {

void weigh_in_context(const Sentence& sentence, const Vocabulary& vocabulary, Lattice& lattice);

}  // namespace dst::read
