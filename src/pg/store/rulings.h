// What reviewers have ruled. All of this has the owner's rights: callers check access.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/outcome.h"
#include "base/rows.h"

namespace dst::pg {

// What a ruling is about.
struct ReviewEntry {
  std::string lens;
  std::string question;
  std::string sql;
};

// Equal for repeats of an ask: case, punctuation and politeness do not count.
std::int64_t entry_key(const ReviewEntry& entry);

// Records it as the current user's, and gives `ruled_by` and `ruled_at`. With no `note`, an earlier
// ruling's stays.
Rows save_ruling(const ReviewEntry& entry, const std::string& state,
                 const std::optional<Cell>& note);

// A failed check, if a reviewer rejected this SQL as the answer to this question. `question` is
// the text as asked or, for a follow-up, its reading.
std::optional<Check> check_not_rejected(const std::string& lens, const std::string& question,
                                        const std::string& sql);

// Files the lens's rulings under the keys of this edition.
void rekey_rulings(const std::string& lens);

}  // namespace dst::pg
