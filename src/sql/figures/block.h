// One pass over the rows of one entity: its groups and its aggregates, each row counted once.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "query/measures.h"
#include "sql/figures/calls.h"
#include "sql/rows/fields.h"

namespace dst::sql {

// A WITH query with a row for each value of some time keys, and the days that it reads: before
// `until_day` and, where there is a start, from `from_day`.
struct Cells {
  std::string query;
  std::vector<ResultColumn> columns;  // Of those keys.
  bool has_start = false;
  bool operator==(const Cells& other) const { return query == other.query; }
};

struct Block {
  struct Figure {
    const Measure* measure = nullptr;
    std::vector<Test> only;  // Narrows this figure alone. Reads no one-to-many link.
    std::string name;
  };

  Origin origin;  // With no node.
  std::vector<Key> keys;
  std::vector<std::size_t> indexes;  // Of the keys that it groups by, but for those of `cells`.
  std::vector<Test> tests;
  std::vector<Figure> figures;    // They agree on their level and on `distinct_on`.
  std::vector<Path> restricted;   // To entities that it joins only for their populations.
  bool takes_every_row = false;   // Each row that passes `tests` is known to be some figure's.
  bool needs_null_groups = true;  // Even those of a key that is `not_null`.
  bool is_looked_up = false;      // Its groups are read only by rows that have their keys.
  std::vector<Path> put_off;      // To parents whose populations a later step sees to.

  // For measures that read other days than their group's own.
  std::optional<Cells> cells;
  std::optional<calendar::Date> until;  // The day before which a held level is taken, if only one.

  [[nodiscard]] const Measure& first() const { return *figures.front().measure; }
};

// The group columns, any `more` to group by, then one column for each figure.
using MoreGroups = std::function<std::vector<ResultColumn>(Scope&, const Origin&)>;
Result write_block(Context& context, const Block& block, const MoreGroups& more = {});

// What the measure takes from each row; empty where it counts them.
std::string value_of(Scope& scope, const Origin& origin, const Measure& measure);

// The groups that hold a stale row, with one more column that is true. None if the block reads no
// marked entity. It is a pass of its own, since a row that meets both fresh and stale ones must
// still count once.
std::optional<Result> write_stale_groups(Context& context, const Block& block);

// Across a one-to-many link a row comes once for each row that it meets. This keeps one for each
// group, and changes `inputs` to the names that they will have once `result` is nested.
void keep_each_row_once(Result& result, const std::vector<std::string>& identity,
                        const Block& block, std::vector<Input>& inputs);

// The WHERE conditions that choose the block's rows.
std::vector<std::string> block_conditions(Scope& scope, const Block& block);

}  // namespace dst::sql
