#include "base/same_rows.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/error.h"
#include "base/parse.h"

namespace dst {
namespace {

using Columns = std::vector<std::size_t>;

// Columns of equal values can be paired in very many ways; no more than this many are tried.
constexpr std::size_t max_pairings = 1000;

std::optional<double> number_of(std::string_view text) {
  const std::optional<double> value = parse_number<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::string_view without_midnight(std::string_view text) {
  const std::size_t date_length = 10;
  if (text.size() <= date_length || text[4] != '-') return text;
  const std::string_view time = text.substr(date_length + 1);
  const bool midnight = time.starts_with("00:00:00") && !time.starts_with("00:00:00.");
  return midnight ? text.substr(0, date_length) : text;
}

bool same_number(std::string_view expected, std::string_view actual) {
  const std::optional<double> wanted = number_of(expected);
  const std::optional<double> got = number_of(actual);
  const bool whole = expected.find_first_of(".eE") == std::string_view::npos &&
                     actual.find_first_of(".eE") == std::string_view::npos;
  if (!wanted || !got || whole) return false;
  double tolerance = 1e-9 * std::abs(*wanted);
  const std::size_t point = expected.find('.');
  if (point != std::string_view::npos && expected.find_first_of("eE") == std::string_view::npos &&
      expected.size() - point > 2) {
    tolerance += 0.5 * std::pow(10.0, -static_cast<double>(expected.size() - point - 1));
  }
  return std::abs(*wanted - *got) <= tolerance;
}

auto sort_key(const Cell& cell) {
  const std::optional<double> number = cell ? number_of(*cell) : std::nullopt;
  return std::tuple(cell.has_value(), number,
                    cell && !number ? without_midnight(*cell) : std::string_view());
}

Columns sorted_rows(const Rows& table, const Columns& columns) {
  Columns order(table.rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
    for (const std::size_t column : columns) {
      const auto left = sort_key(table.rows[a][column]);
      const auto right = sort_key(table.rows[b][column]);
      if (left != right) return left < right;
    }
    return false;
  });
  return order;
}

// Pairs each expected column in turn with an actual one, for as long as the rows agree.
class Pairing {
 public:
  Pairing(const Rows& expected, const Rows& actual)
      : expected_(expected), actual_(actual), wanted_(expected.columns.size()) {
    // Labels sort the rows before figures do, since rounding can reorder figures.
    std::iota(wanted_.begin(), wanted_.end(), 0);
    std::stable_partition(wanted_.begin(), wanted_.end(), [&](std::size_t column) {
      const Type type = expected.columns[column].type;
      return type != Type::number && type != Type::money;
    });
  }

  bool complete() {
    if (paired_.size() == wanted_.size()) return true;
    for (std::size_t column = 0; column < actual_.columns.size(); ++column) {
      if (std::ranges::find(paired_, column) != paired_.end()) continue;
      check_interrupts();
      paired_.push_back(column);
      if (rows_agree() && ++tried_ <= max_pairings && complete()) return true;
      paired_.pop_back();
    }
    return false;
  }

 private:
  [[nodiscard]] bool rows_agree() const {
    const Columns own(wanted_.begin(), wanted_.begin() + std::ssize(paired_));
    const Columns expected_order = sorted_rows(expected_, own);
    const Columns actual_order = sorted_rows(actual_, paired_);
    for (std::size_t row = 0; row < expected_order.size(); ++row) {
      for (std::size_t i = 0; i < own.size(); ++i) {
        if (!same_cell(expected_.rows[expected_order[row]][own[i]],
                       actual_.rows[actual_order[row]][paired_[i]])) {
          return false;
        }
      }
    }
    return true;
  }

  const Rows& expected_;
  const Rows& actual_;
  Columns wanted_;
  Columns paired_;
  std::size_t tried_ = 0;
};

}  // namespace

bool same_cell(const Cell& expected, const Cell& actual) {
  if (!expected || !actual) return expected == actual;
  return without_midnight(*expected) == without_midnight(*actual) ||
         same_number(*expected, *actual);
}

bool same_rows(const Rows& expected, const Rows& actual) {
  if (expected.rows.size() != actual.rows.size()) return false;
  return expected.rows.empty() || Pairing(expected, actual).complete();
}

}  // namespace dst
