#include "model/provider/wire.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/json.h"
#include "model/json.h"

namespace dst::model {
namespace {

constexpr int max_output_tokens = 4096;  // Hidden reasoning counts against it too.
constexpr int short_output_tokens = 1024;
constexpr std::size_t max_text_bytes = std::size_t{32} * 1024;
constexpr double max_counted_tokens = 10'000'000;
constexpr const char* schema_name = "reply";

Failure malformed() { return {"the provider's reply was not in the expected format"}; }
Failure cut_off() { return {"the model's reply was cut off"}; }
Failure refused() { return {"the model refused the request"}; }

std::string with_path(const std::string& base, const char* path) {
  const std::size_t query = std::min(base.find('?'), base.size());
  std::string url = base.substr(0, query);
  while (url.ends_with('/')) url.pop_back();
  return url + path + base.substr(query);
}

void add_turns(const Prompt& prompt, Json& messages) {
  for (const Turn& turn : prompt.turns) {
    messages.push_back({{"role", turn.from_model ? "assistant" : "user"}, {"content", turn.text}});
  }
}

// For a server that does not take the schema beside the prompt.
std::string system_with_schema(const Prompt& prompt) {
  return prompt.system +
         "\nReply with one JSON object and nothing else. Its schema: " + prompt.schema;
}

Json openai_body(const Dialect& dialect, const Prompt& prompt) {
  const bool describes = !prompt.schema.empty() && dialect.schema != Dialect::Schema::enforced;
  Json body;
  body["messages"].push_back(
      {{"role", "system"}, {"content", describes ? system_with_schema(prompt) : prompt.system}});
  add_turns(prompt, body["messages"]);
  // With no limit, a server gives the reply what is left of the context.
  if (!dialect.short_context) {
    body[dialect.max_completion_tokens ? "max_completion_tokens" : "max_tokens"] =
        max_output_tokens;
  }
  if (prompt.schema.empty() || dialect.schema == Dialect::Schema::described) return body;
  body["response_format"]["type"] = describes ? "json_object" : "json_schema";
  if (describes) return body;
  body["response_format"]["json_schema"] = {
      {"name", schema_name}, {"strict", true}, {"schema", parse_ordered_json(prompt.schema)}};
  return body;
}

Json anthropic_body(const Dialect& dialect, const Prompt& prompt) {
  Json body = {{"system", prompt.system},
               {"max_tokens", dialect.short_context ? short_output_tokens : max_output_tokens}};
  add_turns(prompt, body["messages"]);
  if (prompt.schema.empty()) return body;
  const Json schema = parse_ordered_json(prompt.schema);
  switch (dialect.schema) {
    case Dialect::Schema::enforced:
      body["output_config"]["format"] = {{"type", "json_schema"}, {"schema", schema}};
      break;
    case Dialect::Schema::loose:
      body["tools"].push_back({{"name", schema_name}, {"input_schema", schema}});
      body["tool_choice"] = {{"type", "tool"}, {"name", schema_name}};
      break;
    case Dialect::Schema::described:
      body["system"] = system_with_schema(prompt);
      break;
  }
  return body;
}

// A string, or blocks of which only some are text.
std::string text_of_content(const Reply& content) {
  if (content.is_string()) return content.get<std::string>();
  std::string text;
  if (!content.is_array()) return text;
  for (const Reply& block : content) {
    if (text_field(block, "type") == "text") text += text_field(block, "text");
  }
  return text;
}

// The opening tag may have been the end of the prompt. In a JSON reply, a tag is only data.
Result<std::string> without_reasoning(std::string text) {
  using Tags = std::pair<std::string_view, std::string_view>;
  for (const auto& [opener, closer] :
       {Tags{"<think>", "</think>"}, Tags{"<thinking>", "</thinking>"},
        Tags{"<thought>", "</thought>"}, Tags{"[THINK]", "[/THINK]"}}) {
    if (!parse_reply(text).is_null()) break;
    if (const std::size_t close = text.rfind(closer); close != std::string::npos) {
      const std::size_t open = text.find(opener);
      const std::size_t begin = open < close ? open : 0;
      text.erase(begin, close + closer.size() - begin);
      text.erase(0, text.find_first_not_of(" \t\r\n"));
    }
    if (text.find(opener) != std::string::npos) return cut_off();
  }
  return text;
}

long token_count(const Reply& reply, const char* key) {
  const Reply& count = field(field(reply, "usage"), key);
  if (!count.is_number()) return 0;
  return static_cast<long>(std::clamp(count.get<double>(), 0.0, max_counted_tokens));
}

Result<std::string> read_openai(const Reply& reply, Usage& usage) {
  usage.input_tokens += token_count(reply, "prompt_tokens");
  usage.output_tokens += token_count(reply, "completion_tokens");
  const Reply& choices = field(reply, "choices");
  if (!choices.is_array() || choices.empty()) return malformed();
  const Reply& message = field(choices.front(), "message");
  const std::string reason = text_field(choices.front(), "finish_reason");
  if (reason == "content_filter" || !text_field(message, "refusal").empty()) return refused();
  if (reason == "length" || reason == "model_length") return cut_off();
  if (reason != "stop" && reason != "eos" && reason != "eos_token") return malformed();
  return without_reasoning(text_of_content(field(message, "content")));
}

Result<std::string> read_anthropic(const Reply& reply, Usage& usage) {
  usage.input_tokens += token_count(reply, "input_tokens");
  usage.output_tokens += token_count(reply, "output_tokens");
  const std::string reason = text_field(reply, "stop_reason");
  if (reason == "refusal") return refused();
  if (reason == "max_tokens" || reason == "model_context_window_exceeded") return cut_off();
  const Reply& blocks = field(reply, "content");
  if ((reason != "end_turn" && reason != "tool_use") || !blocks.is_array()) return malformed();
  for (const Reply& block : blocks) {
    if (text_field(block, "type") == "tool_use") return print_json(field(block, "input"));
  }
  return without_reasoning(text_of_content(blocks));
}

// Scaled to length 1; empty if it cannot be.
Vector read_vector(const Reply& numbers) {
  if (!numbers.is_array()) return {};
  double squares = 0;
  for (const Reply& number : numbers) {
    if (!number.is_number()) return {};
    squares += number.get<double>() * number.get<double>();
  }
  if (!std::isnormal(squares)) return {};
  const double length = std::sqrt(squares);
  Vector vector;
  vector.reserve(numbers.size());
  for (const Reply& number : numbers) {
    vector.push_back(static_cast<float>(number.get<double>() / length));
  }
  return vector;
}

}  // namespace

std::string chat_url(Format format, const std::string& base) {
  return with_path(base, format == Format::openai ? "/chat/completions" : "/messages");
}

std::string embedding_url(const std::string& base) { return with_path(base, "/embeddings"); }

std::vector<std::string> request_headers(Format format, const Dialect& dialect,
                                         const std::string& key) {
  // An empty Expect stops libcurl from waiting for a go-ahead before it sends a long body.
  std::vector<std::string> headers = {"Content-Type: application/json", "Expect:"};
  if (format == Format::anthropic) headers.emplace_back("anthropic-version: 2023-06-01");
  const char* name = dialect.key_as_api_key ? "api-key: " : "Authorization: Bearer ";
  if (!key.empty()) headers.push_back((format == Format::openai ? name : "x-api-key: ") + key);
  return headers;
}

std::string chat_body(Format format, const Dialect& dialect, const std::string& model,
                      const Prompt& prompt) {
  Json body =
      format == Format::openai ? openai_body(dialect, prompt) : anthropic_body(dialect, prompt);
  body["model"] = model;
  if (dialect.takes_temperature) body["temperature"] = prompt.temperature.value_or(0);
  return print_ordered_json(body);
}

std::string embedding_body(const std::string& model, const std::vector<std::string>& texts) {
  return print_ordered_json({{"model", model}, {"input", texts}});
}

Result<std::string> read_chat(Format format, std::string_view body, Usage& usage) {
  const Reply reply = parse_reply(body);
  Result<std::string> result =
      format == Format::openai ? read_openai(reply, usage) : read_anthropic(reply, usage);
  if (const auto* text = std::get_if<std::string>(&result)) {
    if (text->find_first_not_of(" \t\r\n") == std::string::npos) {
      return Failure{"the model's reply was empty"};
    }
    if (text->size() > max_text_bytes) return Failure{"the provider's reply was too large"};
  }
  return result;
}

Result<std::vector<Vector>> read_embeddings(std::string_view body, std::size_t count,
                                            Usage& usage) {
  const Reply reply = parse_reply(body);
  usage.input_tokens += token_count(reply, "prompt_tokens");
  const Reply& items = field(reply, "data");
  if (!items.is_array() || items.size() != count) return malformed();
  std::vector<Vector> vectors(count);
  const auto lacks_index = [](const Reply& item) { return field(item, "index").is_null(); };
  const bool in_order = std::all_of(items.begin(), items.end(), lacks_index);
  for (std::size_t i = 0; i < count; ++i) {
    // Gemini leaves out an index of 0.
    const Reply index = lacks_index(items[i]) ? Reply(in_order ? i : 0) : field(items[i], "index");
    if (!index.is_number_unsigned() || index.get<std::size_t>() >= count) return malformed();
    vectors[index.get<std::size_t>()] = read_vector(field(items[i], "embedding"));
  }
  // A repeated index leaves another one empty.
  for (const Vector& vector : vectors) {
    if (vector.empty() || vector.size() != vectors.front().size()) return malformed();
  }
  return vectors;
}

}  // namespace dst::model
