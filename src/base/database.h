// The database as the core sees it. All is done as the caller, read-only, under the timeout, with
// the lens's search_path and time zone. A failure is an `error`: `timeout` or `query_failed`.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "base/outcome.h"
#include "base/rows.h"

namespace dst {

namespace guard {
struct Inspection;
}
namespace lens {
struct Lens;
}

class Database {
 public:
  virtual ~Database() = default;

  // Analyses one SELECT and runs nothing. Cheap when the same SQL was seen before.
  virtual Outcome<std::shared_ptr<const guard::Inspection>> inspect(const lens::Lens& lens,
                                                                    const std::string& sql) = 0;

  // Runs one SELECT, which needs no LIMIT: past `max_rows` the result is `truncated`.
  virtual Outcome<Rows> run(const lens::Lens& lens, const std::string& sql,
                            std::size_t max_rows) = 0;
};

}  // namespace dst
