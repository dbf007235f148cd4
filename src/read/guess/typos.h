// Words that are no English, and one slip from a word of the lens or of the rules.
#pragma once

#include <vector>

#include "read/guess/guesser.h"

namespace dst::read {

std::vector<Rewording> typos_in(const NameParts& index, const Sentence& sentence,
                                const std::vector<bool>& unknown);

}  // namespace dst::read
