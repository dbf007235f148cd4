// Figures, as other constructors need them.
#pragma once

#include <optional>
#include <vector>

#include "read/meaning/build.h"

namespace dst::read {

// With its own tests and period, so that it can stand anywhere.
std::optional<Value> value_of(Build& build, const Figure& figure, bool is_happening = false);

// The figure for each value of the keys, aggregated again.
Value summary_of(Build& build, query::Function function, const Value& figure,
                 const std::vector<Field>& keys, double fraction = 0);

// How many of the rows there are.
std::vector<Figure> counts_of(Build& build, const Rows& rows);

// The sums of money that the deeds may be measured by, each with all that is said of them.
std::vector<Figure> amounts_of(Build& build, const Rows& deeds);

// The subject's own column for how many of the rows it has, if it has one.
std::optional<Field> own_number(Build& build, const Rows& rows);

// How far-fetched it is for the subject to have this figure; none if it cannot.
std::optional<int> figure_strain(Build& build, const Figure& figure);

// That function of a column's values.
Figure aggregate_of(const Rows& column, query::Function function, double fraction = 0);

// What an AGG or a FUNCTION means, with a percentile's fraction.
std::optional<std::pair<query::Function, double>> function_of(const Shared& word);

// The one figure of an Ask that is no more than that.
const Figure* sole_figure(const Ask& ask);

void give_figure(Build& build, Figure figure, int strain = 0);

}  // namespace dst::read
