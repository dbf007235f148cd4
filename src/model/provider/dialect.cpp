#include "model/provider/dialect.h"

#include <algorithm>
#include <initializer_list>

namespace dst::model {
namespace {

bool holds_any(const std::string& text, std::initializer_list<const char*> phrases) {
  return std::ranges::any_of(
      phrases, [&](const char* phrase) { return text.find(phrase) != std::string::npos; });
}

bool rejects(const HttpReply& reply, std::initializer_list<const char*> phrases) {
  return (reply.status == 400 || reply.status == 422) && holds_any(reply.body, phrases);
}

}  // namespace

Dialect first_dialect(Format format, const std::string& url) {
  return {.key_as_api_key =
              format == Format::openai && holds_any(url, {"/deployments/", "api-version="})};
}

Dialect adapt_chat(Format format, Dialect dialect, bool has_schema, const HttpReply& reply) {
  if (reply.status == 401) dialect.key_as_api_key = false;
  if (rejects(reply, {"temperature"})) dialect.takes_temperature = false;
  if (rejects(reply, {"context length", "context limit", "max_model_len", "max_new_tokens",
                      "tokens' is too large", "tokens is too large"})) {
    dialect.short_context = true;
  } else if (format == Format::openai && rejects(reply, {"max_completion_tokens"})) {
    dialect.max_completion_tokens = true;
  }
  if (has_schema &&
      rejects(reply, {"response_format", "json_object", "output_config", "output format",
                      "tool_choice", "grammar", "schema", "Schema"})) {
    const bool enforced = dialect.schema == Dialect::Schema::enforced;
    dialect.schema = enforced ? Dialect::Schema::loose : Dialect::Schema::described;
  }
  return dialect;
}

Dialect adapt_embedding(Dialect dialect, std::size_t texts_sent, const HttpReply& reply) {
  if (reply.status == 401) dialect.key_as_api_key = false;
  if (texts_sent > 1 && (reply.status == 413 || rejects(reply, {"batch"}))) {
    dialect.batch_size = texts_sent / 2;
  }
  return dialect;
}

}  // namespace dst::model
