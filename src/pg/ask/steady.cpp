#include "pg/ask/steady.h"

#include <cstdint>

#include "base/error.h"
#include "base/strings.h"
#include "pg/execute/guarded.h"
#include "pg/store/lenses.h"
#include "pg/store/table_changes.h"

namespace dst::pg {

void on_steady_tables(const std::function<std::string()>& attempt) {
  constexpr int most_attempts = 5;
  std::string lens;
  for (int made = 0; made < most_attempts; ++made) {
    const std::uint64_t generation = table_generation();
    const std::uint64_t overtaken = overtaken_statements();
    lens = attempt();
    if (overtaken_statements() == overtaken && !has_drifted_since(lens, generation)) return;
  }
  throw Error(sqlstate::serialization_failure,
              "the tables of lens " + in_quotes(lens) + " kept changing while they were read",
              "Ask again when the changes to their schema are done.");
}

}  // namespace dst::pg
