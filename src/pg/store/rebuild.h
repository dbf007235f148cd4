// What dst derives from a lens's stored sources: its compiled text, the router's words, and the
// keys of its dictionaries, certified answers and rulings.
//
// A lens is outdated if another edition derived them. Askers then work out in memory what they
// need, so they write nothing and wait for nobody, while a worker rebuilds what is stored.
#pragma once

#include <string>

namespace dst::pg {

// Of dst, of the compiled form, and of the libraries that keys depend on.
const std::string& current_edition();

// Call it before storing anything that is keyed for the lens. Throws NotCompiled.
void rebuild_if_outdated(const std::string& lens);

// Asks for a worker that rebuilds every outdated lens, at most once until dst's tables change.
void request_rebuild();

}  // namespace dst::pg
