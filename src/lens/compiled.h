// A lens as ASCII text that loads with no YAML and no catalog work.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lens/lens.h"

namespace dst::lens {

// Equal lenses give equal text.
std::string to_compiled(const Lens& lens);

// None if the text is damaged, or was written in another version of the form.
std::optional<Lens> from_compiled(std::string_view text);

// Sets Join::blocked in `to` as it is in `from`, for the joins that link the same rows in both.
void copy_blocked_joins(const Lens& from, Lens& to);

}  // namespace dst::lens
