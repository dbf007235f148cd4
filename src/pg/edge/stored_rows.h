// Reads of dst's own tables that every connection's first ask needs. They go straight to an index,
// since parsing and planning them on cold catalog caches costs ten times what running them does.
#pragma once

#include <string>
#include <vector>

#include "base/rows.h"
#include "pg/edge/spi.h"

namespace dst::pg {

struct StoredRead {
  const char* table;                 // In schema dst.
  std::vector<const char*> columns;  // To return.
  std::vector<const char*> keys;     // Text or bigint columns that lead an index; none reads all.
};

// The rows that match each of `wanted` in turn, which has a value for each key. As bookkeep_latest,
// it checks no rights and reads under the latest snapshot.
std::vector<std::vector<Cell>> stored_rows(const StoredRead& read,
                                           const std::vector<Params>& wanted = {{}});

// The elements of a text[] that it returned. A NULL is empty.
std::vector<std::string> texts_in(const std::string& array);

}  // namespace dst::pg
