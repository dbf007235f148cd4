#include "model/provider/error_text.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "base/strings.h"
#include "model/json.h"

namespace dst::model {
namespace {

constexpr std::size_t most_read = 4096;
constexpr std::size_t most_logged = 500;
constexpr std::size_t telling_length = 6;  // Of a part of a key.

// Only the message, since the rest of a reply may repeat the request.
std::string message_in(const Reply& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_array()) return value.empty() ? "" : message_in(value.front());
  for (const char* key : {"error", "message", "detail", "msg"}) {
    if (!value.contains(key)) continue;
    if (std::string message = message_in(field(value, key)); !message.empty()) return message;
  }
  return "";
}

// Providers quote a key whole, escaped, or with stars for its middle.
bool may_show_key(std::string_view word, std::string_view key) {
  if (word.find("**") != std::string::npos || word.find("key=") != std::string::npos) return true;
  const std::size_t length = std::min(telling_length, key.size());
  for (std::size_t at = 0; length > 0 && at + length <= word.size(); ++at) {
    if (key.find(word.substr(at, length)) != std::string::npos) return true;
  }
  return false;
}

}  // namespace

std::string error_text(std::string_view body, std::string_view key) {
  const Reply reply = parse_reply(body);
  std::string text = (reply.is_null() ? std::string(body) : message_in(reply)).substr(0, most_read);
  for (char& c : text) {
    if (static_cast<unsigned char>(c) > '~') c = '?';
    c = std::max(c, ' ');
  }
  std::vector<std::string> words = split(text, ' ');
  for (std::string& word : words) {
    if (may_show_key(word, key)) word = "[hidden]";
  }
  return join(words, " ").substr(0, most_logged);
}

}  // namespace dst::model
