// An answer's sentences, written by code.
#pragma once

#include <string>
#include <vector>

#include "answer/served.h"
#include "calendar/calendar.h"
#include "lens/lens.h"

namespace dst::answer {

// The reading, and the time field where the reading leaves it unsaid.
std::string headline(const lens::Lens& lens, const Served& served);

// The headline and what the result comes to.
std::string sentence(const lens::Lens& lens, const Served& served);

// What must be said whoever words the answer: the row cap, a tie at the cut, what an average is
// over, an unfinished period, the population, and the notes of every stage.
std::vector<std::string> caveats(const lens::Lens& lens, const Served& served,
                                 calendar::Date today);

// With single spaces and a closing full stop.
std::string as_sentence(std::string_view prose);

}  // namespace dst::answer
