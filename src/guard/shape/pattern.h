// Recognising a metric in a figure, by working both out on the same made-up rows.
//
// The rows hold arbitrary residues, and between them take every combination of the metric's own
// tests. Two figures that are proportional on two such sets of rows are the same figure. A
// condition that needs any other test is an extra filter, and is set aside.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "guard/shape/formula.h"

namespace dst::guard {

class Pattern {
 public:
  // Which breakdowns count as a filter, for a rate: "count by status, over the count of all".
  enum class Breakdowns { by_flag, by_any_column };

  explicit Pattern(Formula metric);

  [[nodiscard]] const Formula& formula() const { return metric_; }

  // With `plain`, a total is the metric only as it stands or in hundredths: the sum that a fee is
  // 15% of is not that fee.
  enum class Scales { any, plain };

  // Whether the figure as a whole is the metric, up to a constant factor.
  [[nodiscard]] bool matches(const Formula& figure, Breakdowns breakdowns = Breakdowns::by_flag,
                             Scales scales = Scales::any) const;

  [[nodiscard]] bool has_test(const Test& test) const;
  [[nodiscard]] bool has_tests_of(const Pattern& other) const;

 private:
  // The groups that a figure is read in, where it is broken down by a column that the metric tests.
  struct Slice {
    Breakdowns breakdowns;
    bool passing;
  };

  struct Row {
    std::size_t number = 0;
    std::optional<Slice> slice;
  };

  struct Subject {
    std::vector<Residue> values;
    std::set<std::string> columns;
    bool is_flag = false;
    std::size_t period = 0;  // In rows; 0 where there are too many tests to take them all in turn.
  };

  using Values = std::array<Residue, 2>;

  [[nodiscard]] Values values(const Formula& figure, std::optional<Slice> slice) const;
  [[nodiscard]] std::optional<Residue> value(const Formula& formula, Row row) const;
  [[nodiscard]] std::optional<Residue> total(const Formula& formula, Row first) const;
  [[nodiscard]] std::vector<std::size_t> rows_of(const Formula& total, Row first) const;
  [[nodiscard]] bool is_in_slice(const Formula& total, Row row) const;
  [[nodiscard]] bool is_extra(const Formula& condition) const;
  [[nodiscard]] bool holds(const Formula& test, std::size_t row) const;

  Formula metric_;
  std::map<Residue, Subject> subjects_;
  std::size_t rows_ = 2;  // In each of the two sets.
  bool is_rate_ = false;
  Values values_;
};

}  // namespace dst::guard
