// The stored values that dst_probe saved, as far as the caller may know of them.
#pragma once

#include <string>
#include <vector>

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

class Dictionary {
 public:
  virtual ~Dictionary() = default;

  // The values whose text::value_key is one of `keys`. Reads no user table where the caller sees
  // what the prober saw.
  virtual std::vector<StoredValue> find(const lens::Lens& lens,
                                        const std::vector<std::string>& keys) = 0;
};

}  // namespace dst::read
