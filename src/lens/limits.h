// The limits on a project. docs/lenses.md states them.
#pragma once

#include <cstddef>

namespace dst::lens::limit {

inline constexpr std::size_t megabyte = std::size_t{1024} * 1024;

inline constexpr std::size_t files = 20'000;
inline constexpr std::size_t file_bytes = 4 * megabyte;
inline constexpr std::size_t project_bytes = 32 * megabyte;  // Also with YAML aliases expanded.
inline constexpr std::size_t built_bytes = 256 * megabyte;   // Each lens copies what it shares.
inline constexpr std::size_t yaml_values = 1'000'000;        // In a project, aliases expanded.
inline constexpr std::size_t yaml_depth = 32;
inline constexpr std::size_t yaml_flow_marks = 200'000;  // "[", "{" and "," in one file.
inline constexpr std::size_t yaml_keys = 10'000;         // In one map.
inline constexpr std::size_t members = 5'000;  // Fields, dimensions and metrics of one entity.
inline constexpr std::size_t name_bytes = 63;
inline constexpr std::size_t sql_bytes = 65'536;      // One fragment, computed dimensions inlined.
inline constexpr std::size_t nesting = 16;            // Of metrics, and of computed dimensions.
inline constexpr std::size_t aggregates = 256;        // In one metric, operands expanded.
inline constexpr std::size_t ordered_values = 1'000;  // In a dimension's `order`.
inline constexpr int span_count = 10'000;             // Of a window or an offset.
inline constexpr std::size_t faults = 200;            // Loading stops at this many.

}  // namespace dst::lens::limit
