#include "model/json.h"

#include <nlohmann/json.hpp>

#include "base/json.h"

namespace dst::model {
namespace {

constexpr int max_depth = 32;
constexpr std::size_t max_choices = 250;

// The library copies and prints by recursion, and the server's text cannot hold a NUL.
bool is_safe(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') {
      if (text.substr(++i, 5) == "u0000") return false;
    } else if (c == '"') {
      in_string = !in_string;
    } else if (!in_string && (c == '[' || c == '{')) {
      if (++depth > max_depth) return false;
    } else if (!in_string && (c == ']' || c == '}')) {
      --depth;
    }
  }
  return true;
}

}  // namespace

Reply parse_reply(std::string_view text) {
  if (!is_safe(text)) return nullptr;
  Reply value = parse_json(text);
  if (value.is_discarded()) return nullptr;
  return value;
}

Reply parse_object_in(std::string_view text) {
  const std::size_t first = text.find('{');
  const std::size_t last = text.rfind('}');
  if (last == std::string_view::npos || first > last) return nullptr;
  return parse_reply(text.substr(first, last + 1 - first));
}

const Reply& field(const Reply& value, const char* key) {
  static const Reply absent;
  const auto found = value.find(key);
  return found != value.end() ? *found : absent;
}

std::string text_field(const Reply& value, const char* key) {
  const Reply& text = field(value, key);
  return text.is_string() ? text.get<std::string>() : std::string();
}

Json object_schema(const Json& properties) {
  Json required = Json::array();
  for (const auto& property : properties.items()) required.push_back(property.key());
  return {{"type", "object"},
          {"properties", properties},
          {"required", required},
          {"additionalProperties", false}};
}

Json array_schema(const Json& items) { return {{"type", "array"}, {"items", items}}; }

Json choice_schema(const std::vector<std::string>& choices) {
  Json schema = {{"type", "string"}};
  if (!choices.empty() && choices.size() <= max_choices) schema["enum"] = choices;
  return schema;
}

}  // namespace dst::model
