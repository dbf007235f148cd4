#include "model/provider/provider.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <deque>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "model/provider/allowance.h"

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
  Meter meter{.admit = [] { return std::nullopt; }};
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
