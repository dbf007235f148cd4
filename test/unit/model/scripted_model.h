// A model that gives set replies, the last one for ever, and keeps what it was asked.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "model/model.h"

namespace dst::test {

struct ScriptedModel : model::Model {
  explicit ScriptedModel(std::vector<model::Result<std::string>> replies)
      : replies(std::move(replies)) {}

  model::Result<std::string> complete(const model::Prompt& prompt) override {
    prompts.push_back(prompt);
    return replies.at(std::min(prompts.size(), replies.size()) - 1);
  }

  // All that would have left the server.
  [[nodiscard]] std::string sent() const {
    std::string text;
    for (const model::Prompt& prompt : prompts) {
      text += prompt.system + prompt.schema;
      for (const model::Turn& turn : prompt.turns) text += turn.text;
    }
    return text;
  }

  std::vector<model::Result<std::string>> replies;
  std::vector<model::Prompt> prompts;
};

}  // namespace dst::test
