// Usage: mock_provider DIR [CERTIFICATE KEY]
// A scripted model provider on loopback, for both wire formats and for embeddings. It writes its
// port to DIR/port, and each request as a line of JSON to DIR/requests. A request takes the first
// line of DIR/chat or DIR/embeddings; the last line is never used up. A line is one of:
//
//   say TEXT               a finished reply
//   cut TEXT               a reply that ran out of tokens
//   refuse                 a refusal
//   embed                  for each input, a vector that counts its words
//   raw BODY               HTTP 200 with just this body
//   status CODE [SECONDS]  an error that quotes the key, with Retry-After if given
//   redirect               HTTP 307 to /elsewhere on this server
//   hang                   no reply for an hour
//   endless                a body that never ends
//
// The model's name picks the habits of a real server (see `rejection` and `add_habits`), and a path
// with /deployments/ those of Azure. With a certificate, it speaks TLS.
#include <httplib.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

namespace {

using Json = nlohmann::json;
using httplib::Request;
using httplib::Response;

constexpr int input_tokens = 100;
constexpr int output_tokens = 10;
constexpr std::size_t dimensions = 256;

bool is_anthropic(const Request& request) { return request.path == "/v1/messages"; }

bool is_embedding(const Request& request) { return request.path.ends_with("/embeddings"); }
bool is_azure(const Request& request) { return request.path.starts_with("/openai/deployments/"); }

std::string key_of(const Request& request) {
  if (is_azure(request)) return request.get_header_value("api-key");
  return request.get_header_value(is_anthropic(request) ? "x-api-key" : "Authorization");
}

// Rejects what the real APIs reject, so that a test passes only on the right format.
bool is_well_formed(const Request& request, const Json& body) {
  if (!body.is_object() || !body.contains("model")) return false;
  if (is_embedding(request)) return body.value("input", Json()).is_array();
  const Json turns = body.value("messages", Json::array());
  if (turns.empty() || turns.back().value("role", "") != "user") return false;
  if (!is_anthropic(request)) return !body.contains("system") && !body.contains("output_config");
  return request.has_header("anthropic-version") && !request.has_header("Authorization") &&
         body.contains("max_tokens") && !body.contains("response_format") &&
         turns.front().value("role", "") == "user";
}

struct Rejection {
  int status = 0;
  std::string message;
};

std::optional<Rejection> rejection(const Request& request, const Json& body) {
  constexpr std::size_t tei_batch = 32;
  constexpr int vllm_room = 3000;  // What a prompt leaves of the context.
  const std::string model = body.value("model", "");
  const std::string format = body.value("/response_format/type"_json_pointer, "");
  if (is_azure(request) && key_of(request).empty()) return {{401, "Access denied."}};
  if (model == "tei" && body["input"].size() > tei_batch) {
    return {{413, "batch size 64 > maximum allowed batch size 32"}};
  }
  if (model == "vllm" &&
      body.value("max_tokens", body.value("max_completion_tokens", 0)) > vllm_room) {
    return {
        {400, "This model's maximum context length is 4096 tokens. However, you requested more."}};
  }
  if (model == "deepseek" && format == "json_schema") {
    return {{400, "This response_format type is unavailable now"}};
  }
  if (format == "json_object" && body["messages"].dump().find("JSON") == std::string::npos) {
    return {{400, "Prompt must contain the word 'json' to use 'response_format'"}};
  }
  if (model.starts_with("claude") && body.contains("output_config")) {
    return {{400, "The compiled grammar is too large, which would cause performance issues."}};
  }
  if (model == "claude-newer" && body.contains("tool_choice")) {
    return {{400, "tool_choice: type \"tool\" is not supported for this model."}};
  }
  return std::nullopt;
}

Json add_habits(const Json& body, const std::string& text, Json reply) {
  const std::string model = body.value("model", "");
  const auto content = "/choices/0/message/content"_json_pointer;
  if (model == "gemini") {
    std::reverse(reply["data"].begin(), reply["data"].end());
    reply["data"][0].erase("index");
  }
  if (model == "together") reply["choices"][0]["finish_reason"] = "eos";
  if (model == "reasoner") reply[content] = "<think>\nIs it {999}?\n</think>\n\n" + text;
  if (model == "mistral") {
    const Json thought = Json::array({{{"type", "text"}, {"text", "Is it {999}?"}}});
    reply[content] = {{{"type", "thinking"}, {"thinking", thought}},
                      {{"type", "text"}, {"text", text}}};
  }
  if (body.contains("tool_choice")) {
    reply["content"] = Json::array({{{"type", "tool_use"}, {"input", Json::parse(text)}}});
    reply["stop_reason"] = "tool_use";
  }
  return reply;
}

Json openai_reply(const std::string& verb, const std::string& text) {
  Json message = {{"role", "assistant"}, {"content", text}};
  if (verb == "refuse") message.update({{"content", nullptr}, {"refusal", "I cannot help."}});
  const Json choice = {{"message", message}, {"finish_reason", verb == "cut" ? "length" : "stop"}};
  return {{"choices", Json::array({choice})},
          {"usage", {{"prompt_tokens", input_tokens}, {"completion_tokens", output_tokens}}}};
}

Json anthropic_reply(const std::string& verb, const std::string& text) {
  const Json thinking = {{"type", "thinking"}, {"thinking", "Let me see."}};
  return {{"content", Json::array({thinking, {{"type", "text"}, {"text", text}}})},
          {"stop_reason", verb == "cut"      ? "max_tokens"
                          : verb == "refuse" ? "refusal"
                                             : "end_turn"},
          {"usage", {{"input_tokens", input_tokens}, {"output_tokens", output_tokens}}}};
}

// In reverse order, which the API allows.
Json embedding_reply(const Json& inputs) {
  Json data = Json::array();
  for (std::size_t i = inputs.size(); i-- > 0;) {
    std::vector<double> vector(dimensions);
    std::istringstream words(inputs[i].get<std::string>());
    for (std::string word; words >> word;) ++vector[std::hash<std::string>()(word) % dimensions];
    data.push_back({{"index", i}, {"embedding", vector}});
  }
  return {{"data", data}, {"usage", {{"prompt_tokens", inputs.size()}}}};
}

void fail(const Request& request, const std::string& arguments, Response& response) {
  std::string seconds;
  std::istringstream(arguments) >> response.status >> seconds;
  if (!seconds.empty()) response.set_header("Retry-After", seconds);
  const Json error = {{"error", {{"message", "Bad key: " + key_of(request)}}}};
  response.set_content(error.dump(), "application/json");
}

void send_forever(Response& response) {
  response.set_chunked_content_provider("application/json", [](auto, httplib::DataSink& sink) {
    const std::string spaces(4096, ' ');
    return sink.write(spaces.data(), spaces.size());
  });
}

class Provider {
 public:
  explicit Provider(std::filesystem::path directory) : directory_(std::move(directory)) {}

  void answer(const Request& request, Response& response) {
    const Json body = Json::parse(request.body, nullptr, false);
    const std::string line = next_line(request, body);
    const std::string verb = line.substr(0, line.find(' '));
    const std::string rest = line.substr(std::min(line.size(), verb.size() + 1));
    const auto send = [&](const std::string& text) {
      response.set_content(text, "application/json");
    };
    if (!is_well_formed(request, body)) return fail(request, "422", response);
    if (const std::optional<Rejection> rejected = rejection(request, body)) {
      response.status = rejected->status;
      return send(Json{{"error", {{"message", rejected->message}}}}.dump());
    }
    if (verb == "status") return fail(request, rest, response);
    if (verb == "raw") return send(rest);
    if (verb == "embed") return send(add_habits(body, "", embedding_reply(body["input"])).dump());
    if (verb == "redirect") return response.set_redirect("/elsewhere", 307);
    if (verb == "endless") return send_forever(response);
    if (verb == "hang") return std::this_thread::sleep_for(std::chrono::hours(1));
    const auto reply = is_anthropic(request) ? anthropic_reply : openai_reply;
    send(add_habits(body, rest, reply(verb, rest)).dump());
  }

 private:
  std::string next_line(const Request& request, const Json& body) {
    const std::lock_guard lock(mutex_);
    const Json record = {{"path", request.path},
                         {"key", key_of(request)},
                         {"client_port", request.remote_port},
                         {"body", body.is_discarded() ? Json() : body}};
    std::ofstream(directory_ / "requests", std::ios::app) << record << '\n';

    const auto path = directory_ / (is_embedding(request) ? "embeddings" : "chat");
    std::ifstream script(path);
    std::string line;
    std::getline(script, line);
    const std::string rest(std::istreambuf_iterator<char>(script), {});
    if (!rest.empty()) std::ofstream(path) << rest;
    return line;
  }

  std::filesystem::path directory_;
  std::mutex mutex_;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 && argc != 4) {
    std::cerr << "usage: mock_provider DIR [CERTIFICATE KEY]\n";
    return 2;
  }
  const std::filesystem::path directory = argv[1];
  Provider provider(directory);
  const std::unique_ptr<httplib::Server> owned =
      argc == 4 ? std::make_unique<httplib::SSLServer>(argv[2], argv[3])
                : std::make_unique<httplib::Server>();
  httplib::Server& server = *owned;
  server.new_task_queue = [] { return new httplib::ThreadPool(32); };  // Each hang holds one.
  server.set_keep_alive_max_count(1000);
  server.set_tcp_nodelay(true);
  server.Post(".*", [&](const Request& request, Response& response) {
    provider.answer(request, response);
  });
  std::ofstream(directory / "port") << server.bind_to_any_port("127.0.0.1") << '\n';
  return server.listen_after_bind() ? 0 : 1;
}
