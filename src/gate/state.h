// A JSON document that an outside job wrote, and that may hold anything.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "calendar/instant.h"

namespace dst::gate {

// Nothing here throws on its input: what is malformed, or of the wrong type, is missing.
class State {
 public:
  using Path = std::vector<std::string>;  // Keys, from the top.

  explicit State(std::string_view json);

  // JSON true, and nothing else.
  [[nodiscard]] bool is_true(const Path& path) const;

  // There, and not false, 0, null or empty.
  [[nodiscard]] bool is_truthy(const Path& path) const;

  // A string that is `word`, which is in lower case, in any case.
  [[nodiscard]] bool says(const Path& path, std::string_view word) const;

  [[nodiscard]] std::optional<double> number(const Path& path) const;
  [[nodiscard]] std::optional<calendar::Instant> time(const Path& path) const;

  // A string or a number, as one short line for a message. Empty for anything else.
  [[nodiscard]] std::string excerpt(const Path& path) const;

 private:
  [[nodiscard]] const nlohmann::json& at(const Path& path) const;

  std::shared_ptr<const nlohmann::json> document_;
};

// Someone else's text, with a space for each control character.
std::string inert(std::string text);

// The same, cut to fit a message.
std::string one_line(std::string text);

}  // namespace dst::gate
