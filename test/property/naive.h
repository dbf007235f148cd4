// What a Plan's rows should be, worked out in memory from the rules in docs/questions.md.
#pragma once

#include <optional>
#include <vector>

#include "naive_rows.h"

namespace dst::property {

using Figure = std::optional<double>;

struct ResultRow {
  Key key;
  std::vector<Figure> figures;  // Each measure, then its derived columns.
};

// In no order.
std::vector<ResultRow> evaluate(Tables& tables, const plan::Plan& plan);

// Every group's figures, before thresholds, limit and rollup.
std::vector<ResultRow> evaluate_figures(Tables& tables, const plan::Plan& plan);

// Of values in any order. None if there are none.
Figure mean(const std::vector<double>& values);
Figure percentile(std::vector<double> values, double fraction);

}  // namespace dst::property
