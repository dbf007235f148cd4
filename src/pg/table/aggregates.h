// What a tool's aggregates mean on a lens's table.
#pragma once

#include <optional>
#include <vector>

#include "pg/table/expressions.h"

namespace dst::pg {

struct Figure {
  // Of several, the least or the greatest is taken. With none it is 0.
  std::vector<query::Value> values;
  bool takes_least = false;
  bool or_zero = false;
  std::optional<query::Metric> metric;
};

class Aggregates {
 public:
  // `outputs` and `where` are the whole read's.
  Aggregates(const lens::Lens& lens, const Expressions& expressions, const table::Basis& basis,
             const List* outputs, const std::vector<query::Test>& where)
      : lens_(lens), expressions_(expressions), basis_(basis), outputs_(outputs), where_(where) {}

  // Throws an Error for one that is not the governed figure, or that depends on how many rows there
  // are.
  [[nodiscard]] Figure figure(const Aggref* call) const;

 private:
  // A metric, for the rows that pass some tests.
  struct Argument {
    const query::Metric* metric = nullptr;
    std::vector<query::Test> tests;
    bool or_zero = false;
  };

  [[nodiscard]] std::optional<Argument> metric_in(::Node* argument) const;
  [[nodiscard]] std::optional<Argument> metric_in(const CaseExpr* choice) const;
  [[nodiscard]] bool adds_null_to_a_count(const Aggref* call) const;
  [[noreturn]] void refuse_count() const;

  const lens::Lens& lens_;
  const Expressions& expressions_;
  const table::Basis& basis_;
  const List* outputs_;
  const std::vector<query::Test>& where_;
};

// The arithmetic that Shape::formulas do on figures, for the guards. `figures` has one for each
// output.
std::vector<query::Value> arithmetic_in(const List* formulas, const std::vector<Figure>& figures);

}  // namespace dst::pg
