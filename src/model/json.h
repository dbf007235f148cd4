// JSON to and from a party that is not trusted.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace dst::model {

using Json = nlohmann::ordered_json;  // For what is sent: a model writes keys in schema order.
using Reply = nlohmann::json;         // For what is received: many keys cost little.

// Null for text that is not JSON, nests too deeply or holds a NUL.
Reply parse_reply(std::string_view text);

// The object in a model's text, which may have a code fence around it; or null.
Reply parse_object_in(std::string_view text);

// Null where `value` is not an object, or lacks the key.
const Reply& field(const Reply& value, const char* key);

// Empty where the field is not a string.
std::string text_field(const Reply& value, const char* key);

// Parts of a schema that every provider takes in strict mode. All properties are required.
Json object_schema(const Json& properties);
Json array_schema(const Json& items);
Json choice_schema(const std::vector<std::string>& choices);  // Any string, if there are too many.

}  // namespace dst::model
