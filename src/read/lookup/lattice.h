// Step one: everything that a run of words could be, overlaps kept.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "calendar/phrases/periods.h"
#include "read/lookup/dictionary.h"
#include "language/en/sentence.h"
#include "read/symbols.h"
#include "language/en/vocabulary.h"
#include "text/numbers.h"

namespace dst::read {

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

}  // namespace dst::read
