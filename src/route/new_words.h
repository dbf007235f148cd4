// Words that a lens may learn: what one is to mean, and whether it may.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/outcome.h"
#include "lens/lens.h"

namespace dst::route {

// The arguments of dst_accept.
struct Proposal {
  std::string words;
  std::string means;  // "entity", "entity.member", a metric, a term, or a link's "entity.entity".
  std::string kind;   // Empty: whichever fits.
  std::optional<std::string> value;
};

// Throws an Error unless it names just one thing of the lens.
Guess meaning_of(const lens::Lens& lens, const Proposal& proposal);

// Why the lens may not have the words as a name: they are no name, or would stand in for a guarded
// one. Another lens that shares the edited file is asked only this.
std::optional<Error> objection_to_words(const lens::Lens& lens, const std::string& words);

// The same, or that the words are taken, or that their meaning is not there to be asked about.
std::optional<Error> objection(const lens::Lens& lens, const Guess& guess);

// What an asker picked, as a trace keeps it, and back. What cannot be read is left out.
std::string picks_json(const std::vector<Guess>& guesses);
std::vector<Guess> read_picks(std::string_view json);

struct Suggestion {
  std::string change;     // For a person.
  std::string arguments;  // Of dst_accept, as SQL.
};

// None where the lens would not accept it, or its words are no name.
std::optional<Suggestion> suggestion_of(const lens::Lens& lens, Guess guess);

}  // namespace dst::route
