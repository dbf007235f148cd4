// A lens's compiled text, and the files and context that it is made from. No rights are checked.
#pragma once

#include <optional>
#include <string>

#include "base/error.h"
#include "lens/context.h"
#include "lens/lens.h"

namespace dst::pg {

// A stored lens whose files no longer load.
struct NotCompiled : Error {
  NotCompiled(const std::string& lens, const std::string& cause);
};

// From its compiled text if this version can read that, else from its files. Throws NotCompiled.
// It writes nothing.
lens::Lens read_stored_lens(const std::string& name);

// None if there is no such lens, or 0.1.0 stored it and it is damaged.
std::optional<lens::StoredContext> stored_context(const std::string& name);

// Replaces the compiled text and the context of a lens whose row is locked.
void save_compiled(const lens::Lens& lens);

}  // namespace dst::pg
