#include "model/provider/provider.h"

#include <gmock/gmock.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <deque>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "model/provider/allowance.h"
#include "model/provider/error_text.h"

namespace dst::model {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// Time passes only in waits and requests.
struct FakeHttp : Http {
  HttpReply post(const HttpRequest& request) override {
    requests.push_back(request);
    clock += latency;
    HttpReply reply = replies.front();
    if (replies.size() > 1) replies.pop_front();
    return reply;
  }
  void wait(Milliseconds time) override {
    waits.push_back(time);
    clock += time;
  }
  std::chrono::steady_clock::time_point now() override { return clock; }

  std::deque<HttpReply> replies;
  std::vector<HttpRequest> requests;
  std::vector<Milliseconds> waits;
  Milliseconds latency{0};
  std::chrono::steady_clock::time_point clock;
};

HttpReply ok(std::string body) { return {.status = 200, .body = std::move(body)}; }

HttpReply hello() {
  return ok(R"({"choices": [{"message": {"content": "hello"}, "finish_reason": "stop"}],
                "usage": {"prompt_tokens": 7, "completion_tokens": 2}})");
}

HttpReply saying(const nlohmann::json& content, const std::string& reason = "stop") {
  const nlohmann::json choice = {{"message", {{"content", content}}}, {"finish_reason", reason}};
  return ok(nlohmann::json{{"choices", nlohmann::json::array({choice})}}.dump());
}

class ProviderTest : public testing::Test {
 protected:
  ~ProviderTest() override { std::filesystem::remove(file); }

  // The reply, or "failed: " and the cause.
  std::string ask(std::deque<HttpReply> replies) {
    http.replies = std::move(replies);
    provider.point_at(endpoint);
    const auto result = provider.complete({"rules", {{false, "hi"}}, R"({"type": "object"})"});
    const auto* failure = std::get_if<Failure>(&result);
    return failure != nullptr ? "failed: " + failure->cause : std::get<std::string>(result);
  }

  Result<std::vector<Vector>> embed_two(const std::string& data) {
    http.replies = {ok(R"({"data": )" + data + "}")};
    provider.point_at(endpoint);
    return provider.embed({"a", "b"});
  }

  void use_key(const std::string& text) {
    std::ofstream(file) << text;
    endpoint.key_file = file;
  }

  nlohmann::json last_body() { return nlohmann::json::parse(http.requests.back().body); }

  const std::string file = testing::TempDir() + "dst_provider_" + std::to_string(getpid());
  FakeHttp http;
  std::vector<std::string> log;
  Meter meter{.admit = [] { return std::nullopt; },
              .log = [this](const std::string& line) { log.push_back(line); }};
  Endpoint endpoint{.url = "http://127.0.0.1:1/v1/", .model = "small", .timeout = 10s};
  Provider provider{http, meter};
};

TEST_F(ProviderTest, SpeaksOpenAi) {
  use_key("\xEF\xBB\xBFsecret\r\n");
  EXPECT_EQ(ask({hello()}), "hello");
  EXPECT_EQ(http.requests[0].url, "http://127.0.0.1:1/v1/chat/completions");
  EXPECT_THAT(http.requests[0].headers, Contains("Authorization: Bearer secret"));
  EXPECT_EQ(last_body()["messages"][0]["role"], "system");
  EXPECT_EQ(last_body()["response_format"]["json_schema"]["schema"]["type"], "object");
  EXPECT_EQ(meter.usage.input_tokens, 7);
  EXPECT_EQ(meter.usage.output_tokens, 2);
}

TEST_F(ProviderTest, SpeaksAnthropic) {
  endpoint.format = Format::anthropic;
  use_key("secret");
  EXPECT_EQ(ask({ok(R"({"content": [{"type": "thinking"}, {"type": "text", "text": "hello"}],
                        "stop_reason": "end_turn"})")}),
            "hello");
  EXPECT_EQ(http.requests[0].url, "http://127.0.0.1:1/v1/messages");
  EXPECT_THAT(http.requests[0].headers, Contains("x-api-key: secret"));
  EXPECT_THAT(http.requests[0].headers, Not(Contains(HasSubstr("Authorization"))));
  EXPECT_EQ(last_body()["system"], "rules");
  EXPECT_EQ(last_body()["output_config"]["format"]["type"], "json_schema");
}

TEST_F(ProviderTest, KeepsAQueryStringLast) {
  endpoint.url = "http://127.0.0.1:1/deployments/d?api-version=1";
  ask({hello()});
  EXPECT_EQ(http.requests[0].url,
            "http://127.0.0.1:1/deployments/d/chat/completions?api-version=1");
}

TEST_F(ProviderTest, LearnsWhatAReasoningModelRefuses) {
  EXPECT_EQ(ask({{400, {}, "Use 'max_completion_tokens' instead."},
                 {400, {}, "'temperature' does not support 0"},
                 hello()}),
            "hello");
  ask({hello()});
  EXPECT_EQ(http.requests.size(), 4);
  EXPECT_TRUE(last_body().contains("max_completion_tokens"));
  EXPECT_FALSE(last_body().contains("max_tokens") || last_body().contains("temperature"));
}

TEST_F(ProviderTest, GivesTheSchemaAsAToolToAnOlderModel) {
  endpoint.format = Format::anthropic;
  EXPECT_EQ(ask({{400, {}, "output_config: not permitted"},
                 ok(R"({"content": [{"type": "tool_use", "input": {"a": 1}}],
                        "stop_reason": "tool_use"})")}),
            R"({"a":1})");
  EXPECT_EQ(last_body()["tool_choice"]["type"], "tool");
}

TEST_F(ProviderTest, LeavesOutALimitThatDoesNotFitTheContext) {
  for (const char* rejection :
       {"This model's maximum context length is 4096 tokens. However, you requested 4096 output",
        "'max_tokens' or 'max_completion_tokens' is too large: 4096."}) {
    endpoint.model = rejection;
    EXPECT_EQ(ask({{400, {}, rejection}, hello()}), "hello");
    EXPECT_FALSE(last_body().contains("max_tokens") ||
                 last_body().contains("max_completion_tokens"));
  }
  endpoint.format = Format::anthropic;
  ask({{400, {}, "input length and `max_tokens` exceed context limit"}});
  EXPECT_EQ(last_body()["max_tokens"], 1024);
}

TEST_F(ProviderTest, ForgetsADialectThatDidNotHelp) {
  EXPECT_THAT(ask({{400, {}, "maximum context length"}}), HasSubstr("HTTP 400"));
  ask({hello()});
  EXPECT_EQ(last_body()["max_tokens"], 4096);
}

TEST_F(ProviderTest, DescribesASchemaThatIsNotTaken) {
  const HttpReply rejection{422, {}, "response_format: unavailable"};
  EXPECT_EQ(ask({rejection, hello()}), "hello");
  EXPECT_EQ(last_body()["response_format"].dump(), R"({"type":"json_object"})");
  EXPECT_EQ(ask({rejection, hello()}), "hello");
  EXPECT_FALSE(last_body().contains("response_format"));
  EXPECT_THAT(last_body()["messages"][0]["content"], testing::EndsWith(R"({"type": "object"})"));
  EXPECT_THAT(ask({rejection}), HasSubstr("HTTP 422"));
  EXPECT_EQ(http.requests.size(), 5);
}

TEST_F(ProviderTest, SendsAzureItsHeaderAndThenAToken) {
  use_key("secret");
  endpoint.url = "http://127.0.0.1:1/openai/deployments/d?api-version=1";
  EXPECT_EQ(ask({{401}, hello()}), "hello");
  EXPECT_THAT(http.requests[0].headers, Contains("api-key: secret"));
  EXPECT_THAT(http.requests[0].headers, Not(Contains(HasSubstr("Authorization"))));
  EXPECT_THAT(http.requests[1].headers, Contains("Authorization: Bearer secret"));
}

TEST_F(ProviderTest, TakesOnlyTheAnswerFromAReply) {
  EXPECT_EQ(ask({saying("hello", "eos")}), "hello");
  EXPECT_THAT(ask({saying("hel", "model_length")}), HasSubstr("cut off"));
  for (const char* text : {"<think>{a}</think>\n\nhello", "so {a}</think>hello",
                           "[THINK]a[/THINK] hello", "hello<think>a</think>"}) {
    EXPECT_EQ(ask({saying(text)}), "hello") << text;
  }
  EXPECT_THAT(ask({saying("<think>it is 7")}), HasSubstr("cut off"));
  EXPECT_THAT(ask({saying("<think>it is 7</think>")}), HasSubstr("empty"));
  EXPECT_EQ(ask({saying(R"({"a": "</think>"})")}), R"({"a": "</think>"})");
}

TEST_F(ProviderTest, LogsWhatTheProviderSaid) {
  use_key("sk-0a1b2c3d4e");
  ask({{400, {}, R"({"error": {"message": "No\nsuch tool, 'sk-0a1b2c3d4e'", "input": "hi"}})"}});
  ask({ok(R"({"error": {"message": "upstream is down"}})")});
  ask({saying("error")});
  EXPECT_THAT(log, ElementsAre("request to model \"small\" failed: the provider answered HTTP 400 "
                               "(it rejected the request): No such tool, [hidden]",
                               testing::EndsWith("HTTP 200: upstream is down")));
}

TEST(ErrorText, ShowsNoPartOfTheKey) {
  const std::string key = "sk-0a1b2c/3d4e5f+6g7h8i";
  for (const std::string echo : {"sk-0a1b2c/3d4e5f+6g7h8i", "sk-0****7h8i", "sk-0a1b2c%2F3d4e5f",
                                 "(sk-0a1b2c\\/3d4e5f+6g7h8i).", "/v1?key=other"}) {
    EXPECT_EQ(error_text("<p>bad " + echo + " here", key), "<p>bad [hidden] here");
  }
  EXPECT_EQ(error_text(R"({"message": "bad \u0061bc"})", "abc"), "bad [hidden]");
  EXPECT_EQ(error_text(R"([{"error": "caf\u00e9"}])", ""), "caf??");
  EXPECT_EQ(error_text(R"({"detail": [{"msg": "too long", "input": "hi"}]})", key), "too long");
  EXPECT_EQ(error_text(std::string(495, 'x') + " " + key + " more", key).substr(494), "x [hid");
}

// The listener never accepts, so no TLS handshake ends.
TEST_F(ProviderTest, RetriesATimeoutInConnecting) {
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* general = reinterpret_cast<sockaddr*>(&address);
  ASSERT_EQ(
      ::bind(listener, general, size) + listen(listener, 1) + getsockname(listener, general, &size),
      0);
  const HttpReply timed_out =
      make_curl_http()->post({.url = "https://127.0.0.1:" + std::to_string(ntohs(address.sin_port)),
                              .timeout = 10min,
                              .connect_timeout = 20ms});
  close(listener);
  EXPECT_THAT(timed_out.fault, HasSubstr("in time"));
  EXPECT_EQ(ask({timed_out, hello()}), "hello");
  http.latency = endpoint.timeout;
  EXPECT_THAT(ask({timed_out, hello()}), HasSubstr("in time"));
}

TEST_F(ProviderTest, DoesNotLoopOnARejection) {
  EXPECT_THAT(ask({{400, {}, "temperature"}}), HasSubstr("HTTP 400"));
  EXPECT_EQ(http.requests.size(), 2);
}

TEST_F(ProviderTest, RetriesTwiceWithBackoff) {
  EXPECT_EQ(ask({{500}}), "failed: the provider answered HTTP 500");
  EXPECT_THAT(http.waits, ElementsAre(500ms, 1000ms));
  EXPECT_EQ(meter.usage.calls, 3);
}

TEST_F(ProviderTest, WaitsAsLongAsItIsTold) {
  EXPECT_EQ(ask({{429, {{"retry-after", "1.5"}}},
                 {429, {{"retry-after", "9"}, {"retry-after-ms", "20"}}},
                 hello()}),
            "hello");
  EXPECT_THAT(http.waits, ElementsAre(1500ms, 20ms));
}

TEST_F(ProviderTest, GivesUpAtOnceOnAWaitPastTheDeadline) {
  for (const char* after : {"60", "1e300", "Fri, 31 Dec 2100 23:59:59 GMT"}) {
    EXPECT_THAT(ask({{429, {{"retry-after", after}}}, hello()}), HasSubstr("HTTP 429")) << after;
  }
  EXPECT_THAT(http.waits, ElementsAre());
}

TEST_F(ProviderTest, OneDeadlineCoversAllTries) {
  http.latency = 3s;
  ask({{503}});
  ASSERT_EQ(http.requests.size(), 3);
  EXPECT_EQ(http.requests[1].timeout, 6500ms);
  EXPECT_EQ(http.requests[2].timeout, 2500ms);
}

TEST_F(ProviderTest, DoesNotRetryWhatCannotChange) {
  for (const HttpReply& reply :
       std::vector<HttpReply>{{401},
                              {404},
                              {307},
                              {429, {}, R"({"error": {"type": "insufficient_quota"}})"},
                              {500, {{"x-should-retry", "false"}}},
                              {.fault = "too large"}}) {
    EXPECT_THAT(ask({reply, hello()}), HasSubstr("failed")) << reply.status;
  }
}

TEST_F(ProviderTest, NeverRepeatsAProvidersText) {
  EXPECT_EQ(ask({{401, {}, R"({"error": {"message": "Incorrect key: secret"}})"}}),
            "failed: the provider answered HTTP 401 (it rejected the key)");
}

TEST_F(ProviderTest, SendsNothingWithoutOneCleanKey) {
  for (const std::string& text :
       std::vector<std::string>{"", "a\r\nX-Other: b", "two words", std::string(9000, 'k')}) {
    use_key(text);
    EXPECT_EQ(ask({hello()}), "failed: the key file does not hold just one key");
  }
  std::filesystem::remove(file);
  EXPECT_EQ(ask({hello()}), "failed: the key file could not be read");
  mkfifo(file.c_str(), 0600);
  EXPECT_EQ(ask({hello()}), "failed: the key file could not be read");
  EXPECT_EQ(meter.usage.calls, 0);
}

TEST_F(ProviderTest, RejectsRepliesThatAreNotWhole) {
  const auto choice = [](const std::string& json) { return ok(R"({"choices": [)" + json + "]}"); };
  EXPECT_THAT(ask({choice(R"({"message": {"content": "{}"}, "finish_reason": "length"})")}),
              HasSubstr("cut off"));
  EXPECT_THAT(ask({choice(R"({"message": {"refusal": "no"}, "finish_reason": "stop"})")}),
              HasSubstr("refused"));
  EXPECT_THAT(ask({choice(R"({"message": {"content": null}, "finish_reason": "stop"})")}),
              HasSubstr("empty"));
  for (const HttpReply& junk :
       {ok("<html>"), ok("[]"), ok(std::string(100'000, '[') + std::string(100'000, ']')),
        choice(""), choice("7"), choice(R"({"message": {"content": "x"}, "finish_reason": null})"),
        choice(R"({"message": {"content": "a\u0000b"}, "finish_reason": "stop"})")}) {
    EXPECT_THAT(ask({junk}), HasSubstr("not in the expected format"));
  }
}

TEST_F(ProviderTest, PlacesVectorsByIndexAndScalesThem) {
  const auto vectors =
      embed_two(R"([{"index": 1, "embedding": [0, 2]}, {"index": 0, "embedding": [3, 4]}])");
  EXPECT_THAT(std::get<0>(vectors), ElementsAre(Vector{0.6F, 0.8F}, Vector{0, 1}));
}

TEST_F(ProviderTest, PlacesVectorsThatLackAnIndex) {
  for (const char* data : {R"([{"embedding": [1, 0]}, {"index": 1, "embedding": [0, 1]}])",
                           R"([{"index": 1, "embedding": [0, 1]}, {"embedding": [1, 0]}])",
                           R"([{"embedding": [1, 0]}, {"embedding": [0, 1]}])"}) {
    EXPECT_THAT(std::get<0>(embed_two(data)), ElementsAre(Vector{1, 0}, Vector{0, 1})) << data;
  }
}

TEST_F(ProviderTest, HalvesABatchThatIsTooLarge) {
  provider.point_at(endpoint);
  const HttpReply two = ok(R"({"data": [{"embedding": [1]}, {"embedding": [-1]}]})");
  http.replies = {{413}, two};
  EXPECT_THAT(std::get<0>(provider.embed({"a", "b", "c", "d"})),
              ElementsAre(Vector{1}, Vector{-1}, Vector{1}, Vector{-1}));
  EXPECT_EQ(last_body()["input"].dump(), R"(["c","d"])");
  http.replies = {two, ok(R"({"data": [{"embedding": [1, 1]}]})")};
  EXPECT_THAT(std::get<Failure>(provider.embed({"a", "b", "c"})).cause,
              HasSubstr("differ in size"));
  http.replies = {{413}};
  EXPECT_THAT(std::get<Failure>(provider.embed({"a", "b"})).cause, HasSubstr("HTTP 413"));
}

TEST_F(ProviderTest, RejectsBadVectors) {
  for (const char* second :
       {"", R"(, {"index": 0, "embedding": [1]})", R"(, {"index": 2, "embedding": [1]})",
        R"(, {"index": 1, "embedding": [1, 2]})", R"(, {"index": 1, "embedding": [0]})",
        R"(, {"index": 1, "embedding": [1e200]})", R"(, {"index": 1, "embedding": ["1"]})"}) {
    const auto vectors =
        embed_two(R"([{"index": 0, "embedding": [1]})" + std::string(second) + "]");
    EXPECT_TRUE(std::holds_alternative<Failure>(vectors)) << second;
  }
}

TEST_F(ProviderTest, RetriesCountAgainstTheDailyLimit) {
  std::chrono::sys_days today{};
  meter.admit = [&] { return take_call(file, today, 2); };
  EXPECT_THAT(ask({{500}}), HasSubstr("daily limit of 2 calls"));
  EXPECT_THAT(ask({hello()}), HasSubstr("daily limit"));
  EXPECT_EQ(http.requests.size(), 2);
  today += std::chrono::days(1);
  EXPECT_EQ(ask({hello()}), "hello");
}

TEST(Allowance, RefusesACallThatCannotBeCounted) {
  const std::string nowhere = testing::TempDir() + "no/such/folder";
  EXPECT_TRUE(take_call(nowhere, {}, 5).has_value());
  EXPECT_FALSE(take_call(nowhere, {}, -1).has_value());
}

}  // namespace
}  // namespace dst::model
