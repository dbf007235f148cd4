// All that dst takes for granted where a question does not say. Each shows in `assumptions`.
#pragma once

#include <string>

namespace dst::read {

enum class Default {
  nearest_noun,
  nearest_column,
  top_ten,
  ranked_by_figure,
  ranked_by_takings,
  whole_periods,
  through_today,
  previous_period,
  those_with_rows,
  summed,
  its_metric,
  amount_of_deed,
  counted_from,
  counted,
  counted_once,
  itself_included,
};

// `of` names what it was applied to.
std::string statement_of(Default rule, const std::string& of);

}  // namespace dst::read
