// Shares a Query's measures out among passes, and combines the passes after they have aggregated.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "sql/figures/passes.h"

namespace dst::sql {

class Sources {
 public:
  // `rows_with_any` is for a Per that `needs_rows`.
  enum class For { groups, rows, rows_with_any };

  Sources(Context& context, const Query& query, const Measures& measures, For use = For::groups);

  [[nodiscard]] const std::vector<Source>& all() const { return sources_; }

  // One row a group: the keys' columns, the measures' as formulas.h has them, and perhaps a mark of
  // stale lines.
  Result combine();

  // Adds a column for each measure to those of one row's keys.
  void look_up(Scope& scope, Result& row);

 private:
  struct Slot {
    std::size_t source = 0;
    std::size_t figure = 0;
  };
  struct Place {
    Slot slot;
    std::optional<Slot> rows;         // Tells a sum of no rows from a sum of NULLs.
    std::optional<std::size_t> sums;  // In place of a slot: the measure that a window adds up.
  };

  Slot place(const Measure& measure, bool adds_rows);
  [[nodiscard]] bool needs_row_count(const Measure& measure) const;
  [[nodiscard]] std::string blank_sql(std::size_t index, const Result& keys) const;
  [[nodiscard]] std::string presence_sql(std::size_t index) const;
  [[nodiscard]] bool adds_rows(const Measure& measure) const;
  [[nodiscard]] std::optional<std::size_t> summed_measure(const Measure& measure) const;
  void restrict_wholes();
  [[nodiscard]] std::string match(const Result& ours, const Result& part,
                                  const Source* source) const;
  std::vector<ResultColumn> attach(Result& combined, Result part, const std::string& name,
                                   const Source* source);
  void attach_stale_groups(Result& combined, const Source& source);
  [[nodiscard]] const std::string& slot_sql(Slot slot) const {
    return figures_[slot.source][slot.figure].value.sql;
  }
  [[nodiscard]] std::string zero_sql(const Measure& measure, const Result& keys) const;
  [[nodiscard]] std::string window_sql(std::size_t index, const Result& keys) const;
  [[nodiscard]] std::string measure_sql(std::size_t index, const Result& keys) const;
  void add_measures(Result& result) const;

  Context& context_;
  const Query& query_;
  const Measures& measures_;
  std::vector<Source> sources_;
  std::vector<Place> places_;  // One for each measure.
  std::deque<Measure> row_counts_;
  std::vector<std::vector<ResultColumn>> figures_;  // By source, then figure.
  bool has_gaps_ = false;                           // A group may lack a row in some source.
  bool tells_presence_ = false;       // A formula asks which of its measures have rows.
  std::vector<std::string> queries_;  // Those in the combined FROM clause.
  std::vector<std::string> stale_marks_;
};

}  // namespace dst::sql
