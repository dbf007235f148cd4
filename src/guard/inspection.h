// What a SELECT reads, calls, compares and returns, by PostgreSQL's own analysis of it.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/rows.h"
#include "lens/lens.h"

namespace dst::guard {

struct Select;  // In guard/select.h.

// A column of a table or view, followed through subqueries and CTEs.
struct TableColumn {
  std::string schema;
  std::string table;
  std::string alias;  // The table's, in the query.
  std::string name;
  bool operator==(const TableColumn&) const = default;
};

// A table or view, and all the columns that the query reads of it anywhere.
struct TableRead {
  std::string schema;
  std::string table;
  std::vector<std::string> columns;
  // Of a view: the schema and name of each table or view that it reads, at any depth.
  std::vector<std::pair<std::string, std::string>> behind;
  bool operator==(const TableRead&) const = default;
};

// A function, or a construct that acts like one.
struct FunctionUse {
  enum class Kind {
    // An operator, cast, aggregate or window function that ships with the server, or is an
    // immutable C function of an extension.
    standard,
    built_in,  // Any other function that ships with the server.
    allowed,   // Listed in dst.allowed_function.
    other,
  };

  Kind kind = Kind::other;
  std::string name;
  std::string signature;  // With its schema and argument types.
  unsigned oid = 0;
  bool operator==(const FunctionUse&) const = default;
};

struct Literal {
  std::string text;  // As a Cell would hold it.
  Type type = Type::other;
  // The bytes of the SQL that spell it, quotes included. `length` is 0 where it cannot be replaced
  // alone, as in '{a,b}'.
  std::size_t offset = 0;
  std::size_t length = 0;
};

// Something compared with literals. BETWEEN is two of these; the literals are on the right.
struct Comparison {
  enum class Op { equal, less, at_most, greater, at_least, like, is_null };

  // The columns of the left side; where `bare`, it is just the one, perhaps cast.
  std::vector<TableColumn> columns;
  bool bare = false;
  // Otherwise its outermost function: "lower", "sum", "date_trunc month", "extract year".
  std::string function;
  bool of_aggregate = false;  // As in HAVING.

  Op op = Op::equal;              // A bare boolean column is `equal` to true.
  std::vector<Literal> literals;  // Several for IN; none for `is_null`.
  bool negated = false;           // <>, NOT IN, or under NOT or NOT EXISTS.
  bool under_or = false;
  // In a WHERE, ON, HAVING, or an aggregate's FILTER or CASE; not a mere label in the output.
  bool filters = true;
};

struct Aggregate {
  std::string function;  // "sum", "count", "avg" ...
  bool distinct = false;
  std::vector<TableColumn> columns;  // Of its argument; none for count(*).
};

struct Output {
  Column column;
  bool aggregate = false;            // Worked out from aggregates, however wrapped.
  std::vector<TableColumn> columns;  // Those that its value comes from.
};

struct Inspection {
  std::vector<TableRead> tables;
  std::vector<FunctionUse> functions;
  std::vector<Comparison> comparisons;
  std::vector<Aggregate> aggregates;
  std::vector<Output> outputs;
  std::vector<TableColumn> grouped;  // In a GROUP BY, DISTINCT or PARTITION BY at any level.
  std::vector<Literal> literals;     // Every constant, LIMIT's included, in the order of the text.
  std::vector<std::size_t> limits;   // Each constant LIMIT or FETCH FIRST.
  bool has_negation = false;         // NOT, <>, IS NULL, EXCEPT or the like, anywhere.
  // The direction of the first sort key under a LIMIT, else of the outermost, else of a window's.
  std::optional<bool> descending;
  std::shared_ptr<const Select> select;  // The whole structure, for the shape and join guards.
};

// The entities on the column's table; just one where the alias is an entity's name.
std::vector<lens::EntityId> entities_of(const lens::Lens& lens, const TableColumn& column);

// The members that are this column itself, among entities_of().
std::vector<lens::Reference> members_of(const lens::Lens& lens, const TableColumn& column);

}  // namespace dst::guard
