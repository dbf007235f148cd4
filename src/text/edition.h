// The libraries that decide how a word is folded and stemmed, and what a country is called.
#pragma once

#include <string>

namespace dst::text {

// Differs between two processes whose libraries may disagree on any of that.
std::string library_editions();

}  // namespace dst::text
