// The bound expressions of a Shape, as the values and tests of a Query. Buckets, periods and lists
// of values become the Query's own nodes, which levels, indexes and the guards need. The rest is
// Written.
#pragma once

#include <optional>
#include <vector>

#include "pg/table/shape.h"
#include "query/query.h"
#include "table/basis.h"

namespace dst::pg {

// The digits or the text of a constant that is not NULL; none for any other node.
Cell constant_text(const ::Node* node);

// Of an operator that ships with the server and has two sides; else empty.
std::string sign_of(const ::Node* node);

class Expressions {
 public:
  // `columns` has the Field or the Metric of each of Shape::columns.
  Expressions(const lens::Lens& lens, const std::vector<query::Value>& columns,
              const table::Basis& basis)
      : lens_(lens), columns_(columns), basis_(basis) {}

  // Null unless the node is just a column, of that kind.
  template <class Kind>
  [[nodiscard]] const Kind* column(const ::Node* node) const {
    const int index = leaf_index(node, Leaf::column);
    return index >= 0 ? columns_.at(index).as<Kind>() : nullptr;
  }

  // It parts the rows as the expression does, and its text reads as the expression's value.
  [[nodiscard]] query::Value key(::Node* expression) const;

  [[nodiscard]] query::Value written(::Node* expression) const;
  [[nodiscard]] query::Test test(::Node* condition) const;
  [[nodiscard]] query::Test all(const List* conditions) const;

 private:
  [[nodiscard]] const query::Field* plain_field(const ::Node* node) const;
  [[nodiscard]] std::optional<query::Field> bucket(const ::Node* node) const;
  [[nodiscard]] std::optional<query::Field> own_week(const ::Node* node) const;
  [[nodiscard]] std::optional<query::Field> date_part(const ::Node* node) const;
  [[nodiscard]] std::optional<query::Test> compared(::Node* condition) const;
  [[nodiscard]] std::optional<query::Test> listed(const ScalarArrayOpExpr* among) const;
  [[nodiscard]] std::optional<query::Test> period(const ::Node* time, query::Comparison op,
                                                  const Const* limit, ::Node* whole) const;
  [[nodiscard]] query::Test holds(::Node* condition) const;

  const lens::Lens& lens_;
  const std::vector<query::Value>& columns_;
  const table::Basis& basis_;
};

}  // namespace dst::pg
