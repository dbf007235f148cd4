#include "answer/output/json_text.h"

#include "base/array_text.h"
#include "base/strings.h"

namespace dst::answer {
namespace {

// PostgreSQL prints a finite number as JSON does.
bool is_finite_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789.e+-") == std::string_view::npos;
}

std::string indented(char open, const std::vector<std::string>& items, char close, int depth) {
  if (items.empty()) return {open, close};
  const std::string margin = '\n' + std::string(2 * static_cast<std::size_t>(depth), ' ');
  return open + margin + "  " + join(items, ',' + margin + "  ") + margin + close;
}

}  // namespace

std::string json_string(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string json = "\"";
  json.reserve(text.size() + 2);
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\') {
      json += {'\\', c};
    } else if (c == '\n') {
      json += "\\n";
    } else if (byte < 0x20) {
      json += {'\\', 'u', '0', '0', hex[byte / 16], hex[byte % 16]};
    } else {
      json += c;
    }
  }
  json += '"';
  return json;
}

std::string json_strings(const std::vector<std::string>& texts) {
  std::vector<std::string> items;
  items.reserve(texts.size());
  for (const std::string& text : texts) items.push_back(json_string(text));
  return json_array(items);
}

std::string json_cell(const Cell& cell, Type type) {
  if (!cell) return "null";
  const bool bare =
      type == Type::boolean || type == Type::json || (is_numeric(type) && is_finite_number(*cell));
  return bare ? *cell : json_string(*cell);
}

std::string json_cell(const Cell& cell, const Column& column) {
  if (!cell || column.type != Type::array) return json_cell(cell, column.type);
  return bracketed_array(*cell, [&](const Cell& element) -> std::string {
    if (element && column.element == Type::boolean) return element == "t" ? "true" : "false";
    return json_cell(element, column.element == Type::money ? Type::text : column.element);
  });
}

std::string json_array(const std::vector<std::string>& items) {
  return '[' + join(items, ", ") + ']';
}

std::string json_lines(const std::vector<std::string>& items, int depth) {
  return indented('[', items, ']', depth);
}

JsonObject& JsonObject::raw(std::string_view key, std::string_view json) {
  members_.push_back(json_string(key));
  members_.back().append(": ").append(json);
  return *this;
}

JsonObject& JsonObject::text(std::string_view key, std::string_view value) {
  return raw(key, json_string(value));
}

JsonObject& JsonObject::text_if_any(std::string_view key, std::string_view value) {
  return value.empty() ? *this : text(key, value);
}

std::string JsonObject::line() const { return '{' + join(members_, ", ") + '}'; }

std::string JsonObject::lines(int depth) const { return indented('{', members_, '}', depth); }

}  // namespace dst::answer
