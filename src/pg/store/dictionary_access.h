// Whether a copy of data, made with the prober's rights, may be shown to the current user.
#pragma once

#include <string>
#include <vector>

#include "guard/inspection.h"

namespace dst::pg {

struct ColumnRead {
  std::string schema;
  std::string table;
  std::string column;  // Empty where the table is read but none of its columns.
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the generated comparison.
  auto operator<=>(const ColumnRead&) const = default;
};

// All that a dictionary's values depend on.
struct Provenance {
  std::vector<ColumnRead> reads;
  bool same_for_all = false;  // No function in the read can depend on who calls it.
};

Provenance provenance_of(const guard::Inspection& inspection);

// From least to most.
enum class Sight {
  none,       // They may not read the columns.
  some_rows,  // Row-level security applies to them.
  unsure,     // A view, a foreign table or a function may show them other rows.
  all_rows,
};

// By the catalog as it is now, so a new policy or a REVOKE holds with no new probe.
Sight sight_of(const Provenance& provenance);

// Whether the current user has the rights of the owner of every table and view that it reads.
bool owns_sources(const Provenance& provenance);

// Differs once the server has counted another insert or update in the tables that it reads, or has
// rewritten one. Empty where it counts none: on a standby, or for a view or a foreign table.
std::string write_mark(const Provenance& provenance);

}  // namespace dst::pg
