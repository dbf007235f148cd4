// Words that hint at a part of a question's meaning. They serve where the question has no parse,
// and another reader's work must be checked.
#pragma once

#include <string>
#include <string_view>

#include "calendar/grain.h"
#include "language/en/sentence.h"

namespace dst::en {

enum class Cue {
  high,
  low,
  merit,    // "best": either end, as the measure has it.
  picking,  // It may ask for only the first rows.
  average,
  median,
  share,
  change,
  versus,
  bucket,
  timing,
  breakdown,  // It may ask for several rows,
  each,       // and this leads into what they are by.
  rate,       // "per"
  amount,     // "many"
  counting,   // "number"
  how,
  which,
  alternative,  // "or"
  addition,
  subtraction,
  multiplication,
  division,
  duration,
  universal,  // "only"
  pairing,    // It may part two figures that have different rows.
};

// Each takes a folded word.
bool is_cue(std::string_view word, Cue cue);
bool names_grain(std::string_view word, calendar::Grain grain);

// Grammar that changes a result in a way that no cue tells: "cumulative", "weekends".
bool is_uncued_grammar(std::string_view word);

// Whether it is a whole question, with no word that points back to an earlier one.
bool is_self_contained(const Sentence& sentence);

// Whether a stored value may be there by chance: "The Who", but not "US".
bool is_spelled_like_grammar(const std::string& value);

// "10%", "ten per cent"
bool is_percentage(const std::string& number);

// Whether a member's name marks a key ("client_id"), and whether it is that entity's.
bool is_key_name(const std::string& member);
bool is_key_name(const std::string& member, const std::string& entity);

}  // namespace dst::en
