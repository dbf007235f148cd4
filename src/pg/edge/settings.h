// The dst.* settings.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

namespace dst::pg {

// Empty where unset.
struct ModelEndpoint {
  std::string url;
  std::string model;
  std::string key_file;
};

struct Settings {
  enum class Provider { openai, anthropic };
  enum class Compose { automatic, always, never };

  std::size_t max_rows = 0;              // The lower of dst.max_rows and dst.max_rows_limit.
  std::chrono::milliseconds timeout{0};  // The lower of dst.timeout and its limit; 0 is none.
  bool background_trace = true;
  bool trace_questions = true;

  Provider provider = Provider::openai;
  ModelEndpoint chat;
  ModelEndpoint embedding;
  std::string model_ca_file;  // Empty for the system's authorities.
  Compose compose = Compose::automatic;
  std::chrono::milliseconds model_timeout{0};
  std::optional<int> model_daily_calls;  // For each role; none is no limit.
};

// As they stand now. Throws an Error if a connection option has displaced a superuser's value.
Settings settings();

// `wanted` rows, or as many as dst.max_rows_limit allows.
std::size_t within_row_limit(std::size_t wanted);

// A flag of the session's that RESET ALL and DISCARD ALL clear. A rollback undoes setting it.
bool conversation_is_open();
void open_conversation();

// These two are for use inside server(). A pin lasts until the current GUC nest level ends.
void define_settings();
void pin_setting(const char* name, const char* value);

}  // namespace dst::pg
