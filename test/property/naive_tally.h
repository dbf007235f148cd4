// One aggregate in its context: which rows it has in each group, and its figure there.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "naive_rows.h"

namespace dst::property {

// What the nodes above a figure say.
struct Context {
  std::vector<query::Test> tests;
  std::vector<query::Move> moves;
  std::vector<query::Test> moved_tests;  // Those below a move.
  std::vector<const lens::Expression*> filters;
  std::optional<lens::MemberRef> time;  // A metric's own.
  std::vector<bool> in_force;           // For each key.

  // With NULL for each key that is not in force.
  [[nodiscard]] Data narrow(Data group) const;
};

// Removes the tests that give periods of the time, which `is_time` knows, and gives their days.
Days take_periods(std::vector<query::Test>& tests,
                  const std::function<bool(const query::Field&)>& is_time);

class Tally {
 public:
  // Of the metric if there is one, which is simple and which `aggregate` then describes.
  Tally(NaiveRows& rows, const std::vector<query::Key>& keys, Context context,
        query::Aggregate aggregate, const lens::Metric* metric = nullptr);

  const Context context;
  Origin origin;
  query::Field clock;

  [[nodiscard]] bool is_clock(const query::Field& field) const;
  [[nodiscard]] bool is_carried() const;  // A level per key, or of valid rows.
  [[nodiscard]] bool is_snapshot() const { return is_level() && !is_carried(); }
  [[nodiscard]] bool is_valid_rows() const;
  [[nodiscard]] bool only_looks_back() const;
  [[nodiscard]] bool lacks_days(const Data& group) const;

  // For each group that has rows. `span` is that of the Query.
  std::map<Data, Datum> figures(const calendar::Period& span);

 private:
  using RowsByGroup = std::map<Data, std::set<std::size_t>>;

  [[nodiscard]] bool is_level() const { return metric_ != nullptr && metric_->level; }
  RowsByGroup select(std::vector<query::Test> tests, const std::vector<bool>& in_force);
  std::map<Data, Days> cells(const calendar::Period& span);
  Days days_read(Days cell);
  Datum time_of(std::size_t row);
  std::vector<bool> rows_read(const Days& days);
  Datum figure(const std::vector<std::size_t>& rows);

  NaiveRows& rows_;
  const std::vector<query::Key>& keys_;
  query::Aggregate aggregate_;
  const lens::Metric* metric_;
  std::vector<query::Test> others_;  // The tests that give no periods.
  Days periods_;
  std::map<std::size_t, calendar::Grain> time_keys_;
  Data times_;  // The clock of each row that can be read.
  Data values_;
};

}  // namespace dst::property
