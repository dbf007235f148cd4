// How people in business speak of a figure or a deed without naming it.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "language/en/sentence.h"
#include "language/en/vocabulary.h"

namespace dst::en {

// What a lens may call the money that is taken, and that is spent.
inline constexpr std::string_view money_in = "revenue sale income taking turnover receipt earning";
inline constexpr std::string_view money_out = "spend spending cost expense expenditure";

// The metrics that are called by a word for money taken.
std::vector<Sense> senses_of_takings(const Vocabulary& vocabulary);

struct Idiom {
  enum class Kind {
    figure,
    ranking,  // What follows "best": "selling".

    event,  // What a date records.
    deed,   // What the rows of an entity record.
  };

  std::size_t begin = 0;
  std::size_t end = 0;
  std::string_view names;  // What a lens may call it, as a word list.
  Kind kind = Kind::figure;
  bool is_sure = true;
  bool may_be_pay = false;  // Said of a person, it is what they are paid.
};

// "how much did we *make*", "*bring in* the most *money*", "best *selling*"
std::vector<Idiom> idioms_in(const Sentence& sentence);

// Whether it is a verb for what begins a thing's life, which its plain date then records.
bool begins_a_thing(std::string_view verb);

}  // namespace dst::en
