// What a draft asks of the rows. Each read is the caller's, and is bounded whatever a table's size.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/rows.h"
#include "lens/catalog.h"

namespace dst::lens {

struct Overlap {
  std::size_t values = 0;  // Distinct, in a sample of the referring rows.
  std::size_t found = 0;
  bool is_partial = false;  // The target was too large to search whole.
};

// A read that fails gives none, or false.
class TableData {
 public:
  virtual ~TableData() = default;

  // Some rows of the columns that can be read, as the start of their text. `truncated` unless they
  // are all the rows.
  virtual std::optional<Rows> sample(const Table& table) = 0;
  virtual std::optional<Overlap> overlap(const Table& from, const ForeignKey& key,
                                         const Table& to) = 0;
  // No row that was read lacks a value, or repeats one.
  virtual bool is_unique(const Table& table, const std::vector<std::string>& columns) = 0;
  // Every row was read, and no two values differ.
  virtual bool is_constant(const Table& table, const std::string& column) = 0;
};

}  // namespace dst::lens
