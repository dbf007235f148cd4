// A whole SELECT as another server is sent it, where its tables really are.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace dst::sql {

// A WITH query that gives a remote table the columns of one use of its foreign table.
struct StandIn {
  struct Column {
    std::string name;
    std::string remote_name;
    std::string type;  // As SQL, with no length or scale, to which a cast would cut values.
    bool operator==(const Column&) const = default;
  };

  std::string schema;
  std::string table;
  std::vector<Column> columns;
  bool operator==(const StandIn&) const = default;
};

// Of the one at that place in RemoteSelect::tables.
std::string stand_in_name(std::size_t place);

struct RemoteSelect {
  std::vector<StandIn> tables;
  std::string sql;  // It reads only those.
  std::size_t columns = 0;
};

using RemoteSettings = std::vector<std::pair<std::string, std::string>>;

// One row with an empty text. The settings hold until the remote subtransaction ends.
std::string settings_sql(const RemoteSettings& settings);

// The SELECT itself, to follow settings_sql().
std::string streamed_sql(const RemoteSelect& select, std::optional<std::size_t> most_rows);

// Both in one statement, with each column as text. postgres_fdw reads through a cursor, which gets
// no parallel workers, so this has a function run the SELECT. That holds the whole result in
// memory, and so fails with `too_large_to_gather` past a few megabytes.
std::string gathered_sql(const RemoteSelect& select, std::optional<std::size_t> most_rows,
                         const RemoteSettings& settings);

inline constexpr const char* too_large_to_gather = "54000";

}  // namespace dst::sql
