// A SELECT under construction, with what each of its columns means.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sql/context.h"
#include "sql/operand.h"
#include "sql/select.h"
#include "sql/statement.h"

namespace dst::sql {

struct ResultColumn {
  Operand value;
  Output output;
  bool shown = true;   // False for a key that only keeps namesakes apart.
  bool is_key = true;  // Of a group: false for a display, which follows from the key.
  bool never_null = false;

  [[nodiscard]] bool is_group() const { return output.role == Output::Role::group; }
  [[nodiscard]] bool is_key_of(std::size_t group) const {
    return is_group() && is_key && output.index == group;
  }
};

// That two columns hold one group, the NULL group too.
std::string same_group(const ResultColumn& left, const ResultColumn& right);

// Each step adds to the one SELECT where SQL allows it, and else nests it as a WITH query.
struct Result {
  Select select;  // Its items are written from `columns`, last.
  std::vector<ResultColumn> columns;
  bool aggregated = false;
  bool keyed = false;     // A list that has one row for each value of its unshown key.
  bool windowed = false;  // A column holds a window function, which WHERE and HAVING come before.

  // Makes this a WITH query and starts a new SELECT of its columns. Gives the query's name.
  std::string nest(Context& context, const std::string& name);

  // The same, with the columns qualified so that it can be joined to others.
  std::string nest_qualified(Context& context, const std::string& name);

  // The same, with more columns that only the new SELECT's conditions read. Gives their names.
  std::vector<std::string> nest_with(Context& context, const std::string& name,
                                     const std::vector<ResultColumn>& extra);

  // Call it before building a condition on the columns, whose SQL it may change.
  void settle_windows(Context& context);

  // Keeps the rows that pass a condition on that column.
  void keep(const ResultColumn& column, const std::string& condition);
  void keep_not_null(ResultColumn& column);

  // What stands in OVER (): a partition by some keys, and an order by others.
  [[nodiscard]] std::string window(const std::vector<std::size_t>& within,
                                   const std::vector<std::size_t>& along = {}) const;

  // Takes those that are not groups off the result.
  std::vector<ResultColumn> take_figures();

  // Puts the groups in the order of the Query's keys.
  void sort_groups();

  // GROUP BY the columns of every group.
  void group_rows();

  // Gives every column a name of its own. The shown ones choose first.
  void name_columns();

  // The finished SELECT of the shown columns.
  Select shown_select();
};

}  // namespace dst::sql
