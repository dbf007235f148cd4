// A lens as ASCII text that loads with no YAML and no catalog work.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lens/context.h"
#include "lens/lens.h"

namespace dst::lens {

// How the text starts. Raise the number with any change to a Lens's parts, or to what loading makes
// of the same files. A lens that is stored in another form is compiled again from its files.
inline constexpr std::string_view compiled_form = "dst lens 5;";

// Equal lenses give equal text.
std::string to_compiled(const Lens& lens);

// None if the text is damaged, or was written in another version of the form.
std::optional<Lens> from_compiled(std::string_view text);

// Version 0.1.0 stored a lens's context only inside its compiled text. None if that is damaged.
std::optional<StoredContext> context_in_0_1_0(std::string_view text);

// Sets Join::blocked in `to` as it is in `from`, for the joins that link the same rows in both.
void copy_blocked_joins(const Lens& from, Lens& to);

}  // namespace dst::lens
