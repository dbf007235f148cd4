// The grammar's vocabulary: what kind of phrase something is, and what it means.
#pragma once

#include <cstddef>
#include <cstdint>

#include "language/en/word_lists.h"

namespace dst::read {

using namespace en;

// Rules name a category in capitals; grammar.cpp holds the spellings.
enum class Category : std::uint8_t {
  // Spans, from the look-up.
  entity,
  member,
  metric,
  ranking_metric,  // What follows "best" in a metric's name: "selling".
  term,
  term_thing,  // A term that names rows: "loyal member".
  flag,
  event,  // A verb that a member is named after: "signed", for signed_at.
  verb,
  value,
  plain_value,  // A stored value that also reads as ordinary words.
  quoted,
  unknown,
  any_word,
  number,
  ordinal,
  period,
  aside,       // Read, though it adds nothing: what settled a term, or the data's source.
  guard_name,  // Never part of a reading; read/term_guards.h rules on it.

  // Small words.
  preposition,
  be,
  is,
  negation,
  have,
  both,
  distinct,
  count,
  aggregate,
  aggregates,
  superlative,
  comparator,
  comparative,
  direction,
  unit,
  bucket,
  every,
  weekday,
  match,
  each,
  versus,
  movement,

  // Parts of phrases.
  amount,
  values,
  literals,
  periods,
  weekdays,
  text,
  modifier,
  test,
  tests,
  group,
  groups,
  name,

  // Phrases. A question is any sequence of these.
  figure,
  thing,
  attribute,
  breakdown,
  key,
  condition,
  threshold,
  extreme,
  sort,
  link,
  marker,
  about,
};

inline constexpr std::size_t category_count = static_cast<std::size_t>(Category::about) + 1;

constexpr bool is_phrase(Category category) { return category >= Category::figure; }

enum class Meaning : std::uint8_t {
  none,
  same,  // Whatever its one part means.
  list,

  // Nouns.
  modified,
  qualified,
  routed,
  bucketed,
  own_time,
  measured_in,

  // Figures.
  counted,
  aggregated,
  extremes_of,
  sum,
  average,
  minimum,
  maximum,
  median,
  percentile,

  // Comparisons.
  equal,
  unequal,
  less,
  at_most,
  greater,
  at_least,

  // Conditions.
  valued,
  named,
  keyed,
  dated,
  happened,
  first_or_last,
  compared,
  ranged,
  against_average,
  against_field,
  against_rows,
  matched,
  contains,
  starts_with,
  ends_with,
  missing,
  present,
  negated,
  but_not,
  either,
  together,
  contrasted,
  among,

  // Rankings and sorts.
  high,
  low,
  most,
  fewest,
  best,
  worst,
  commonest,
  rarest,
  latest,
  earliest,
  some,  // "5 things", with no order of its own.
  alphabetical,

  // Breakdowns.
  by,
  per,
  within,

  // Links.
  linked,
  unlinked,

  // Markers.
  filler,
  command,
  apiece,
  contrast,
  on_average,
  the_figure,
  closing,
  preposition,
  auxiliary,
  copula,
  relative,
  conjunction,
  possessive,
  which,
  who,
  when,
  how_much,
  how_many,
  show,
  showing,
  details,
  distinct,
  share,
  part_follows,
  compare,
  versus,
  previous,
  year_earlier,
  growth,
  change_over,
  cumulative,
  over_time,
  dated_by,
  in_unit,
  with_empty,
  without_empty,
  follow_up,
  next_period,
  instead,
};

constexpr bool is_temporal(Meaning meaning) {
  return meaning == Meaning::latest || meaning == Meaning::earliest;
}

}  // namespace dst::read
