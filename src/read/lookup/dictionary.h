// The stored values that dst_probe saved, as far as the caller may know of them.
#pragma once

#include <string>
#include <vector>

#include "lens/calendar_table.h"
#include "lens/lens.h"

namespace dst::read {

struct StoredValue {
  std::string key;  // The key that found it.
  lens::EntityId entity = 0;
  lens::MemberId member = 0;
  std::string value;
  // Found by a country's other name, code or adjective ("United States" for 'USA'), not its own
  // key.
  bool other_name = false;
};

// Why a name is looked for in the data, from the weakest reason to the strongest.
enum class Suspicion {
  rival,    // It is a stored value of another column.
  unknown,  // Nothing explains it.
  named,    // The question says that it is of this column.
};

struct Search {
  lens::EntityId entity = 0;
  lens::MemberId member = 0;
  Suspicion suspicion = Suspicion::unknown;
  std::vector<std::string> names;  // As typed.
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the generated comparison.
  auto operator<=>(const Search&) const = default;
};

class Dictionary : public lens::CalendarSource {
 public:
  // The values whose text::value_key is one of `keys`. Reads no user table where the caller sees
  // what the prober saw.
  virtual std::vector<StoredValue> find(const lens::Lens& lens,
                                        const std::vector<std::string>& keys) = 0;

  // The column's values with the key of one of the names, read as the caller if its dictionary may
  // lack them. One with no data behind it finds none.
  virtual std::vector<StoredValue> search(const lens::Lens& /*lens*/, const Search& /*search*/) {
    return {};
  }
};

}  // namespace dst::read
