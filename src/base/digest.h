// Keys as they are stored: short, and the same in every encoding and build.
#pragma once

#include <cstdint>
#include <string_view>

namespace dst {

// 64-bit FNV-1a.
constexpr std::int64_t digest(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return static_cast<std::int64_t>(hash);
}

}  // namespace dst
