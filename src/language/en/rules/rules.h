// English as data. A rule is a kind of phrase, the patterns that make one, and its meaning:
//
//   ROWS = ROWS ^ ,? POST : where(ROWS, @POST) +1
//
// It runs on over indented lines, and ";" parts its patterns. In a pattern:
//
//   word  KIND  a|B   a word, a phrase of that kind, or any one of several
//   x?                it may be absent
//   ,  (  )           that mark; a pattern crosses a comma only here, or before a conjunction
//   ^                 what follows attaches here, and pays for each word back to the start
//   ~  ~s             the word before is singular; plural
//   [a|b]  [!a|b]     the word before is one of these; none of them
//   &                 the next word is a participle, or an adverb that may lead one
//   !                 the word before is no name of the lens, unless it is plainly a verb
//
// Fillers ("the", "please") may stand between any two items. After ":" comes a call of a
// constructor (read/build) on parts, "labels" and other calls, and then any cost. KIND2 is the
// second part of that kind. A part is said of whatever its rule is said of; with "@", of the call's
// first argument; with "!", of nothing. A rule with no meaning makes a small word, and every other
// part must be used, so that each word leaves a trace.
#pragma once

#include <array>
#include <string_view>

namespace dst::en {

extern const std::string_view word_rules;
extern const std::string_view degree_rules;
extern const std::string_view noun_rules;
extern const std::string_view test_rules;
extern const std::string_view clause_rules;
extern const std::string_view figure_rules;
extern const std::string_view question_rules;
extern const std::string_view exact_rules;
extern const std::string_view verbatim_rules;

inline std::array<std::string_view, 9> rules() {
  return {word_rules,   degree_rules,   noun_rules,  test_rules,    clause_rules,
          figure_rules, question_rules, exact_rules, verbatim_rules};
}

// Whether some pattern has that word, in lower case.
bool is_word_of_rules(std::string_view word);

}  // namespace dst::en
