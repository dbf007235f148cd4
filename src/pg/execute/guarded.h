// SQL that is not dst's own runs here: as the caller, read-only, rolled back, under dst.timeout,
// with the lens's search_path and time zone. Only those two fields of the lens are read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "base/rows.h"
#include "guard/inspection.h"
#include "lens/lens.h"
#include "pg/edge/boundary.h"

namespace dst::pg {

class Spool;

// Past either, the query fails.
inline constexpr std::size_t max_result_bytes = std::size_t{64} * 1024 * 1024;
inline constexpr std::size_t max_sql_bytes = std::size_t{1024} * 1024;

// The code of the Failure when dst.timeout ran out. Any other cancel is thrown, not returned.
inline constexpr const char* timed_out = "57014";

// Runs `work`, which calls the server, inside the guard. What it pallocs is freed at the end.
std::optional<Failure> guarded(const lens::Lens& lens, const std::function<void()>& work);

// Analyses one SELECT without running it.
std::variant<std::shared_ptr<const guard::Inspection>, Failure> inspect_select(
    const lens::Lens& lens, const std::string& sql);

// Runs one SELECT. If it was inspected, what runs is what was inspected. With a `spool`, that gets
// every row, and the result is never truncated.
std::variant<Rows, Failure> run_select(const lens::Lens& lens, const std::string& sql,
                                       std::size_t max_rows, Spool* spool = nullptr);

// How many runs have failed only because their tables changed after they were analysed.
std::uint64_t overtaken_statements();

}  // namespace dst::pg
