// Step one: everything that a run of words could be, overlaps kept.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "calendar/phrases/periods.h"
#include "language/en/sentence.h"
#include "language/en/vocabulary.h"
#include "language/en/word_lists.h"
#include "read/lookup/dictionary.h"
#include "text/numbers.h"

namespace dst::read {

using namespace en;  // The one language that there is.

enum class Category {
  entity,
  member,
  metric,
  ranking_metric,  // What follows "best" in a metric's name: "selling".
  term,
  term_thing,  // A term that names rows: "loyal member".
  flag,
  event,  // A verb that a member records: "signed", for signed_at.
  verb,
  value,
  plain_value,  // A stored value that also reads as ordinary words.
  quoted,
  unknown,
  any_word,
  number,
  ordinal,
  period,
  clock,      // A whole hour: "8am".
  own_grain,  // A calendar table's: "season".

  aside,       // Read, though it adds nothing: what settled a term, or the data's source.
  guard_name,  // Never part of a reading; term_guards.h rules on it.

  // These have no meaning of their own for a rule to use.
  link_word,    // A verb that the lens lacks, taken to say only that two things are linked.
  superlative,  // An adjective in -est that the rules lack: "richest".
  courtesy,     // A stock phrase, which may be skipped.
  spare,        // Left out, to find a nearby question.
};

// As the rules spell them.
inline constexpr auto category_names = std::to_array<std::string_view>(
    {"ENTITY",      "MEMBER",    "METRIC",      "RANKING_METRIC", "TERM",
     "TERM_THING",  "FLAG",      "EVENT",       "VERB",           "VALUE",
     "PLAIN_VALUE", "QUOTED",    "UNKNOWN",     "ANY_WORD",       "NUMBER",
     "ORDINAL",     "PERIOD",    "CLOCK",       "OWN_GRAIN",      "ASIDE",
     "GUARD_NAME",  "LINK_WORD", "SUPERLATIVE", "COURTESY",       "SPARE"});

Category category_of(Sense::Kind kind);

// Whether the lens has the words, or dst guessed at them, and would then answer or only ask.
enum class Trust { known, sure, sure_of_own_rows, unsure };

struct Span {
  Category category = Category::unknown;
  std::size_t begin = 0;  // Word indexes, half-open.
  std::size_t end = 0;
  int cost = 0;  // Zero for an exact form.
  bool plural = false;
  std::vector<Sense> senses;
  std::vector<StoredValue> values;
  text::NumberSpan number;
  calendar::PeriodSpan period;
  std::string typed;
  std::string marks;  // Typed hard against its start: the dot of ".org".
  Trust trust = Trust::known;

  [[nodiscard]] bool covers(const Span& other) const {
    return begin <= other.begin && other.end <= end;
  }
  [[nodiscard]] std::size_t size() const { return end - begin; }
};

using Lattice = std::vector<Span>;

// Names, numbers, periods and quoted text.
Lattice look_up_names(const Sentence& sentence, const Vocabulary& vocabulary, calendar::Date today,
                      const calendar::Calendar& calendar);

// A run of ordinary words is looked up only after a column's name or, on a second try, anywhere.
enum class Reach { likely_values, all_values };

// Adds stored values, and the runs of words that nothing explains.
void look_up_values(const Sentence& sentence, const lens::Lens& lens, Dictionary& dictionary,
                    Reach reach, Lattice& lattice);

// Fills in `typed` and `marks`.
void add_typed_text(const Sentence& sentence, Lattice& lattice);

}  // namespace dst::read
