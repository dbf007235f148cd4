#include "model/provider/provider.h"

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <span>
#include <utility>

#include "base/parse.h"
#include "base/strings.h"
#include "model/provider/error_text.h"
#include "model/provider/libcurl.h"

namespace dst::model {
namespace {

constexpr int max_retries = 2;
constexpr Milliseconds first_backoff{500};
constexpr std::size_t max_key_bytes = 8192;
constexpr std::size_t max_reply_bytes = std::size_t{1024} * 1024;
constexpr std::size_t max_bytes_per_vector = std::size_t{128} * 1024;

// Opening a pipe could wait for ever.
bool is_plain_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

Result<std::string> read_key(const std::string& path) {
  if (path.empty()) return std::string();
  std::ifstream file;
  if (is_plain_file(path)) file.open(path, std::ios::binary);
  if (!file.is_open()) return Failure{"the key file could not be read"};

  std::string key(max_key_bytes, '\0');
  key.resize(file.read(key.data(), max_key_bytes).gcount());
  if (key.starts_with("\xEF\xBB\xBF")) key.erase(0, 3);
  key.erase(0, key.find_first_not_of(" \t\r\n"));
  key.erase(key.find_last_not_of(" \t\r\n") + 1);
  const bool one_word = std::ranges::all_of(key, [](char c) { return c > ' ' && c <= '~'; });
  if (key.empty() || !one_word || !file.eof()) {
    return Failure{"the key file does not hold just one key"};
  }
  return key;
}

std::string header(const HttpReply& reply, const char* name) {
  const auto found = reply.headers.find(name);
  return found != reply.headers.end() ? found->second : std::string();
}

bool is_out_of_credit(const HttpReply& reply) {
  return reply.status == 402 ||
         (reply.status == 429 && reply.body.find("insufficient_quota") != std::string::npos);
}

bool is_worth_retrying(const HttpReply& reply) {
  if (reply.status == 0) return reply.transient;
  if (reply.status < 400 || is_out_of_credit(reply)) return false;
  if (const std::string advice = header(reply, "x-should-retry"); !advice.empty()) {
    return advice == "true";
  }
  return reply.status == 408 || reply.status == 409 || reply.status == 429 || reply.status >= 500;
}

std::optional<Milliseconds> parse_wait(const std::string& text, double unit_ms) {
  constexpr double longest_ms = 86'400'000;
  const std::optional<double> count = parse_number<double>(text);
  if (!count || !(*count >= 0)) return {};
  return Milliseconds(static_cast<long>(std::min(*count * unit_ms, longest_ms)));
}

Milliseconds wait_before_retry(const HttpReply& reply, int retries_so_far) {
  if (const auto wait = parse_wait(header(reply, "retry-after-ms"), 1)) return *wait;
  if (const std::string after = header(reply, "retry-after"); !after.empty()) {
    if (const auto wait = parse_wait(after, 1000)) return *wait;
    const std::time_t seconds = libcurl().getdate(after.c_str(), nullptr) - std::time(nullptr);
    if (seconds > 0) return std::chrono::seconds(std::min<std::time_t>(seconds, 86'400));
  }
  return first_backoff * (1 << retries_so_far);
}

const char* meaning_of(const HttpReply& reply) {
  if (is_out_of_credit(reply)) return " (out of credit)";
  if (reply.status / 100 == 3) return " (redirects are not followed)";
  switch (reply.status) {
    case 400:
    case 422:
      return " (it rejected the request)";
    case 401:
    case 403:
      return " (it rejected the key)";
    case 404:
      return " (no such URL or model)";
    case 429:
      return " (too many requests)";
    case 503:
    case 529:
      return " (overloaded)";
    default:
      return "";
  }
}

// Askers see this, so the body is left out: providers quote the key and the prompt in their errors.
Failure failure_of(const HttpReply& reply) {
  if (reply.status == 0) return {reply.fault};
  return {"the provider answered HTTP " + std::to_string(reply.status) + meaning_of(reply)};
}

}  // namespace

void Provider::point_at(const Endpoint& endpoint) {
  if (endpoint == endpoint_) return;
  endpoint_ = endpoint;
  dialect_ = first_dialect(endpoint.format, endpoint.url);
}

Result<std::string> Provider::complete(const Prompt& prompt) {
  const Deadline deadline = http_.now() + endpoint_.timeout;
  // Each change of dialect is one-way, so this ends.
  for (Dialect dialect = dialect_;;) {
    const Result<HttpReply> sent =
        send({.url = chat_url(endpoint_.format, endpoint_.url),
              .body = chat_body(endpoint_.format, dialect, endpoint_.model, prompt),
              .max_reply_bytes = max_reply_bytes},
             dialect, deadline);
    if (const auto* failure = std::get_if<Failure>(&sent)) return *failure;
    const auto& reply = std::get<HttpReply>(sent);
    if (reply.status == 200) {
      dialect_ = dialect;
      return read_chat(endpoint_.format, reply.body, meter_.usage);
    }
    const Dialect adapted = adapt_chat(endpoint_.format, dialect, !prompt.schema.empty(), reply);
    if (adapted == std::exchange(dialect, adapted)) return failure_of(reply);
  }
}

Result<std::vector<Vector>> Provider::embed(const std::vector<std::string>& texts) {
  const Deadline deadline = http_.now() + endpoint_.timeout;
  std::vector<Vector> vectors;
  for (Dialect dialect = dialect_; vectors.size() < texts.size();) {
    const std::size_t count = std::min(dialect.batch_size, texts.size() - vectors.size());
    const auto batch = std::span(texts).subspan(vectors.size(), count);
    const Result<HttpReply> sent =
        send({.url = embedding_url(endpoint_.url),
              .body = embedding_body(endpoint_.model, {batch.begin(), batch.end()}),
              .max_reply_bytes = max_bytes_per_vector * count},
             dialect, deadline);
    if (const auto* failure = std::get_if<Failure>(&sent)) return *failure;
    const auto& reply = std::get<HttpReply>(sent);
    if (reply.status != 200) {
      const Dialect adapted = adapt_embedding(dialect, count, reply);
      if (adapted == std::exchange(dialect, adapted)) return failure_of(reply);
      continue;
    }
    dialect_ = dialect;
    Result<std::vector<Vector>> read = read_embeddings(reply.body, count, meter_.usage);
    if (std::holds_alternative<Failure>(read)) return read;
    std::ranges::move(std::get<std::vector<Vector>>(read), std::back_inserter(vectors));
    if (vectors.back().size() != vectors.front().size()) {
      return Failure{"the provider's vectors differ in size"};
    }
  }
  return vectors;
}

// Some gateways send an error as HTTP 200.
void Provider::log_failure(const HttpReply& reply, const std::string& key) const {
  if (reply.status == 200 && reply.body.find("\"error\"") == std::string::npos) return;
  const std::string text = error_text(reply.body, key);
  if (reply.status == 200 && text.empty()) return;
  meter_.log("request to model " + in_quotes(endpoint_.model) +
             " failed: " + failure_of(reply).cause + (text.empty() ? "" : ": " + text));
}

Result<HttpReply> Provider::send(HttpRequest request, const Dialect& dialect, Deadline deadline) {
  const Result<std::string> read = read_key(endpoint_.key_file);
  if (const auto* failure = std::get_if<Failure>(&read)) return *failure;
  const auto& key = std::get<std::string>(read);
  request.headers = request_headers(endpoint_.format, dialect, key);
  request.ca_file = endpoint_.ca_file;
  if (!request.ca_file.empty() && !is_plain_file(request.ca_file)) {
    return Failure{"the file of certificate authorities could not be read"};
  }

  for (int retries = 0;; ++retries) {
    request.timeout = std::chrono::ceil<Milliseconds>(deadline - http_.now());
    if (request.timeout.count() <= 0) return Failure{"the provider did not answer in time"};
    if (std::optional<Failure> refusal = meter_.admit()) return *refusal;
    ++meter_.usage.calls;
    HttpReply reply = http_.post(request);
    log_failure(reply, key);
    if (retries == max_retries || !is_worth_retrying(reply)) return reply;
    const Milliseconds wait = wait_before_retry(reply, retries);
    if (http_.now() + wait >= deadline) return reply;
    http_.wait(wait);
  }
}

}  // namespace dst::model
