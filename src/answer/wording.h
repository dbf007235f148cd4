// An answer's sentences, written by code.
#pragma once

#include <string>
#include <vector>

#include "answer/served.h"
#include "calendar/calendar.h"
#include "lens/lens.h"

namespace dst::answer {

// Gives it its headline, which is its Query in plain words with the time fields used, and gives its
// columns their headings. With no Query, the headline is the question.
void put_in_words(Served& served, const lens::Lens& lens, bool currency_sign);

// The headline and what the result comes to.
std::string sentence(const lens::Lens& lens, const Served& served);

// What must be said whoever words the answer: the row cap, a tie at the cut, what an average is
// over, an unfinished period, the population, and the notes of every stage.
std::vector<std::string> caveats(const lens::Lens& lens, const Served& served,
                                 calendar::Date today);

// With single spaces and a closing full stop.
std::string as_sentence(std::string_view prose);

}  // namespace dst::answer
