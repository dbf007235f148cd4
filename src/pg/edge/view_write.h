// One row's INSERT, UPDATE or DELETE on a view, as its INSTEAD OF trigger sees it.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/rows.h"
#include "pg/edge/function.h"

struct TriggerData;

namespace dst::pg {

using NamedCells = std::map<std::string, Cell>;

class ViewWrite {
 public:
  // Throws an Error unless the function was called as such a trigger.
  explicit ViewWrite(const Call& call);

  [[nodiscard]] const NamedCells& before() const { return before_; }  // Empty for an INSERT.
  [[nodiscard]] const NamedCells& after() const { return after_; }    // Empty for a DELETE.

  [[nodiscard]] bool changes(const std::string& column) const {
    return before_.at(column) != after_.at(column);
  }

  // Throws an Error if an UPDATE changes a column that is not in this list of words.
  void allow_only(std::string_view columns) const;

  // What the trigger returns: the row for RETURNING, with the first row of `stored` laid over it.
  [[nodiscard]] Datum result(const Rows& stored) const;

 private:
  [[nodiscard]] HeapTuple newest() const;

  const TriggerData* trigger_;
  NamedCells before_;
  NamedCells after_;
};

}  // namespace dst::pg
