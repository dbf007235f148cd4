// What dst must know of Citus. It links to none of it.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

struct ErrorContextCallback;

namespace dst::pg {

// Whether this database has the extension.
bool has_citus();

// Whether the table's rows are in shards. Its own pages, indexes and counters then tell nothing.
// Call it inside server().
bool is_sharded(unsigned table);

// The rows of such a table, by its shards' statistics. None if the workers cannot be asked.
std::optional<double> rows_in_shards(unsigned table);

// Gives the workers these settings, and the caller's own custom ones, which a policy may read. They
// hold until the subtransaction ends.
void set_on_workers(std::vector<std::pair<std::string, std::string>> settings);

// Citus 13.2 can lose a subquery's rows, and then only warns and reads none. While this lives,
// that is an error.
class LostRowsWatch {
 public:
  LostRowsWatch();
  ~LostRowsWatch();
  LostRowsWatch(const LostRowsWatch&) = delete;
  LostRowsWatch& operator=(const LostRowsWatch&) = delete;

 private:
  ErrorContextCallback* callback_;
};

}  // namespace dst::pg
