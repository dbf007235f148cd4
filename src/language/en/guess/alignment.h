// How well the words of a run stand for those of a name.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "language/en/guess/name_parts.h"

namespace dst::en {

// A word of a question, and its likeness to each form of a lens.
struct Typed {
  Typed(std::string word, const NameParts& index);

  Form form;
  std::vector<Likeness> likeness;
  std::vector<std::size_t> names;  // Those that have a word like it.
};

struct Fit {
  int cost = 0;
  bool is_sure = true;          // Enough to answer on, with the assumption stated.
  bool is_literal = true;       // Each word of the run is a word of the name.
  bool is_of_own_rows = false;  // It is sure only of the rows that are counted or listed.
};

// None unless the name accounts for every word of the run. It must be the same for a name's twins.
std::optional<Fit> fit(const lens::Lens& lens, const NameParts& index,
                       std::span<const Typed* const> run, const PartedName& name);

// The run as one phrase of the language, or the name as one: "surname" and "last name".
std::optional<Fit> fit_whole(const Typed& phrase, const PartedName& name);

}  // namespace dst::en
