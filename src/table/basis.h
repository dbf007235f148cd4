// The rows that one read of a lens's table is over, and what can be said of them exactly.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "query/measures.h"
#include "query/query.h"

namespace dst::table {

// Throws the Error for a use of the table that dst cannot compute exactly.
[[noreturn]] void refuse(const std::string& what, const std::string& hint);

// A key that every row has, so that there is a group only if there are rows.
query::Key constant_key();

// The table has no rows of its own. A read is over those of the metrics that it mentions. With
// none, it is over those that hold its fields or, if it reads `time`, those of each entity with a
// metric. Its members throw an Error, or a query::Stop.
class Basis {
 public:
  // `columns` are all the Fields and Metrics that the read mentions.
  Basis(const lens::Lens& lens, const std::vector<query::Value>& columns);

  // For a preview: the rows of the entity that reaches most of the columns.
  static Basis of_preview(const lens::Lens& lens, const std::vector<query::Value>& columns);

  [[nodiscard]] const std::vector<lens::EntityId>& entities() const { return entities_; }

  // Whether a row of a preview has one value of the field.
  [[nodiscard]] bool reaches(const query::Field& field) const;

  // `day` or coarser if every value of the time starts such a bucket; else none.
  [[nodiscard]] calendar::Grain resolution(const query::Field& time) const;

  // An aggregate of a value of the rows, for each of entities().
  [[nodiscard]] std::vector<query::Value> aggregates(query::Function function,
                                                     const query::Value& of) const;

  // A key chooses the linked row that tests then speak of.
  void group_by(const std::vector<query::Key>& keys);

  // Whether a row may have several values of the field, or none, and no key has chosen one.
  [[nodiscard]] bool is_far(const query::Field& field) const;

  // The test as a join means it: all its parts speak of the same linked rows.
  [[nodiscard]] query::Test as_joined(const query::Test& test) const;

  // The figure with one more test, which speaks of the same linked rows as `where` does.
  [[nodiscard]] query::Value filtered(query::Value figure, const query::Test& filter,
                                      const std::vector<query::Test>& where) const;

  // Gives the Query a group for each value of its keys that these rows have. New figures come last.
  void complete(query::Query& query) const;

 private:
  explicit Basis(const lens::Lens& lens) : lens_(lens) {}

  [[nodiscard]] bool reads_far(const query::Test& test) const;
  [[nodiscard]] query::Test as_joined(const query::Test& test, std::size_t ways) const;
  void take_dated_entities(const std::vector<query::Field>& fields);
  void require_whole_periods(const query::Query& query) const;

  const lens::Lens& lens_;
  std::vector<query::Value> metrics_;
  std::vector<query::Measure> measures_;  // Of the metrics, or else a count of each entity.
  std::vector<lens::EntityId> entities_;
  std::set<lens::EntityId> grouped_;
};

// That the metric is made of this aggregate.
void require_made_of(const lens::Lens& lens, query::Metric metric, query::Function function,
                     double fraction);

// That the metric over no rows is 0.
void require_zero_when_empty(const lens::Lens& lens, query::Metric metric);

// That the metric's figures for several values of one of the Query's keys add up to its figure for
// all.
void require_additive(const lens::Lens& lens, query::Metric metric, query::Query query,
                      std::size_t key);

}  // namespace dst::table
