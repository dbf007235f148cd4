// The table of certified answers. All of this has the owner's rights: callers check access.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/rows.h"
#include "certified/answer.h"

namespace dst::pg {

certified::Store& certified_store();

// The lens's active answers, and the retired ones that its file lists; oldest first.
std::vector<certified::Answer> stored_answers(const std::string& lens);

// Equal for the rows that certify one question in one lens.
std::int64_t stored_identity(const std::string& lens, const lens::CertifiedAnswer& entry);

struct Certification {
  std::string lens;
  lens::CertifiedAnswer entry;
  bool from_file = false;
  std::optional<std::string> asked_as;  // Other words that mean the question on some days.
};

// Records the answer as the current user's, and retires the active one for the same question. Gives
// the columns of dst.certified_answer that dst fills in, `id` first.
Rows store_answer(const Certification& certification);

// Files the lens's answers under the keys of this edition.
void rekey_certified_answers(const std::string& lens);

}  // namespace dst::pg
