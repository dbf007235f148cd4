// A draft's reads of the rows. They are guarded, like any query of a user's tables.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lens/draft/table_data.h"

namespace dst::pg {

class TableData : public lens::TableData {
 public:
  std::optional<Rows> sample(const lens::Table& table) override;
  std::optional<lens::Overlap> overlap(const lens::Table& from, const lens::ForeignKey& key,
                                       const lens::Table& to) override;
  bool is_unique(const lens::Table& table, const std::vector<std::string>& columns) override;
  bool is_constant(const lens::Table& table, const std::string& column) override;
};

}  // namespace dst::pg
