// The dictionaries, as the value guards need them.
#pragma once

#include <string>
#include <vector>

#include "lens/lens.h"
#include "read/dictionary.h"

namespace dst::guard {

struct MemberRef {
  lens::EntityId entity = 0;
  lens::MemberId member = 0;
  auto operator<=>(const MemberRef&) const = default;
};

// `none` is also the answer for a caller who may see other rows than the prober saw.
enum class Coverage { none, partial, complete };

// None of these reads a user table, or tells the caller of a value that they could not read.
class SavedValues : public read::Dictionary {
 public:
  virtual Coverage coverage(const lens::Lens& lens, MemberRef column) = 0;

  // The column's values that `key` finds, by their own key or by another name.
  virtual std::vector<std::string> with_key(const lens::Lens& lens, MemberRef column,
                                            const std::string& key) = 0;

  virtual std::vector<std::string> all(const lens::Lens& lens, MemberRef column) = 0;
};

}  // namespace dst::guard
