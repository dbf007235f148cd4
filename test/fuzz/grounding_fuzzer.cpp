// The first line of the input is a model's prose, the second the scope, the rest rows of cells
// between bars. No input may crash the check, and prose with an untraceable figure must fail it.
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "base/strings.h"
#include "model/grounding/grounding.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace dst;
  std::vector<std::string> lines = split({reinterpret_cast<const char*>(data), size}, '\n');
  if (lines.size() < 2) return 0;

  Rows rows{{{"country", "text", Type::text},
             {"month", "date", Type::date},
             {"revenue", "numeric", Type::number},
             {"growth", "numeric", Type::number}}};
  rows.truncated = size % 5 == 0;
  for (std::size_t i = 2; i < lines.size(); ++i) {
    const std::vector<std::string> cells = split(lines[i], '|');
    rows.rows.emplace_back(cells.begin(), cells.end()).resize(rows.columns.size());
  }
  std::vector<model::ColumnMeaning> meanings;
  if (size % 2 == 0) meanings = {{true}, {true}, {.currency = "USD"}, {.percent = true}};
  model::check_grounding(lines[0], {rows, meanings, lines[1]});

  const Rows none{rows.columns};
  const std::string invented = lines[0] + " . It was $731,904.17 .";
  if (model::check_grounding(invented, {none, meanings, ""}).passed) std::abort();
  return 0;
}
