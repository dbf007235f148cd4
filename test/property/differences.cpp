#include "differences.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace dst::property {
namespace {

// Each cell after its kind, so that a date does not pass for a time.
Data typed(const Data& cells) {
  Data all;
  for (const Datum& cell : cells) {
    all.push_back(number(static_cast<int>(cell.kind)));
    all.push_back(cell.shown());
  }
  return all;
}

// A difference of two near values keeps few of their digits.
bool is_close(const Datum& expected, const Datum& got) {
  return expected == got ||
         (expected.rounded && got.kind == Datum::Kind::number &&
          std::abs(expected.number - got.number) < 1e-7 * std::max(1.0, std::abs(got.number)));
}

Data cells_of(const Line& line) {
  Data cells = line.keys;
  cells.insert(cells.end(), line.figures.begin(), line.figures.end());
  for (Datum& cell : cells) cell.number += std::exchange(cell.stored_ahead, 0);
  return cells;
}

std::string describe(const char* what, const std::vector<Data>& rows) {
  std::string text;
  for (std::size_t i = 0; i < rows.size() && i < 3; ++i) {
    text += std::string(what) + " (of " + std::to_string(rows.size()) + "):";
    for (const Datum& cell : rows[i]) text += " | " + print(cell);
    text += '\n';
  }
  return text;
}

}  // namespace

std::string differences(const std::vector<Data>& got, const std::vector<Line>& expected,
                        std::optional<std::size_t> limit) {
  std::map<Data, std::vector<const Line*>> unmatched;
  for (const Line& line : expected) unmatched[typed(cells_of(line))].push_back(&line);
  const std::size_t count = std::min(expected.size(), limit.value_or(expected.size()));

  std::vector<Data> unexpected;
  std::vector<Data> misplaced;
  for (std::size_t i = 0; i < got.size(); ++i) {
    const Data cells = typed(got[i]);
    auto found = unmatched.find(cells);
    if (found == unmatched.end() || found->second.empty()) {
      found = unexpected.size() > 20
                  ? unmatched.end()
                  : std::ranges::find_if(unmatched, [&](const auto& one) {
                      return !one.second.empty() && std::ranges::equal(one.first, cells, is_close);
                    });
    }
    if (found == unmatched.end() || i >= count) unexpected.push_back(got[i]);
    if (found == unmatched.end()) continue;
    std::vector<const Line*>& alike = found->second;

    const auto match =
        std::ranges::find(alike, expected[std::min(i, expected.size() - 1)].tier, &Line::tier);
    if (match == alike.end()) misplaced.push_back(got[i]);
    alike.erase(match == alike.end() ? alike.begin() : match);
  }
  if (unexpected.empty() && got.size() == count) return describe("out of order", misplaced);
  std::vector<Data> missing;
  for (const auto& alike : unmatched) {
    for (const Line* line : alike.second) missing.push_back(cells_of(*line));
  }
  return describe("missing", missing) + describe("unexpected", unexpected);
}

}  // namespace dst::property
