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
  std::vector<const query::Test*> tests;
  std::vector<query::Move> moves;
  std::vector<const query::Test*> moved_tests;  // Those below a move.
  std::vector<const lens::Expression*> filters;
  std::optional<lens::MemberRef> time;  // A metric's own.
  std::vector<bool> in_force;           // For each key.

  // With NULL for each key that is not in force.
  [[nodiscard]] Data narrow(Data group) const;
};

// The days that the tests allow of a time, which `is_time` knows. The rest go into `others`.
Days periods_in(const std::vector<const query::Test*>& tests,
                const std::function<bool(const query::Field&)>& is_time,
                std::vector<const query::Test*>& others);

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
  [[nodiscard]] bool only_looks_back() const;

  // For each group that has rows. `span` is that of the Query.
  std::map<Data, Datum> figures(const calendar::Period& span);

  // Of a level, after figures(): whether the group's days have any rows to read.
  [[nodiscard]] bool is_known(const Data& group) const;

 private:
  using RowsByGroup = std::map<Data, std::set<std::size_t>>;

  [[nodiscard]] bool is_level() const { return metric_ != nullptr && metric_->level; }
  [[nodiscard]] bool is_valid_rows() const;
  RowsByGroup select(const std::vector<const query::Test*>& tests,
                     const std::vector<bool>& in_force);
  std::map<Data, Days> cells(const calendar::Period& span);
  Days days_read(Days cell);
  std::vector<bool> rows_read(const Days& days);
  Datum figure(const std::vector<std::size_t>& rows);

  NaiveRows& rows_;
  const std::vector<query::Key>& keys_;
  query::Aggregate aggregate_;
  const lens::Metric* metric_;
  std::vector<const query::Test*> others_;  // The tests that give no periods.
  Days periods_;
  std::map<std::size_t, calendar::Grain> time_keys_;
  Data times_;  // The clock of each row.
  Data values_;
  std::set<Data> known_cells_;
};

}  // namespace dst::property
