// How a word that was typed is like a word of a name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/en/guess/lexicon.h"

namespace dst::en {

// A folded word, and what general English says of it.
struct Form {
  explicit Form(std::string word);

  [[nodiscard]] bool is_english() const { return !lexemes.empty(); }
  [[nodiscard]] bool is_common() const;  // It is English, and not only as a proper name.
  [[nodiscard]] bool may_be(Part part) const;
  // Whether that is one of its usual parts of speech.
  [[nodiscard]] bool is_often(Part part) const;
  [[nodiscard]] int uses() const;
  [[nodiscard]] bool is_anyone() const;  // "people"
  [[nodiscard]] bool is_doer() const;    // A person or a firm that is named for what it does.
  [[nodiscard]] bool is_past() const;    // "tagged", "paid"

  std::string text;
  std::string singular;
  std::string base;
  std::vector<Lexeme> lexemes;
  std::vector<SenseId> broader;  // Of its commonest senses.
  SenseId still_broader;         // Of its first.
  bool is_person = false;
  bool is_money = false;  // In one of its commonest senses.
};

// From the closest to the farthest.
enum class Likeness {
  same,
  inflected,
  abbreviated,
  misspelt,
  derived,     // "admitted" and "admission"
  synonymous,  // In the first sense of both.
  // From here on, it depends on the kind of name whether dst must ask.
  same_deed,        // The same, as verbs: a "call" is no "phone".
  near_synonymous,  // In the first sense of one.
  akin,             // "donor" and "donation" are two things.
  cut_short,        // An everyday word that may be an abbreviation: "cat".
  related,
  none,
};

Likeness likeness(const Form& typed, const Form& name);

// Whether two words of a name's end say the same of a column: "type" and "kind".
bool are_alike_as_heads(const std::string& typed, const std::string& name);

// Whether one letter more, less, changed or swapped makes one word the other.
bool is_one_slip_from(std::string_view typed, std::string_view word);

}  // namespace dst::en
