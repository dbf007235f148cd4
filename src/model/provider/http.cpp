#include "model/provider/http.h"

#include <algorithm>
#include <cctype>
#include <csignal>
#include <new>
#include <optional>
#include <string_view>
#include <thread>

#include "base/error.h"
#include "model/provider/libcurl.h"

namespace dst::model {
namespace {

constexpr Milliseconds interrupt_interval{10};

// libcurl looks names up on a thread, which inherits this mask and so never runs one of the
// server's signal handlers.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;

 private:
  sigset_t before_{};
};

struct Sink {
  std::string text;
  std::size_t room = 0;
};

// Taking fewer bytes than offered ends the transfer.
std::size_t collect(char* data, std::size_t /*size*/, std::size_t count, void* target) noexcept {
  auto& sink = *static_cast<Sink*>(target);
  if (count > sink.room) return 0;
  try {
    sink.text.append(data, count);
  } catch (const std::bad_alloc&) {
    return 0;
  }
  sink.room -= count;
  return count;
}

std::map<std::string, std::string> parse_headers(std::string_view text) {
  std::map<std::string, std::string> headers;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    const std::size_t first = line.find_first_not_of(" \t\r", colon + 1);
    if (first == std::string_view::npos) continue;
    std::string name(line.substr(0, colon));
    for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    headers[name] = line.substr(first, line.find_last_not_of(" \t\r") + 1 - first);
  }
  return headers;
}

// libcurl's fixed texts are used, because its detailed ones quote the URL.
HttpReply broken_reply(CURLcode code) {
  switch (code) {
    case CURLE_OPERATION_TIMEDOUT:  // Only a timeout in connecting leaves time for another try.
      return {.fault = "the provider did not answer in time", .transient = true};
    case CURLE_PEER_FAILED_VERIFICATION:
      return {.fault =
                  "the provider's certificate is not trusted (see dst.model_ca_file), or is "
                  "for another host"};
    case CURLE_SSL_CACERT_BADFILE:
      return {.fault = "the file of certificate authorities could not be read"};
    case CURLE_SSL_CONNECT_ERROR:
      return {.fault =
                  "no TLS connection could be made to the provider (a plain one needs a URL "
                  "that starts with http://)",
              .transient = true};
    case CURLE_WRITE_ERROR:
      return {.fault = "the provider's reply was too large"};
    case CURLE_COULDNT_CONNECT:
    case CURLE_COULDNT_RESOLVE_HOST:
      return {.fault = "no connection could be made to the provider", .transient = true};
    case CURLE_GOT_NOTHING:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
    case CURLE_PARTIAL_FILE:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
      return {.fault = "the connection to the provider broke", .transient = true};
    default:
      return {.fault = std::string("the request failed (") + libcurl().easy_strerror(code) + ")"};
  }
}

// Ends with its scope, also when a cancel unwinds it.
class Transfer {
 public:
  Transfer(CURLM* pool, const HttpRequest& request)
      : pool_(pool), handle_(curl_.easy_init()), body_{.room = request.max_reply_bytes} {
    if (handle_ == nullptr) throw std::bad_alloc();
    for (const std::string& header : request.headers) {
      headers_ = curl_.slist_append(headers_, header.c_str());
    }
    configure(request);
    curl_.multi_add_handle(pool_, handle_);
  }

  ~Transfer() {
    curl_.multi_remove_handle(pool_, handle_);
    curl_.easy_cleanup(handle_);
    curl_.slist_free_all(headers_);
  }

  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;

  HttpReply run() {
    std::optional<CURLcode> code;
    while (!(code = advance())) {
      curl_.multi_poll(pool_, nullptr, 0, static_cast<int>(interrupt_interval.count()), nullptr);
      check_interrupts();
    }
    if (*code != CURLE_OK) return broken_reply(*code);
    HttpReply reply{.headers = parse_headers(head_.text), .body = std::move(body_.text)};
    curl_.easy_getinfo(handle_, CURLINFO_RESPONSE_CODE, &reply.status);
    return reply;
  }

 private:
  void configure(const HttpRequest& request) {
    const auto set = [&](CURLoption option, auto value) {
      curl_.easy_setopt(handle_, option, value);
    };
    set(CURLOPT_URL, request.url.c_str());
    set(CURLOPT_DEFAULT_PROTOCOL, "https");
    if (!request.ca_file.empty()) set(CURLOPT_CAINFO, request.ca_file.c_str());
#if CURL_AT_LEAST_VERSION(7, 85, 0)
    set(CURLOPT_PROTOCOLS_STR, "http,https");
#else
    set(CURLOPT_PROTOCOLS, static_cast<long>(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    set(CURLOPT_QUICK_EXIT, 1L);  // A cancel does not wait for a name lookup.
#endif
    set(CURLOPT_FOLLOWLOCATION, 0L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeout.count()));
    set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(request.connect_timeout.count()));
    set(CURLOPT_HTTPHEADER, headers_);
    set(CURLOPT_POSTFIELDSIZE, static_cast<long>(request.body.size()));
    set(CURLOPT_POSTFIELDS, request.body.data());
    set(CURLOPT_WRITEFUNCTION, &collect);
    set(CURLOPT_WRITEDATA, &body_);
    set(CURLOPT_HEADERFUNCTION, &collect);
    set(CURLOPT_HEADERDATA, &head_);
  }

  // The transfer's result, once it has one.
  std::optional<CURLcode> advance() {
    const SignalsBlocked blocked;
    int count = 0;
    if (curl_.multi_perform(pool_, &count) != CURLM_OK) return CURLE_FAILED_INIT;
    if (count > 0) return std::nullopt;
    const CURLMsg* message = curl_.multi_info_read(pool_, &count);
    return message != nullptr ? message->data.result : CURLE_FAILED_INIT;
  }

  const Libcurl& curl_ = libcurl();
  CURLM* pool_;
  CURL* handle_;
  curl_slist* headers_ = nullptr;
  Sink head_{.room = std::size_t{64} * 1024};
  Sink body_;
};

class CurlHttp final : public Http {
 public:
  CurlHttp() = default;
  ~CurlHttp() override {
    if (pool_ != nullptr) libcurl().multi_cleanup(pool_);
  }
  CurlHttp(const CurlHttp&) = delete;
  CurlHttp& operator=(const CurlHttp&) = delete;

  HttpReply post(const HttpRequest& request) override {
    if (pool_ == nullptr) pool_ = libcurl().multi_init();
    return Transfer(pool_, request).run();
  }

  void wait(Milliseconds time) override {
    for (const auto end = now() + time; now() < end; check_interrupts()) {
      std::this_thread::sleep_for(interrupt_interval);
    }
  }

  std::chrono::steady_clock::time_point now() override { return std::chrono::steady_clock::now(); }

 private:
  CURLM* pool_ = nullptr;  // Owns the open connections.
};

}  // namespace

std::unique_ptr<Http> make_curl_http() { return std::make_unique<CurlHttp>(); }

}  // namespace dst::model
