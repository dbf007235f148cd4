#include "answer/agreement.h"

#include <algorithm>

#include "text/decimal.h"

namespace dst::answer {
namespace {

using Table = std::vector<std::vector<Cell>>;

// 9 and 9.00 are one number.
Table comparable(const Rows& result) {
  Table rows = result.rows;
  for (std::vector<Cell>& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (!row[column] || !is_numeric(result.columns[column].type)) continue;
      if (const auto number = text::Decimal::parse(*row[column])) row[column] = number->text();
    }
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace

bool agree(const Rows& ours, const Rows& theirs) {
  const Table rows = comparable(ours);
  const auto says_something = [](const std::vector<Cell>& row) {
    return std::ranges::any_of(row, [](const Cell& cell) { return cell && *cell != "0"; });
  };
  return !ours.truncated && !theirs.truncated && std::ranges::any_of(rows, says_something) &&
         rows == comparable(theirs);
}

}  // namespace dst::answer
