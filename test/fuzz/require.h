// How a fuzzer states a promise.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace dst::test {

inline void require(bool holds, const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  if (holds) return;
  std::fprintf(stderr, "%s:%d: a promise is broken\n", file, line);
  std::abort();
}

}  // namespace dst::test
