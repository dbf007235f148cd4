// One pass over the rows of one entity: its groups and its aggregates, each row counted once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plan/fields.h"
#include "plan/measures.h"

namespace dst::plan {

struct Block {
  struct Figure {
    const Aggregate* aggregate = nullptr;
    std::vector<Filter> only;  // Narrows this figure alone. Reads no one-to-many link.
    std::string name;
  };

  Origin origin;  // With no node.
  std::vector<Field> groups;
  std::vector<Filter> filters;
  std::vector<Figure> figures;   // They agree on `level` and `distinct_on`.
  std::vector<Path> restricted;  // To entities that it joins only for their populations.
};

// The group columns, then one column for each figure.
Result write_block(Context& context, const Block& block);

// The groups that hold a stale row, with one more column that is true. None if the block reads no
// marked entity. It is a pass of its own, since a row that meets both fresh and stale ones must
// still count once.
std::optional<Result> write_stale_groups(Context& context, const Block& block);

// What one figure takes from each row.
struct Input {
  std::string value;      // Empty where rows are counted.
  std::string condition;  // Empty where every row counts.
};

// Across a one-to-many link a row comes once for each row that it meets. This keeps one for each
// group, and changes `inputs` to the names that they will have once `result` is nested.
void keep_each_row_once(Result& result, const std::vector<std::string>& identity,
                        const Block& block, std::vector<Input>& inputs);

// The WHERE conditions that choose the block's rows.
std::vector<std::string> block_conditions(Scope& scope, const Block& block);

}  // namespace dst::plan
