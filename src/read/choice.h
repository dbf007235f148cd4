// From the readings of a question to one of them, or to a question back.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "read/interpreter.h"
#include "read/resolver.h"

namespace dst::read {

inline constexpr std::size_t most_options = 4;

// The guessed spans that a reading rests on.
std::vector<const Span*> guesses_in(const Candidate& reading);

// Whether it guesses, or leaves words out, and is too far-fetched besides to be worth offering.
bool is_hopeless(const Candidate& reading);

// Whether the reading takes a word that nothing explains for a value.
bool takes_unknown_word(const std::string& reading, const Lattice& lattice);

// Says that the answer rests on a guess.
void own_up(const std::string& typed, const std::string& meant, Findings& findings);

// The reading as an option of a clarification.
Option option_for(const lens::Lens& lens, const Vocabulary& vocabulary, const Candidate& reading);

// A message that names the obstacle, and then the options; of a decline, only the first.
std::string with_offer(const std::string& obstacle, const NonAnswer& answer);

// Sets the result, and gives the reading if it is to be run. There must be at least one.
const Reading* choose(const lens::Lens& lens, const Vocabulary& vocabulary,
                      const Candidates& readings, const Lattice& lattice, Resolution& resolution);

}  // namespace dst::read
