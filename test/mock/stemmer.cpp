// Loaded ahead of Snowball, this is an edition of it that disagrees on every stem.
#include <libstemmer.h>

#include <string>

namespace {
std::string last_stem;
}

#pragma GCC visibility push(default)
extern "C" {

const sb_symbol* sb_stemmer_stem(sb_stemmer* /*stemmer*/, const sb_symbol* word, int size) {
  last_stem.assign(word, word + size);
  last_stem += '_';
  return reinterpret_cast<const sb_symbol*>(last_stem.data());
}

int sb_stemmer_length(sb_stemmer* /*stemmer*/) { return static_cast<int>(last_stem.size()); }
}
#pragma GCC visibility pop
