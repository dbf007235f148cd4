// Whether a figure gives a metric: as a whole, in one of its groups, or by what the data holds.
#pragma once

#include "guard/meaning/fit.h"

namespace dst::guard {

// The nearest that it comes. `keys_link` is as in Fitting.
Likeness likeness_of(const Figure& figure, const Meaning& metric, bool keys_link, RowReader& rows);

}  // namespace dst::guard
