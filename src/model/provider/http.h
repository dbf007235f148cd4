// One HTTP POST, and the clock that deadlines and waits run on.
#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "model/model.h"

namespace dst::model {

using Milliseconds = std::chrono::milliseconds;

struct HttpRequest {
  std::string url;
  std::vector<std::string> headers;
  std::string body;
  std::string ca_file;  // Empty for the system's authorities.
  Milliseconds timeout{};
  Milliseconds connect_timeout{5000};
  std::size_t max_reply_bytes = 0;
};

struct HttpReply {
  long status = 0;                             // 0: no whole reply came, and `fault` says why.
  std::map<std::string, std::string> headers;  // By lower-case name.
  std::string body;
  std::string fault;
  bool transient = false;  // Whether a second try could get past the fault.
};

class Http {
 public:
  virtual ~Http() = default;

  // Both check for interrupts throughout.
  virtual HttpReply post(const HttpRequest& request) = 0;
  virtual void wait(Milliseconds time) = 0;

  virtual std::chrono::steady_clock::time_point now() = 0;
};

// Keeps connections open between requests, and follows no redirect.
std::unique_ptr<Http> make_curl_http();

}  // namespace dst::model
