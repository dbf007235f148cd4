// What a result comes to, as the clause that follows the headline in an answer's sentence.
#pragma once

#include <string>

#include "answer/served.h"
#include "lens/lens.h"

namespace dst::answer {

// "$1,234.50", "Norway leads with 40, ahead of Chile (31)", "12 months; the latest is ...".
std::string summarize(const lens::Lens& lens, const Served& served);

}  // namespace dst::answer
