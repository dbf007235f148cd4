// Windows and levels from one subtotal a day, so that no row is read once for each cell.
#pragma once

#include <optional>

#include "sql/figures/block.h"

namespace dst::sql {

enum class DailyForm {
  none,
  subtotals,   // Of each day's rows.
  first_days,  // A distinct count so far adds up the values that are new each day.
  changes,     // A level adds up the rows that began, less those that ended.
};

DailyForm daily_form(const Measure& measure);

// As write_block; none where the block has no cells, or its measures no daily form.
std::optional<Result> write_from_days(Context& context, const Block& block);

}  // namespace dst::sql
