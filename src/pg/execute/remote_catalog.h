// What the other server's catalog says of a postgres_fdw table, which can declare no key itself.
//
// It is read as the caller and believed for ten seconds, so that a key or a grant that is dropped
// there soon stops counting here. Every column has its local name.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "lens/catalog.h"

namespace dst::pg {

struct RemoteColumn {
  std::string sql_type;
  std::string collation;  // As in lens::TableColumn.
  bool not_null = false;
  bool is_readable = false;
  bool is_partition_key = false;
  double average_width = 0;    // A detail; 0 where there are no statistics.
  double distinct_values = 0;  // The same.
};

// One that is valid, covers every row and starts with a column.
struct RemoteIndex {
  std::vector<std::string> columns;  // Empty for an expression, or one that is not declared here.
  bool is_unique = false;
  bool is_primary = false;
  bool is_btree = false;
  std::string key_type;  // If it is a b-tree that sorts as its first column does.
};

struct RemoteTable {
  std::map<std::string, RemoteColumn> columns;
  std::vector<RemoteIndex> indexes;  // Oldest first.
  std::vector<std::vector<std::string>> referring_columns;
  bool is_readable = false;   // Any of its columns, declared here or not.
  bool is_inherited = false;  // Its indexes say nothing of some of its rows.
  bool is_stored = false;     // It is no view and no foreign table.
  double pages = -1;          // Negative unless it holds all its rows itself.

  // The details.
  bool has_details = false;
  double estimated_rows = 0;
  std::vector<lens::ForeignKey> foreign_keys;  // Those whose target is a foreign table here too.
};

// Null for any other relation, and where the catalog cannot be read.
std::shared_ptr<const RemoteTable> remote_table(unsigned relation);

// The same with the details, which are read for its whole schema at once. Warns of a failure.
std::shared_ptr<const RemoteTable> remote_table_in_detail(unsigned relation);

// Spares remote_table() a query for each of these.
void read_remote_tables(const std::vector<unsigned>& relations);

// Goes up when what was read is no longer believed.
std::uint64_t remote_generation();

}  // namespace dst::pg
