// What a question lacks, in words that can name a gap in dst.surface.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "calendar/calendar.h"
#include "route/router.h"
#include "route/services.h"

namespace dst::route {

struct GapWord {
  std::string word;  // Singular.
  std::string stem;
  bool operator==(const GapWord&) const = default;
};

// The words that could name one missing thing, the likeliest first: "gross margins" gives "margin"
// and "gross". dst.surface picks the one that most other questions want.
using Gap = std::vector<GapWord>;

// One for each run of unknown words. Grammar, periods, numbers and the words of arithmetic never
// name a gap, and verbs only if nothing else is missing.
std::vector<Gap> find_gaps(std::string_view question, const std::vector<std::string>& unknown_words,
                           calendar::Date today);

struct Shortfall {
  std::vector<Gap> gaps;  // None if the lens has every word by now.
  std::string nearest_lens;
};

// Reads the question again, in `lens` or, if that is empty, through the router with no provider.
// A gap is a word that was declined or asked about, and never one that the nearest lens has.
Shortfall find_shortfall(const Question& question, const std::string& lens, Directory& directory,
                         certified::Store& certified);

}  // namespace dst::route
