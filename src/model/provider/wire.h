// The OpenAI and Anthropic wire formats: requests out, replies in.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"
#include "model/provider/dialect.h"

namespace dst::model {

// A query string on the base URL stays at the end.
std::string chat_url(Format format, const std::string& base);
std::string embedding_url(const std::string& base);

// With no key, no credentials are sent.
std::vector<std::string> request_headers(Format format, const Dialect& dialect,
                                         const std::string& key);

std::string chat_body(Format format, const Dialect& dialect, const std::string& model,
                      const Prompt& prompt);
std::string embedding_body(const std::string& model, const std::vector<std::string>& texts);

// These add the reply's tokens to `usage`, also when it is of no use.
Result<std::string> read_chat(Format format, std::string_view body, Usage& usage);
Result<std::vector<Vector>> read_embeddings(std::string_view body, std::size_t count, Usage& usage);

}  // namespace dst::model
