#include "gate/state.h"

#include <algorithm>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/json.h"
#include "text/format.h"

namespace dst::gate {
namespace {

using nlohmann::json;

constexpr std::size_t widest_excerpt = 200;

// jsonb holds numbers too large for a double, and one of them would fail the whole parse.
std::string shorten_numbers(std::string_view text) {
  constexpr std::size_t most_digits = 300;
  std::string shortened;
  std::size_t digits = 0;
  for (const char c : text) {
    digits = c >= '0' && c <= '9' ? digits + 1 : 0;
    if (digits <= most_digits) shortened += c;
  }
  return shortened;
}

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

}  // namespace

State::State(std::string_view text)
    : document_(std::make_shared<const json>(parse_json(shorten_numbers(text)))) {}

const json& State::at(const Path& path) const {
  static const json missing;
  const json* value = document_.get();
  for (const std::string& key : path) {
    const auto found = value->find(key);
    if (found == value->end()) return missing;
    value = &*found;
  }
  return *value;
}

bool State::is_true(const Path& path) const {
  const json& value = at(path);
  return value.is_boolean() && value.get<bool>();
}

bool State::is_truthy(const Path& path) const {
  const json& value = at(path);
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number()) return value.get<double>() != 0;
  if (value.is_string()) return !value.get_ref<const std::string&>().empty();
  return !value.empty();
}

bool State::says(const Path& path, std::string_view word) const {
  const auto* text = at(path).get_ptr<const std::string*>();
  return text != nullptr && std::ranges::equal(*text, word, {}, lower);
}

std::optional<double> State::number(const Path& path) const {
  const json& value = at(path);
  return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

std::optional<calendar::Instant> State::time(const Path& path) const {
  const auto* text = at(path).get_ptr<const std::string*>();
  return text != nullptr ? calendar::parse_instant(*text) : std::nullopt;
}

std::string State::excerpt(const Path& path) const {
  const json& value = at(path);
  if (value.is_number()) return print_json(value);
  return value.is_string() ? one_line(value.get<std::string>()) : "";
}

std::string inert(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' || c == '\x7f'; }, ' ');
  return text;
}

std::string one_line(std::string text) {
  return text::truncate(inert(std::move(text)), widest_excerpt);
}

}  // namespace dst::gate
