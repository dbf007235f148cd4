// Phrases that people put around a question, and that ask for nothing.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "language/en/sentence.h"

namespace dst::en {

// Each as its first word and the one past its last. They may overlap.
std::vector<std::pair<std::size_t, std::size_t>> stock_phrases(const Sentence& sentence);

}  // namespace dst::en
