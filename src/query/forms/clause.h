// A condition of either form: [subject, operator] or [subject, operator, operand].
#pragma once

#include "query/forms/names/document.h"
#include "query/query.h"

namespace dst::query {

struct Clause {
  enum class Kind { compare, one_of, matches, missing, during };

  const Json* subject = nullptr;
  const Json* operand = nullptr;  // None for `missing`.
  Kind kind = Kind::compare;
  bool denied = false;
  Comparison comparison = Comparison::equal;
  Matches::Part part = Matches::Part::contains;

  // The test, or its denial.
  [[nodiscard]] Test finish(Test test) const;

  // The operand of a `one_of`.
  [[nodiscard]] Words values() const;
};

Clause read_clause(const Json& json);

}  // namespace dst::query
