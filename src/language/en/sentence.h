// A question as words. Punctuation survives only as marks on the words beside it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "text/tokens.h"

namespace dst::en {

struct Word {
  std::string text;  // Folded; for a quoted word, the inner text as typed.
  std::string singular;
  std::string base;
  std::size_t token = 0;
  bool quoted = false;
  bool after_comma = false;
  int opens = 0;  // Brackets just before it, and just after.
  int closes = 0;
  int depth = 0;
};

struct Sentence {
  explicit Sentence(std::string_view question);

  // The words from `begin` up to `end`, as typed.
  [[nodiscard]] std::string typed(std::size_t begin, std::size_t end) const;

  // The first word at or after a token.
  [[nodiscard]] std::size_t word_at(std::size_t token) const;

  // Whether no space parts this word from the one before, as in an e-mail address.
  [[nodiscard]] bool glued(std::size_t word) const;

  std::string source;
  std::vector<text::Token> tokens;
  std::vector<Word> words;
};

// The word that leads into a noun, past any article or "both"; empty at the start.
std::string word_before(const Sentence& sentence, std::size_t noun);

// What the inflections of a word share: "bill" for "billed" and "billings". Unlike a stem, it
// keeps "custom" and "customs officer" apart from "customize".
std::string base_form(const std::string& word);

// "sent", "sending", "delivered": a verb form other than the plain one.
bool is_participle(const Word& word);

// Whether a verb phrase that starts so may follow a noun with no "that": "sent", "never".
bool may_start_description(const Word& word);

}  // namespace dst::en
