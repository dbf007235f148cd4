// A text that is, word for word, the formal reading of a Query means that Query.
#pragma once

#include <optional>

#include "read/meaning/build.h"
#include "read/resolver.h"

namespace dst::read {

// None where the text is no such reading, or where `everyday`, which the rules of questions made of
// it, is to stand. That is preferred, since it has its defaults and a follow-up can change it.
std::optional<Query> read_verbatim(const Sentence& sentence, const Chart& chart, Context context,
                                   const Resolution& everyday);

}  // namespace dst::read
