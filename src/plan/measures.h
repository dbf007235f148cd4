// A Plan's measures as formulas over plain aggregates.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plan/context.h"
#include "plan/values.h"

namespace dst::plan {

// One aggregate call over the rows of one entity.
struct Aggregate {
  using Function = lens::Metric::Aggregate;

  std::string name;
  EntityId entity = 0;
  Function function = Function::count;
  std::optional<double> percentile;         // Takes the place of `function`.
  const lens::Expression* value = nullptr;  // None counts rows.
  std::vector<const lens::Expression*> filters;
  const std::vector<lens::Expression>* distinct_on = nullptr;
  std::optional<lens::MemberId> time;  // Where it is not the entity's own.
  bool level = false;
  bool has_currency = false;
  Type value_type = Type::other;
  bool operator==(const Aggregate&) const = default;

  [[nodiscard]] bool is(Function wanted) const { return !percentile && function == wanted; }
  [[nodiscard]] bool counts() const { return is(Function::count) || is(Function::count_distinct); }
  [[nodiscard]] bool sums() const { return is(Function::sum) || is(Function::sum_distinct_on); }

  // Whether the figures of separate sets of rows add up to that of their union.
  [[nodiscard]] bool is_additive() const {
    return !level && (is(Function::sum) || is(Function::count));
  }

  // Whether a row that comes twice leaves the figure as it is.
  [[nodiscard]] bool ignores_repeats() const {
    return is(Function::count_distinct) || is(Function::min) || is(Function::max);
  }
};

struct Formula {
  struct Piece {
    std::string text;
    std::optional<std::size_t> aggregate;  // Follows the text.
  };

  std::vector<Piece> pieces;
  Output output;
  Value kind;            // Its type, with no SQL.
  bool divides = false;  // A ratio, a mean or the like: not a part of any total.

  // With `figures[i]` for aggregate i. Binds tighter than any operator.
  [[nodiscard]] std::string sql(const std::vector<std::string>& figures) const;
};

struct Measures {
  std::vector<Aggregate> aggregates;  // Each only once.
  std::vector<Formula> formulas;      // One for each Measure.
};

Measures expand(const Context& context, const std::vector<Measure>& measures);

// The call on `value`, which is the aggregate's value as the SELECT sees it.
std::string call_sql(const lens::Lens& lens, const Aggregate& aggregate, const std::string& value);

// The type of the measure's figure, with no SQL.
Value measure_kind(const lens::Lens& lens, const Measure& measure);

}  // namespace dst::plan
