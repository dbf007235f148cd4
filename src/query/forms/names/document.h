// A request's JSON as a tree whose nodes know their place, and whose numbers keep every digit.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dst::query {

inline constexpr std::size_t max_request_bytes = std::size_t{256} * 1024;
inline constexpr std::size_t max_request_depth = 100;  // Of arrays and objects.

using Words = std::vector<std::string>;

// Whatever finds the wrong shape throws an Error that names the place.
struct Json {
  enum class Kind { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  std::string text;  // Of a boolean, a number or a string.
  std::vector<Json> items;
  std::string key;  // In the object that holds it.
  const Json* parent = nullptr;

  [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }

  // "where[2].any[0]"
  [[nodiscard]] std::string place() const;
  [[noreturn]] void fail(const std::string& fault, std::string hint = {}) const;
  [[noreturn]] void expected(const std::string& what) const;

  // A key whose value is null counts as absent.
  [[nodiscard]] const Json* find(std::string_view name) const;
  [[nodiscard]] const Json& at(std::string_view name) const;
  [[nodiscard]] std::span<const Json> list_at(std::string_view name) const;
  [[nodiscard]] bool flag_at(std::string_view name) const;
  void allow_keys(const Words& names) const;

  // The one key of an object that is among `names`. `what` is "a value" or the like.
  [[nodiscard]] const Json& head(const Words& names, const std::string& what) const;

  [[nodiscard]] std::span<const Json> list() const;
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const std::string& scalar() const;
  [[nodiscard]] std::size_t count(std::size_t least, std::size_t most) const;

  // Which of the words the string is, whatever its case.
  [[nodiscard]] std::size_t one_of(const Words& words) const;
};

// Throws an Error for text that is not JSON, or is past the limits.
std::unique_ptr<const Json> parse_request(std::string_view text);

void check_request_size(std::size_t bytes);

// On one line. `replace` may give other JSON text for a node.
using Replace = std::function<std::optional<std::string>(const Json&)>;
std::string print_request(const Json& json, const Replace& replace = nullptr);

std::string json_string(const std::string& text);

// In quotes, and cut short if it is long.
std::string as_typed(std::string_view text);

}  // namespace dst::query
