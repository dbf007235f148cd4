// The Values and Tests of a row, as formulas over its table's columns.
//
// What has no formula is *opaque*: a column or a test of its own, equal only to itself.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "guard/meaning/budget.h"
#include "guard/meaning/columns.h"
#include "guard/meaning/fragments.h"
#include "query/measures.h"
#include "query/paths.h"
#include "query/walk.h"

namespace dst::guard {

// The rows that a Value or a Test speaks of.
struct Place {
  lens::EntityId entity = 0;
  std::optional<lens::MemberRef> time;
  auto operator<=>(const Place&) const = default;
};

// What a test across a one-to-many link asks of the linked rows.
struct Link {
  lens::EntityId entity = 0;
  std::vector<Formula> tests;
};

// A condition on a row, or the value of a key.
struct Clause {
  Formula formula;
  std::vector<Link> links;  // The nearest first.
  bool is_to_many = false;  // Of a key: a row may be in several of its groups.
};
using Clauses = std::vector<Clause>;

class RowReader {
 public:
  using Leaf = std::function<Formula(const query::Formula&)>;

  RowReader(const lens::Lens& lens, Fragments& fragments, Database& database, ListValues values)
      : lens_(lens), fragments_(fragments), database_(database), values_(std::move(values)) {}

  [[nodiscard]] const lens::Lens& lens() const { return lens_; }
  Budget& budget() { return budget_; }

  // Set where a piece of the lens could not be analysed, and so was left opaque.
  [[nodiscard]] const std::optional<NonAnswer>& failure() const { return failure_; }
  [[nodiscard]] std::size_t failures() const { return failures_; }

  // Which subjects of equality matter. Of any other, a long list or a match stays opaque.
  void mind(std::function<bool(Residue subject)> matters) { matters_ = std::move(matters); }

  // Every value of a bare column, if they are known.
  std::optional<std::vector<std::string>> stored_values(const Formula& column);
  [[nodiscard]] bool read_a_dictionary() const { return read_a_dictionary_; }

  // Equal for equal nodes.
  Residue origin(const query::Value& value) { return origin(value, seen_values_, "value"); }
  Residue origin(const query::Test& test) { return origin(test, seen_tests_, "test"); }

  [[nodiscard]] Place place_of(const query::Measure& measure) const;
  Formula fragment(const lens::Expression& expression, lens::EntityId entity);
  Formula value(const query::Value& value, const Place& place);
  Clause key(const query::Value& value, const Place& place);

  // What the measure adds up or counts; 1 where it counts rows.
  Formula measured(const query::Measure& measure, const Place& place);

  // The arithmetic of a figure. `leaf` gives its measures, keys and each Across.
  Formula figure(const query::Formula& formula, const Leaf& leaf);

  // They must all hold.
  Clauses clauses(const query::Test& test, const Place& place);

  // The filters of the metrics that the measure is part of.
  Clauses defining_clauses(const query::Measure& measure);

  // With those of the parents whose exclusion cascades.
  std::vector<Formula> population(lens::EntityId entity);

  // A test of the groups of a Query by `keys`, as a test of the rows in them.
  static query::Test as_row_test(query::Test test, const std::vector<query::Field>& keys);

  static Formula opaque(Residue origin) { return column_formula(std::to_string(origin.value())); }

 private:
  template <class Node>
  Residue origin(const Node& node, std::vector<Node>& seen, const char* kind) {
    budget_.spend_steps(seen.size());
    const auto index = std::ranges::find(seen, node) - seen.begin();
    if (index == std::ssize(seen)) seen.push_back(node);
    return Residue::of_text(kind).mixed_with(index);
  }

  // In row_values.cpp.
  const std::vector<query::Path>& paths(lens::EntityId from, lens::EntityId to,
                                        const std::vector<lens::EntityId>& via);
  query::Path path(lens::EntityId from, lens::EntityId to, const std::vector<lens::EntityId>& via);
  query::Path path(const query::Field& field, const Place& place);
  bool is_detour(const query::Field& field, const Place& place);
  Formula field(const query::Field& field, const Place& place);
  Formula shown(const query::Field& field, const Place& place);
  Formula derived(const lens::Metric& metric, std::vector<Formula> operands);
  Formula counted(Outcome<Formula> outcome, Formula otherwise);
  bool is_own_row(const std::vector<query::Field>& keys, const Place& place);
  std::optional<Formula> own_total(const query::Per& per, const Place& place);
  bool is_whole(const query::Value& value);

  // In row_tests.cpp.
  Formula condition(const query::Test& test, const Place& place);
  Formula compared(const query::Compare& compare, const Place& place);
  Formula one_of(const query::OneOf& test, const Place& place);
  Formula matching(const query::Matches& test, const Place& place);
  Formula during(const query::During& test, const Place& place);
  Formula opaque_test(const query::Test& test);

  // In row_written.cpp.
  Formula written(const query::Written& written, const Place& place);
  Formula written_test(const query::Test& test, const Place& place);

  // In row_links.cpp.
  Clauses of_fields(const query::Test& test, const Place& place);
  Clauses of_measure(const query::Measure& measure);
  Clauses of_any(const query::Any& any, const Place& place);
  std::optional<Clauses> has_rows(const query::Compare& compare, const Place& place);
  std::optional<Clauses> has_related(const query::Test& test, const Place& place);
  std::optional<Clauses> among(const query::Among& test, const Place& place);
  Clauses linked(const query::Path& path, const Place& place, Clauses inner);

  const lens::Lens& lens_;
  Fragments& fragments_;
  Database& database_;
  ListValues values_;
  std::function<bool(Residue)> matters_ = [](Residue) { return false; };
  Budget budget_;
  std::optional<NonAnswer> failure_;
  std::size_t failures_ = 0;
  bool read_a_dictionary_ = false;
  std::vector<query::Value> seen_values_;
  std::vector<query::Test> seen_tests_;
  std::map<lens::MemberRef, std::optional<std::vector<std::string>>> stored_;
  std::map<std::tuple<lens::EntityId, lens::EntityId, std::vector<lens::EntityId>>,
           std::vector<query::Path>>
      paths_;
};

// A Per's figure, taken apart.
struct PerParts {
  query::Formula formula;
  std::vector<query::Measure> measures;

  // Null unless the figure is one measure and no more.
  [[nodiscard]] const query::Measure* only() const {
    return formula.kind == query::Formula::Kind::measure ? &measures.front() : nullptr;
  }
};

// None for one of as_row_test() that reads a key which it was not given.
std::optional<PerParts> parts_of(const lens::Lens& lens, const query::Per& per);

// Whether it reads just the rows of its own group and days.
bool is_of_its_rows(const query::Measure& measure);

// Where all of them hold.
Formula all_of(const Clauses& clauses);

Clauses clauses_of(Formula condition);

}  // namespace dst::guard
