// General English, from WordNet. It is a sorted table in the library, so nothing is ever loaded.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dst::en {

enum class Part : char { noun = 'n', verb = 'v', adjective = 'a', adverb = 'r' };

using SenseId = std::string_view;

// A word as one part of speech.
struct Lexeme {
  std::string_view lemma;
  Part part = Part::noun;
  int uses = 0;                       // In WordNet's sample of prose.
  std::vector<SenseId> senses;        // The commonest first. A proper name has none.
  std::vector<std::string_view> kin;  // "admit" has "admission", and "old" has "age".
};

struct Concept {
  bool is_person = false;
  bool is_money = false;
  SenseId broader;
  std::vector<std::string_view> words;
};

// All that a folded word may be a form of. The words of a phrase are joined by "_".
std::vector<Lexeme> lexemes_of(std::string_view word);

Concept concept_of(SenseId sense);

// The nouns with that first letter that the sample has, without their senses and kin.
std::vector<Lexeme> common_nouns(char initial);

// scripts/compile-wordnet writes it at the build.
extern const std::string_view wordnet_table;

}  // namespace dst::en
