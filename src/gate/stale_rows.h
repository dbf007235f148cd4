// After a partial refresh, freshness is a matter of single rows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gate/evidence.h"
#include "sql/statement.h"

namespace dst::gate {

struct Asked;

struct RowFreshness {
  sql::StaleRows stale;
  std::vector<std::string> notes;      // What the answer must disclose. None: every row is fresh.
  std::optional<std::string> refusal;  // Why it cannot be served honestly.
};

RowFreshness judge_rows(const guard::Inspection& inspection, const Asked* asked,
                        Evidence& evidence);

}  // namespace dst::gate
