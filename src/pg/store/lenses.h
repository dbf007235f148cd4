// The applied lenses, cached in each backend and kept in step with their tables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "lens/lens.h"

namespace dst::pg {

// Throws an Error if there is no such lens, or the current user may not use it.
std::shared_ptr<const lens::Lens> find_lens(const std::string& name);

// The Error for a lens that does not exist. Its hint names only lenses that the user may use.
[[noreturn]] void throw_unknown_lens(const std::string& name);

// Whoever is calling. Null if there is no such lens.
std::shared_ptr<const lens::Lens> find_lens_unchecked(const std::string& name);

// Whether the lens may have changed with its tables since that table_generation().
bool has_drifted_since(const std::string& name, std::uint64_t generation);

// For the current user. False if there is no such lens.
bool may_use_lens(const std::string& name);

// In name order.
std::vector<std::string> usable_lens_names();

// As in pg/store/rebuild.h, whoever is calling.
bool is_outdated(const std::string& name);
std::vector<std::string> outdated_lenses();

// Why an outdated lens cannot be loaded, if it cannot. What goes through every lens passes it over.
std::optional<Error> compile_fault(const std::string& name);

// Whether a lens that the current user may use has such a fault. If so, they are warned of it.
bool skip_with_warning(const std::string& name);

// Saves what dst_probe found, under its lock: index in Lens::joins -> why the join is blocked. The
// others are cleared. A block outlives an apply that leaves its join as it was.
void set_blocked_joins(const lens::Lens& lens, const std::map<std::size_t, std::string>& reasons);

// Whether this backend would find that very lens again.
bool is_cached(const lens::Lens& lens);

}  // namespace dst::pg
