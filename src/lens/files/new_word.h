// A word's meaning, written into the file where an author would have put it.
#pragma once

#include <string>

#include "base/outcome.h"
#include "lens/files/files.h"
#include "lens/lens.h"

namespace dst::lens {

struct FileEdit {
  std::string path;
  std::string text;
};

// `files` are those that the lens was loaded from, and all that the guess names is in the lens. A
// value's alias goes to a term about its column, which is made if there is none.
FileEdit with_word(const Lens& lens, const Files& files, const Guess& guess);

}  // namespace dst::lens
