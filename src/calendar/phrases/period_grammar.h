// The words that make a period of another: "since", "the first week of", "onwards".
#pragma once

#include <chrono>
#include <optional>
#include <utility>
#include <vector>

#include "calendar/phrases/date_pattern.h"
#include "calendar/phrases/period_phrase.h"

namespace dst::calendar {

// Makes a period of another, which has both its ends.
using Shape = std::optional<Period> (*)(Date from, Date until, const DateParts& parts,
                                        const Setting& setting);

struct Wording {
  DatePattern pattern;
  Shape shape;
};

using Wordings = std::vector<Wording>;

struct PeriodGrammar {
  Wordings parts;  // Before a period; what they make can be bounded in turn.
  Wordings lower_bounds;
  Wordings upper_bounds;
  Wordings suffixes;
  Wordings from;
  Wordings from_on;  // Only after "from": "from 2024 on".
  Wordings to_date_prefixes;
  Wordings to_date_suffixes;
  Wordings range_openers;
  Wordings range_links;
  DatePattern between_bounds;
  DatePattern inclusive;
  std::vector<std::pair<DatePattern, std::chrono::seconds>> until_now;  // With the unit counted.
};

const PeriodGrammar& period_grammar();

// Whether a range with these two shapes takes in both the periods that it names.
bool includes_both(Shape lower, Shape upper);

bool runs_to_date(Shape shape);

}  // namespace dst::calendar
