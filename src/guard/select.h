// An analysed SELECT as a plain value. A reference to a subquery's or a CTE's column is replaced by
// the expression behind it, so every column here is a table's. Casts are left out.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/rows.h"

namespace dst::guard {

using ScanId = std::size_t;   // Index in Select::scans.
using BlockId = std::size_t;  // Index in Select::blocks.

struct Node {
  enum class Kind {
    column,    // `name`, of scan `index`.
    constant,  // `name` is its text.
    null,
    call,  // Of the function or operator `name`.
    // args[0] against any of the others. `name` is "=", "<", "<=", ">", ">=", "like", "ilike" or,
    // with no others, "is null". A constant is on the right; <> is the negation of =.
    compare,
    all,
    any,
    negation,
    choice,     // CASE: each condition and its value, then the ELSE value.
    aggregate,  // `name`, over the rows of block `index`; so too a window.
    window,
    exists,    // Block `index` has a row that meets `args`: EXISTS and IN.
    subquery,  // The one value of block `index`, which is args[0].
    derived,   // Column `name` of block `index`, made from `args`: a UNION, VALUES or a function.
  };

  Kind kind = Kind::null;
  std::string name;
  std::vector<Node> args;
  Type type = Type::other;
  std::size_t index = 0;
  bool distinct = false;              // Of an aggregate.
  bool not_null = false;              // Of a column.
  std::vector<Node> filter;           // FILTER (WHERE ...), if there is one.
  std::vector<Node> partition;        // Of a window.
  std::optional<std::size_t> offset;  // In the SQL, of a column, a constant or a comparison.
};

// One use of a table or view.
struct Scan {
  std::string schema;
  std::string table;
  std::string alias;
  BlockId block = 0;
};

struct Condition {
  Node test;
  std::set<ScanId> spared;  // An outer join keeps their rows whatever the test says.
};

// One query level. Each use of a CTE has a block of its own.
struct Block {
  std::optional<BlockId> parent;  // The block in whose FROM it stands.
  std::vector<ScanId> scans;
  std::vector<BlockId> sources;  // The rest of FROM, or the arms of a set operation.
  std::vector<Condition> conditions;

  bool aggregates = false;
  std::vector<Node> groups;
  std::vector<Node> having;
  std::vector<Node> distinct;  // No two of its rows agree on all of these.
  std::vector<Node> outputs;   // Those used only for sorting come last.
  std::optional<Node> limit;
  std::optional<bool> descending;         // Of the first key of ORDER BY.
  std::optional<bool> window_descending;  // The same for its first ordered window.

  bool is_set_operation = false;
  bool subtracts = false;  // EXCEPT
  bool irregular = false;  // Its rows are not simply those of its FROM: a UNION, a function ...
};

struct Select {
  std::vector<Scan> scans;
  std::vector<Block> blocks;  // The first is the outermost.
  bool recursive = false;
  std::size_t size = 0;  // In nodes.
};

// Visits a node and, where `visit` returns true, all that it is made of.
void walk(const Node& node, const std::function<bool(const Node&)>& visit);

// Whether the node or one of its parts passes.
bool any_part(const Node& node, const std::function<bool(const Node&)>& passes);

bool has_aggregate(const Node& node);

std::vector<const Node*> columns_in(const Node& node);

// The parts of a condition that must all hold.
std::vector<const Node*> conjuncts(const Node& condition);

// Whether the scan is in the block's FROM, at any depth.
bool is_under(const Select& select, ScanId scan, BlockId block);

// Whether it has at most this many nodes with each list of values and each subquery written out
// wherever it is used, which is the most that any guard will make of it.
bool unfolds_within(const Select& select, std::size_t most);

std::string table_name(const Scan& scan);

// Text that is equal for equal expressions. With Naming::table, two uses of a table are alike.
enum class Naming { scan, table };
std::string spell(const Select& select, const Node& node, Naming naming);

}  // namespace dst::guard
