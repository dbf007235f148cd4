// Which words of a declined question could name what a lens lacks. Each takes a folded word.
#pragma once

#include <string_view>

namespace dst::en {

// It could be in a question on any subject: "average", "report".
bool names_no_subject(std::string_view singular);

// By its ending or by the word before it, which is empty at the start.
bool looks_like_verb(std::string_view word, std::string_view before);

}  // namespace dst::en
