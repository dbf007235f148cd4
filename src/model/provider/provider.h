// A model behind an HTTP API: keys, retries under one deadline, and the count of calls.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/model.h"
#include "model/provider/dialect.h"
#include "model/provider/http.h"
#include "model/provider/wire.h"

namespace dst::model {

struct Endpoint {
  Format format = Format::openai;
  std::string url;
  std::string model;
  std::string key_file;    // Read for each call, so a key can be rotated; empty for no key.
  std::string ca_file;     // Empty for the system's authorities.
  Milliseconds timeout{};  // For one call, with all its retries.
  bool operator==(const Endpoint&) const = default;
};

struct Meter {
  std::function<std::optional<Failure>()> admit;  // Asked before each request is sent.
  std::function<void(const std::string&)> log;    // Told of each request that fails.
  Usage usage;
};

class Provider final : public Model, public Embedder {
 public:
  Provider(Http& http, Meter& meter) : http_(http), meter_(meter) {}

  void point_at(const Endpoint& endpoint);

  Result<std::string> complete(const Prompt& prompt) override;
  Result<std::vector<Vector>> embed(const std::vector<std::string>& texts) override;

 private:
  using Deadline = std::chrono::steady_clock::time_point;

  // A reply of any status that is not worth another try, or why there is none.
  Result<HttpReply> send(HttpRequest request, const Dialect& dialect, Deadline deadline);
  void log_failure(const HttpReply& reply, const std::string& key) const;

  Http& http_;
  Meter& meter_;
  Endpoint endpoint_;
  Dialect dialect_;  // The last that was answered, so one odd rejection leaves no mark.
};

}  // namespace dst::model
