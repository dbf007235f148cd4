// Where servers of one wire format differ, as learnt from what they reject.
#pragma once

#include <cstddef>
#include <string>

#include "model/provider/http.h"

namespace dst::model {

enum class Format { openai, anthropic };

// Each part starts at what most servers accept, and changes in one direction only.
struct Dialect {
  enum class Schema {
    enforced,
    loose,  // OpenAI's JSON mode, or a tool that Anthropic's model must call.
    described,
  };

  bool takes_temperature = true;
  bool max_completion_tokens = false;  // OpenAI's reasoning models refuse `max_tokens`.
  bool short_context = false;          // The usual limit on output does not fit beside a prompt.
  Schema schema = Schema::enforced;
  bool key_as_api_key = false;  // Azure's header. Its Entra tokens go as any other key does.
  std::size_t batch_size = 32;  // Of embeddings.
  bool operator==(const Dialect&) const = default;
};

Dialect first_dialect(Format format, const std::string& url);

// The dialect that this reply calls for; unchanged if it names no cause that one would mend.
Dialect adapt_chat(Format format, Dialect dialect, bool has_schema, const HttpReply& reply);
Dialect adapt_embedding(Dialect dialect, std::size_t texts_sent, const HttpReply& reply);

}  // namespace dst::model
