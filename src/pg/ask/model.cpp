#include "pg/ask/model.h"

#include <chrono>
#include <memory>

#include "model/provider/allowance.h"
#include "model/provider/provider.h"
#include "pg/edge/boundary.h"
#include "pg/edge/postgres.h"
#include "pg/edge/settings.h"
#include "pg/edge/time_limit.h"

extern "C" {
#include <pgstat.h>
}

namespace dst::pg {
namespace {

// The folder outlives a restart, and base backups leave it out.
std::optional<model::Failure> take_callers_call() {
  const auto today = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
  return model::take_call(PG_STAT_TMP_DIR "/dst_calls_" + std::to_string(GetUserId()), today,
                          settings().model_daily_calls.value_or(-1));
}

// A wait for a provider counts against dst.model_timeout, and not against dst.timeout.
class UntimedHttp : public model::Http {
 public:
  model::HttpReply post(const model::HttpRequest& request) override {
    const TimeLimit paused = TimeLimit::none();
    return curl_->post(request);
  }

  void wait(model::Milliseconds time) override {
    const TimeLimit paused = TimeLimit::none();
    curl_->wait(time);
  }

  std::chrono::steady_clock::time_point now() override { return curl_->now(); }

 private:
  std::unique_ptr<model::Http> curl_ = model::make_curl_http();
};

struct Providers {
  UntimedHttp http;
  model::Meter meter{.admit = take_callers_call,
                     .log = [](const std::string& line) { log_line("dst: " + line); }};
  model::Provider chat{http, meter};
  model::Provider embedding{http, meter};
};

// Never destroyed: a backend may be told to exit in the middle of a transfer.
Providers& providers() {
  static auto* const all = new Providers;
  return *all;
}

model::Provider* point(model::Provider& provider, model::Format format, const ModelEndpoint& where,
                       const Settings& current) {
  if (where.url.empty()) return nullptr;
  constexpr model::Milliseconds no_deadline = std::chrono::days(1);
  provider.point_at(
      {.format = format,
       .url = where.url,
       .model = where.model,
       .key_file = where.key_file,
       .ca_file = current.model_ca_file,
       .timeout = current.model_timeout.count() > 0 ? current.model_timeout : no_deadline});
  return &provider;
}

}  // namespace

model::Model* configured_model() {
  const Settings current = settings();
  const model::Format format = current.provider == Settings::Provider::anthropic
                                   ? model::Format::anthropic
                                   : model::Format::openai;
  return point(providers().chat, format, current.chat, current);
}

model::Embedder* configured_embedder() {
  const Settings current = settings();
  return point(providers().embedding, model::Format::openai, current.embedding, current);
}

model::Usage model_usage() { return providers().meter.usage; }

}  // namespace dst::pg
