#include "pg/edge/settings.h"

#include <algorithm>
#include <array>
#include <climits>
#include <string>

#include "base/error.h"
#include "base/strings.h"
#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"

extern "C" {
#include <utils/guc_tables.h>
}

namespace dst::pg {
namespace {

struct EndpointVariables {
  char* url = nullptr;
  char* model = nullptr;
  char* key_file = nullptr;
};

constexpr int no_limit = -1;

int max_rows = 1000;
int max_rows_limit = 100'000;
int timeout_ms = 30'000;
int timeout_limit_ms = 0;
bool background_trace = true;
bool trace_questions = true;
bool in_conversation = false;
int provider = static_cast<int>(Settings::Provider::openai);
int compose = static_cast<int>(Settings::Compose::automatic);
int model_timeout_ms = 60'000;
int model_daily_calls = 1000;
EndpointVariables chat;
EndpointVariables embedding;
char* model_ca_file = nullptr;

constexpr std::array<config_enum_entry, 3> providers{{
    {"openai", static_cast<int>(Settings::Provider::openai), false},
    {"anthropic", static_cast<int>(Settings::Provider::anthropic), false},
    {},
}};

constexpr std::array<config_enum_entry, 4> compose_modes{{
    {"auto", static_cast<int>(Settings::Compose::automatic), false},
    {"always", static_cast<int>(Settings::Compose::always), false},
    {"never", static_cast<int>(Settings::Compose::never), false},
    {},
}};

const char* displaced_setting = nullptr;

bool is_connection_option(const char* name) {
#if PG_VERSION_NUM >= 160000
  const config_generic* setting = find_option(name, false, true, ERROR);
  return setting != nullptr && setting->reset_source == PGC_S_CLIENT;
#else
  config_generic** all = get_guc_variables();
  return std::any_of(all, all + GetNumConfigOptions(), [name](const config_generic* setting) {
    return setting->reset_source == PGC_S_CLIENT && pg_strcasecmp(setting->name, name) == 0;
  });
#endif
}

// Until a setting is defined, anyone's connection option takes the place of its configured value.
// The definition then drops the option, and leaves the built-in default.
template <class Definition>
void define(const char* name, GucContext context, Definition definition) {
  const bool was_option = context == PGC_SUSET && is_connection_option(name);
  definition();
  if (was_option && !is_connection_option(name)) displaced_setting = name;
}

void define_integer(const char* name, const char* description, int* variable, int minimum,
                    GucContext context, int flags = 0) {
  define(name, context, [&] {
    DefineCustomIntVariable(name, description, nullptr, variable, *variable, minimum, INT_MAX,
                            context, flags, nullptr, nullptr, nullptr);
  });
}

void define_switch(const char* name, const char* description, bool* variable, int flags = 0) {
  define(name, PGC_SUSET, [&] {
    DefineCustomBoolVariable(name, description, nullptr, variable, *variable, PGC_SUSET, flags,
                             nullptr, nullptr, nullptr);
  });
}

void define_choice(const char* name, const char* description, int* variable,
                   const config_enum_entry* choices) {
  define(name, PGC_SUSET, [&] {
    DefineCustomEnumVariable(name, description, nullptr, variable, *variable, choices, PGC_SUSET, 0,
                             nullptr, nullptr, nullptr);
  });
}

void define_text(const char* name, const char* description, char** variable, int flags = 0) {
  define(name, PGC_SUSET, [&] {
    DefineCustomStringVariable(name, description, nullptr, variable, "", PGC_SUSET, flags, nullptr,
                               nullptr, nullptr);
  });
}

void define_query_settings() {
  define_integer("dst.max_rows", "Sets the most rows that an answer holds.", &max_rows, 1,
                 PGC_USERSET);
  define_integer("dst.max_rows_limit", "Sets the highest dst.max_rows that takes effect.",
                 &max_rows_limit, 1, PGC_SUSET);
  define_integer(
      "dst.timeout",
      "Sets the longest that one query, or dst's own work on an ask, may take; 0 is no limit.",
      &timeout_ms, 0, PGC_USERSET, GUC_UNIT_MS);
  define_integer("dst.timeout_limit",
                 "Sets the highest dst.timeout that takes effect; 0 is no limit.",
                 &timeout_limit_ms, 0, PGC_SUSET, GUC_UNIT_MS);
  define_switch("dst.background_trace",
                "Lets a background worker record declines and reviews for read-only transactions.",
                &background_trace);
  define_switch("dst.trace_questions", "Lets traces keep the question, and all that repeats it.",
                &trace_questions);
  define_switch("dst.in_conversation", "Shows whether dst_then has a question to follow on from.",
                &in_conversation, GUC_NO_SHOW_ALL | GUC_DISALLOW_IN_FILE);
}

void define_model_settings() {
  define_choice("dst.model_provider", "Sets the API that dst.model_url speaks.", &provider,
                providers.data());
  define_text("dst.model_url", "Sets the base URL of the chat API.", &chat.url, GUC_SUPERUSER_ONLY);
  define_text("dst.model", "Sets the name of the chat model.", &chat.model);
  define_text("dst.model_key_file", "Sets the server file that holds the chat API's key.",
              &chat.key_file, GUC_SUPERUSER_ONLY);
  define_text("dst.embedding_url", "Sets the base URL of the embedding API.", &embedding.url,
              GUC_SUPERUSER_ONLY);
  define_text("dst.embedding_model", "Sets the name of the embedding model.", &embedding.model);
  define_text("dst.embedding_key_file", "Sets the server file that holds the embedding API's key.",
              &embedding.key_file, GUC_SUPERUSER_ONLY);
  define_text("dst.model_ca_file", "Sets the server file of authorities that model APIs trust.",
              &model_ca_file, GUC_SUPERUSER_ONLY);
  define_choice("dst.compose", "Sets when a model words the answer, and so sees result rows.",
                &compose, compose_modes.data());
  define_integer("dst.model_timeout", "Sets the deadline for a model call, retries included.",
                 &model_timeout_ms, 1, PGC_SUSET, GUC_UNIT_MS);
  define_integer("dst.model_daily_calls",
                 "Sets the most model calls for one role in a day; -1 is no limit.",
                 &model_daily_calls, no_limit, PGC_SUSET);
}

ModelEndpoint read_endpoint(const EndpointVariables& variables) {
  return {variables.url, from_server(variables.model), variables.key_file};
}

int effective_timeout_ms() {
  if (timeout_ms == 0 || timeout_limit_ms == 0) return std::max(timeout_ms, timeout_limit_ms);
  return std::min(timeout_ms, timeout_limit_ms);
}

}  // namespace

void define_settings() {
  define_query_settings();
  define_model_settings();
  MarkGUCPrefixReserved("dst");
}

Settings settings() {
  if (displaced_setting != nullptr) {
    throw Error(sqlstate::insufficient_privilege,
                "cannot set " + in_quotes(displaced_setting) + " with a connection option",
                "Connect again without it.",
                "The option was refused, and has displaced the configured value.");
  }
  Settings now{.max_rows = within_row_limit(max_rows),
               .timeout = std::chrono::milliseconds(effective_timeout_ms()),
               .background_trace = background_trace,
               .trace_questions = trace_questions,
               .provider = static_cast<Settings::Provider>(provider),
               .chat = read_endpoint(chat),
               .embedding = read_endpoint(embedding),
               .model_ca_file = model_ca_file,
               .compose = static_cast<Settings::Compose>(compose),
               .model_timeout = std::chrono::milliseconds(model_timeout_ms)};
  if (model_daily_calls != no_limit) now.model_daily_calls = model_daily_calls;
  return now;
}

std::size_t within_row_limit(std::size_t wanted) {
  return std::min<std::size_t>(wanted, max_rows_limit);
}

bool conversation_is_open() { return in_conversation; }

void open_conversation() {
  server([] { SetConfigOption("dst.in_conversation", "on", PGC_SUSET, PGC_S_SESSION); });
}

void pin_setting(const char* name, const char* value) {
  if (std::strcmp(GetConfigOption(name, false, false), value) == 0) return;
  set_config_option(name, value, PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE, true, 0, false);
}

}  // namespace dst::pg
