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

#include "guard/formula/formula.h"

namespace dst::guard {

// How a figure stands to a metric, from the least alike to the most.
enum class Likeness {
  none,
  complement,  // Of a rate: a constant multiple of what it leaves of 1.
  multiple,
  rescaled,  // By a power of ten, as for another unit.
  same,
};

class Pattern {
 public:
  // More values for the rows to take in a subject that the metric tests.
  struct Domain {
    std::set<Residue> values;
    bool is_closed = false;  // No row has any other than these and the metric's own.
  };
  using Domains = std::map<Residue, Domain>;

  explicit Pattern(Formula metric, const Domains& domains = {});

  [[nodiscard]] const Formula& formula() const { return metric_; }
  [[nodiscard]] std::size_t rows() const { return 2 * rows_; }

  // Of the figure as a whole. For a rate, a total that is broken down by a column which the metric
  // tests may be read in the groups that pass: "count by status, over the count of all".
  [[nodiscard]] Likeness likeness(const Formula& figure) const;
  [[nodiscard]] bool matches(const Formula& figure) const {
    return likeness(figure) >= Likeness::multiple;
  }

  [[nodiscard]] bool has_test(const Test& test) const;
  [[nodiscard]] bool has_tests_in(const Formula& formula) const;

  // Those that it tells apart, the metric's own first. None if it does not test the subject.
  [[nodiscard]] std::vector<Residue> values_of(Residue subject) const;

 private:
  enum class Slice { all, passing, failing };

  struct Row {
    std::size_t number = 0;
    Slice slice = Slice::all;
  };

  struct Subject {
    std::vector<Residue> values;
    std::set<Residue> known;  // The same, to search.
    std::set<std::string> columns;
    std::size_t states = 1;  // One for each value, and one for all others unless it is closed.
    std::size_t period = 0;  // In rows; 0 where there are too many tests to take them all in turn.

    void add(Residue value);
  };

  using Values = std::array<Residue, 2>;

  [[nodiscard]] Likeness likeness(const Values& figure) const;
  [[nodiscard]] Values values(const Formula& figure, Slice slice) const;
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
