// Figures taken apart: arithmetic over measures, with each metric replaced by its definition.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lens/lens.h"
#include "query/query.h"

namespace dst::query {

// One aggregate, with all that the nodes above it say of its rows. Query::where holds too. It
// points into the lens and the Query.
struct Measure {
  enum class Level { none, snapshot, per_key, valid, picked };

  std::string name;
  EntityId entity = 0;
  Function function = Function::count;
  double fraction = 0;

  // At most one of these three is set. With none, it counts rows.
  const lens::Expression* sql = nullptr;  // A metric's value, or one of the entity's own members.
  std::optional<Value> value;
  const Summary* summary = nullptr;  // `entity` is then that of its first measure, or its rows'.

  Type value_type = Type::other;
  std::optional<Field> by;
  const std::vector<lens::Expression>* distinct_on = nullptr;
  std::optional<lens::MemberId> time;  // Where it is not the entity's own.
  Level level = Level::none;
  std::vector<lens::MemberId> level_per;
  bool has_currency = false;

  std::vector<const lens::Expression*> filters;  // Of the metrics that it is part of.
  std::vector<Test> tests;                       // Of each Only above the first move.
  std::vector<Move> moves;                       // From the outermost in.
  std::vector<Test> moved_tests;                 // Of each Only below it.
  std::optional<std::vector<std::size_t>> kept;  // The keys that a Total leaves in force.

  // What a metric's definition adds. The conditions each have the number of spine moves above them.
  std::vector<std::pair<const lens::Condition*, std::size_t>> conditions;
  std::vector<const lens::Metric*> spine_moves;  // Also among `moves`, where they can be.
  const lens::Metric* conversion = nullptr;      // The rest then speaks of the base's rows.
  const lens::Snapshot* snapshot = nullptr;      // Of a `picked` level.
  bool any_in_window = false;
  int weight_days = 0;
  bool discrete = false;
  bool joins_spine = false;
  bool blank_when_empty = false;
  std::string fill;
  bool operator==(const Measure&) const = default;

  [[nodiscard]] bool counts() const {
    return function == Function::count || function == Function::count_distinct;
  }

  [[nodiscard]] bool may_follow_spine() const { return joins_spine || !spine_moves.empty(); }

  // Whether the figures of separate sets of rows add up to that of their union.
  [[nodiscard]] bool is_additive() const {
    return level == Level::none && distinct_on == nullptr && summary == nullptr &&
           conversion == nullptr && (function == Function::sum || function == Function::count);
  }

  // Whether a row that comes twice leaves the figure as it is.
  [[nodiscard]] bool ignores_repeats() const {
    return function == Function::count_distinct || function == Function::minimum ||
           function == Function::maximum;
  }
};

struct Formula {
  enum class Kind {
    measure,     // Measures::all()[index]. A count of conversions has its base as an operand.
    key,         // Query::keys[index]
    constant,    // `source` is the Constant;
    duration,    // the Duration;
    across,      // the Across.
    arithmetic,  // `op`, which a ratio metric has too.
    derived,     // The SQL of `metric`, around the operands.
  };

  Kind kind = Kind::measure;
  std::size_t index = 0;
  Arithmetic::Operator op = Arithmetic::Operator::add;
  const Value* source = nullptr;
  const lens::Metric* metric = nullptr;
  std::vector<Formula> operands;
};

// The measures of some figures, each only once. The figures must have passed the checker.
class Measures {
 public:
  explicit Measures(const lens::Lens& lens, std::vector<Key> keys = {})
      : lens_(lens), keys_(std::move(keys)) {}

  // Those of group_values(query). A list has none.
  Measures(const lens::Lens& lens, const Query& query);

  // The figure must outlive the result. Throws a Stop if a definition is too long, or left out.
  Formula add(const Value& figure);

  [[nodiscard]] const std::vector<Measure>& all() const { return measures_; }

  // One for each of the Query's group values.
  [[nodiscard]] const std::vector<Formula>& formulas() const { return formulas_; }

 private:
  Formula lower(const Value& figure, Measure context);
  Formula lower_node(const Value& figure, Measure context);
  Formula lower(lens::MetricRef at, Measure context, std::optional<lens::MemberRef> time);
  Formula place(Measure measure);
  Formula lower_conversion(const lens::Metric& metric, const Measure& context,
                           std::optional<lens::MemberRef> time);

  const lens::Lens& lens_;
  std::vector<Key> keys_;
  std::vector<Measure> measures_;
  std::vector<Formula> formulas_;
  std::size_t nodes_ = 0;
};

// The tests that its metrics' conditions make.
std::vector<Test> stated_tests(const lens::Lens& lens, const Measure& measure);

// Whether a Move says which days this cumulative or offset metric reads.
bool has_plain_move(const lens::Metric* metric);

// Whether an offset along the spine is of figures that have been worked out, and not of rows.
bool shifts_groups(const lens::Lens& lens, const lens::Metric& offset);

// What a Query works out for each group: its figures, then whatever else `having`, `top` and
// `order` read. Each is there once, and points into the Query.
std::vector<const Value*> group_values(const Query& query);

// The keys that are in force for the measure.
std::vector<std::size_t> keys_in_force(const Query& query, const Measure& measure);

// The Query's measures, with those of each Summary's breakdown in its place. A list has a count.
std::vector<Measure> leaf_measures(const lens::Lens& lens, const Query& query);

// The entities that it measures or lists.
std::vector<EntityId> central_entities(const lens::Lens& lens, const Query& query);

// The figure by its keys.
Query query_of(const Per& per);

// The Queries of each Per and Among in this one, but not of those inside them or a Summary.
std::vector<Query> looked_up(const Query& query);

// A Summary's breakdown as a Query of its own, in the context of `outer` and of the measure.
Query breakdown_of(const Query& outer, const Measure& summary);

}  // namespace dst::query
