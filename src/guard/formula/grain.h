// Which rows a join repeats, worked out from keys and equalities.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "guard/select.h"
#include "lens/lens.h"

namespace dst::guard {

// What is fixed: a row of each of these scans and blocks, and the value of each expression.
struct Fixed {
  std::set<ScanId> scans;
  std::set<BlockId> blocks;
  std::set<std::string> values;
};

class Grain {
 public:
  Grain(const lens::Lens& lens, const Select& select);

  // Whether the block's FROM has at most one row for what is fixed, within one of `groups`.
  [[nodiscard]] bool is_single(BlockId block, Fixed fixed, std::span<const Node> groups) const;

  // What one row of the block's FROM stands for: a table's name, or some distinct values.
  [[nodiscard]] std::string of_rows(BlockId block, std::span<const Node> groups) const;

  // The same for the distinct values of `keys`, within one of `groups`.
  [[nodiscard]] std::string of_distinct(std::span<const Node> keys,
                                        std::span<const Node> groups = {}) const;

 private:
  [[nodiscard]] Fixed follow(BlockId block, Fixed fixed, std::span<const Node> values) const;
  bool follow_once(BlockId top, BlockId block, Fixed& fixed) const;
  [[nodiscard]] bool is_fixed(const Node& value, BlockId top, const Fixed& fixed) const;
  [[nodiscard]] bool has_fixed_key(ScanId scan, const Fixed& fixed) const;
  [[nodiscard]] bool has_one_row(BlockId block, BlockId top, const Fixed& fixed) const;
  [[nodiscard]] bool has_one_input(BlockId block, const Fixed& fixed) const;
  [[nodiscard]] bool keeps_its_rows(ScanId scan, BlockId top) const;

  const Select& select_;
  std::vector<std::vector<std::vector<std::string>>> keys_;  // Each scan's unique column sets.
};

}  // namespace dst::guard
