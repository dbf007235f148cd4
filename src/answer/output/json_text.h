// JSON written as text, because a JSON library would round the numbers and choose the layout.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/rows.h"

namespace dst::answer {

std::string json_string(std::string_view text);
std::string json_strings(const std::vector<std::string>& texts);

// A number keeps every digit. One that JSON cannot hold (NaN, Infinity) becomes a string.
std::string json_cell(const Cell& cell, Type type);
std::string json_cell(const Cell& cell, const Column& column);

// Of items that are JSON already: on one line, or one a line inside a member at `depth`.
std::string json_array(const std::vector<std::string>& items);
std::string json_lines(const std::vector<std::string>& items, int depth);

class JsonObject {
 public:
  JsonObject& raw(std::string_view key, std::string_view json);
  JsonObject& text(std::string_view key, std::string_view value);
  JsonObject& text_if_any(std::string_view key, std::string_view value);

  [[nodiscard]] std::string line() const;
  [[nodiscard]] std::string lines(int depth) const;

 private:
  std::vector<std::string> members_;
};

}  // namespace dst::answer
