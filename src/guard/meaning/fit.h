// A figure as the formula that a metric's Pattern can judge.
//
// A test that the metric lacks, or a key, is set aside where it is in force on every tally: the
// figure is then the metric further filtered or broken down. On only some, it makes another figure.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "guard/formula/pattern.h"
#include "guard/meaning/tallies.h"

namespace dst::guard {

struct Meaning {
  Figure figure;
  std::set<std::string> grains;  // Of its tallies, each with its level.
  // Whether it takes a value once among rows that it filters. Such totals do not add up: one buyer
  // can have an order that passes and one that does not.
  bool filters_repeats = false;
  Pattern pattern;
};

Meaning meaning_of(Figure metric, const lens::Lens& lens);

// One group of a breakdown: the rows that pass `test`, wherever the key is in force.
struct Pick {
  Residue key;  // Its origin.
  Formula test;
};

struct Fitting {
  const lens::Lens& lens;
  const Meaning& metric;
  const Pattern& pattern;  // The metric's, perhaps with more values.
  bool keys_link = true;   // Whether a key across a link makes a count one through that link.
};

// Whether any tally takes once what one of the metric's does.
bool shares_a_grain(const Figure& figure, const Fitting& fitting);

// None if the figure's own tests leave those groups out.
std::optional<Formula> fit(const Figure& figure, const Fitting& fitting,
                           const std::vector<Pick>& picks);

}  // namespace dst::guard
