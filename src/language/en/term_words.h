// The words around a contested term's label or audience, and those of a reply to a clarification.
#pragma once

#include <cstddef>
#include <string_view>

#include "language/en/sentence.h"

namespace dst::en {

// How surely the words around a label or an audience say that it picks a meaning.
enum class Lead {
  none,
  loose,  // "for", "in": they could as well lead to a filter.
  firm,   // "according to", "meaning"
};

// A label or an audience with its lead-in and tail, as word indexes.
struct Remark {
  std::size_t begin = 0;
  std::size_t end = 0;
  Lead cue = Lead::none;
  bool denied = false;  // It starts with "but not" or the like.
};

Remark remark_on_label(const Sentence& sentence, std::size_t begin, std::size_t end);
Remark remark_on_audience(const Sentence& sentence, std::size_t begin, std::size_t end);

// Where the "or", and perhaps the "and", that leads to a word starts; else the word itself.
std::size_t start_of_link(const Sentence& sentence, std::size_t word, bool with_and);

// A filler, a preposition or an auxiliary: two wordings of one request may differ in it.
bool only_links(std::string_view word);

// It says nothing of which option a reply picks: "option", "I mean".
bool pads_reply(std::string_view word);

// The "one" of "the second one".
bool stands_for_option(std::string_view word);

}  // namespace dst::en
