// The dictionaries, as the value guards need them.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/outcome.h"
#include "lens/lens.h"
#include "read/lookup/dictionary.h"

namespace dst::guard {

using lens::MemberRef;

// `none` is also the answer for a caller who may see other rows than the prober saw.
enum class Coverage { none, partial, complete };

// What the catalog says of a text column now.
struct ColumnTraits {
  // A unique or foreign key has it, so values that differ by case are different values.
  bool is_code = false;
  bool is_small = false;  // Its table is a few pages.
  std::size_t pages = 0;  // Of its table, if that holds all its rows itself.
  bool is_partition_key = false;
  std::string key_type;  // Of a b-tree that it leads; else empty.
  bool holds_stray_bytes = false;
  bool has_character_codes = true;
};

// None of these scans a user table, or tells the caller of a value that they could not read.
class SavedValues : public read::Dictionary {
 public:
  virtual Coverage coverage(const lens::Lens& lens, MemberRef column) = 0;

  // The column's values that `key` finds, by their own key or by another name.
  virtual std::vector<std::string> with_key(const lens::Lens& lens, MemberRef column,
                                            const std::string& key) = 0;

  virtual std::vector<std::string> all(const lens::Lens& lens, MemberRef column) = 0;

  virtual ColumnTraits traits(const lens::Lens& lens, MemberRef column) = 0;

  // merged_spellings() of the column, if its dictionary is complete and no write has come since.
  virtual std::optional<std::map<std::string, std::string>> merged(const lens::Lens& lens,
                                                                   MemberRef column) = 0;

  // Why a look-up of this ask could not read that lens's data, or with null any lens's. It then
  // found nothing, which proves nothing.
  [[nodiscard]] virtual std::optional<NonAnswer> failure(const lens::Lens* /*lens*/) const {
    return std::nullopt;
  }
};

}  // namespace dst::guard
