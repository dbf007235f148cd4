// What loading a project needs to know of the database.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/rows.h"

namespace dst::lens {

// As in Member.
struct EnumType {
  bool is_enum = false;
  std::vector<std::string> labels;
};

struct TableColumn {
  std::string name;
  std::string sql_type;
  Type type = Type::other;
  bool not_null = false;
  bool indexed = false;  // Leads a b-tree index.
  std::string comment;
  std::optional<double> average_width;  // In bytes, where the planner has statistics.
  EnumType enumeration;
  std::string collation;      // As in Member.
  bool is_forbidden = false;  // The caller may not read it.
};

struct ForeignKey {
  std::vector<std::string> columns;
  std::string target_schema;
  std::string target_table;
  std::vector<std::string> target_columns;
  bool operator==(const ForeignKey&) const = default;
};

// A table or a view. Names are as in the catalog, unquoted.
struct Table {
  std::string schema;
  std::string name;
  std::vector<TableColumn> columns;
  std::vector<std::string> primary_key;
  std::vector<std::vector<std::string>> unique_keys;  // Those that hold for every row read.
  std::vector<ForeignKey> foreign_keys;
  std::string comment;
  double estimated_rows = 0;  // With its partitions; 0 where the planner has no figure.

  [[nodiscard]] bool is_unique(const std::vector<std::string>& names) const {
    const auto is_named = [&](const std::string& one) {
      return std::ranges::count(names, one) > 0;
    };
    return std::ranges::any_of(unique_keys, [&](const std::vector<std::string>& key) {
      return std::ranges::all_of(key, is_named);
    });
  }
};

// One token of SQL. White space and comments lie between tokens.
struct SqlToken {
  enum class Kind { name, reserved_word, literal, parameter, symbol };

  Kind kind = Kind::symbol;
  std::size_t begin = 0;  // Byte offsets.
  std::size_t end = 0;
};

struct ColumnReference {
  std::size_t begin = 0;  // Of its first token.
  // It is left to a subquery's own FROM: it is bare, or names one of that FROM's tables.
  bool local = false;
};

struct ColumnRead {
  std::string schema;
  std::string table;
  std::string column;
};

// What the analyser makes of a SELECT of one expression.
struct Analysis {
  Type type = Type::other;
  std::string sql_type;
  bool per_row = true;  // No aggregate, window function or set-returning function at its own level.
  std::vector<ColumnRead> columns;
  std::vector<std::string> functions;  // As in Lens.
  EnumType enumeration;
};

struct SqlProblem {
  std::string message;
};

template <class Value>
using Checked = std::variant<Value, SqlProblem>;

class Catalog {
 public:
  virtual ~Catalog() = default;

  // The schemas in the applier's search path.
  virtual std::vector<std::string> search_path() = 0;
  virtual std::optional<Table> find_table(const std::string& schema, const std::string& name) = 0;
  // Every "schema.table" that the applier can see, for suggestions.
  virtual std::vector<std::string> table_names() = 0;
  virtual std::vector<std::string> role_names() = 0;
  // An IANA name in any case, as the zone database spells it.
  virtual std::optional<std::string> find_timezone(const std::string& name) = 0;

  virtual Checked<std::vector<SqlToken>> scan(const std::string& sql) = 0;
  // Parses a single expression with balanced brackets.
  virtual Checked<std::vector<ColumnReference>> column_references(const std::string& sql) = 0;
  // Does not run the query.
  virtual Checked<Analysis> analyse(const std::string& select, const std::string& search_path) = 0;
};

}  // namespace dst::lens
