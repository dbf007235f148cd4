// What a question asks to be shown.
#pragma once

#include <optional>
#include <vector>

#include "read/draft.h"

namespace dst::read {

using Nouns = std::vector<const Placed*>;

Nouns asked_nouns(const Draft& draft);

// "Who" is whichever people or firms the lens has.
std::optional<Field> person_asked(Draft& draft, const Nouns& asked);

// The columns of a question with no measure.
void add_list(Draft& draft);

}  // namespace dst::read
