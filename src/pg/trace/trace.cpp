#include "pg/trace/trace.h"

#include <array>
#include <chrono>
#include <cstdint>

#include "answer/output/json.h"
#include "calendar/instant.h"
#include "pg/edge/boundary.h"
#include "pg/edge/postgres.h"
#include "pg/edge/settings.h"
#include "pg/edge/spi.h"
#include "pg/edge/transaction.h"
#include "pg/trace/worker.h"

extern "C" {
#include <common/pg_prng.h>
}

namespace dst::pg {
namespace {

using Bits = unsigned long long;

// A version 7 UUID. It starts with the time, so each new key goes at the end of the index.
std::string new_id(Instant now) {
  const auto time = static_cast<Bits>(
      std::chrono::floor<std::chrono::milliseconds>(now).time_since_epoch().count());
  const auto random = [](int bits) {
    return static_cast<Bits>(pg_prng_uint64(&pg_global_prng_state) >> (64 - bits));
  };
  std::array<char, 48> id{};
  pg_snprintf(id.data(), id.size(), "%08llx-%04llx-7%03llx-%04llx-%012llx", time >> 16U,
              time & 0xffffU, random(12), 0x8000U | random(14), random(48));
  return id.data();
}

std::string iso_microseconds(Instant instant) {
  const auto second = std::chrono::floor<std::chrono::seconds>(instant);
  std::string text = calendar::to_iso(second);
  const std::string fraction = std::to_string(1'000'000 + (instant - second).count()).substr(1);
  return text.insert(text.size() - 1, '.' + fraction);
}

// It copies what is known to hold no word of the question, so that a new field stays out. With no
// question there is nothing to review.
std::string wordless_json(const answer::Request& request, const answer::Response& response,
                          const answer::Occasion& occasion) {
  answer::Response bare{.status = response.status,
                        .reason = response.reason,
                        .confidence = response.confidence,
                        .source = response.source,
                        .composition = response.composition,
                        .lens = response.lens,
                        .trace = {.nearest_lens = response.trace.nearest_lens,
                                  .route_method = response.trace.route_method,
                                  .probes = response.trace.probes,
                                  .model_calls = response.trace.model_calls,
                                  .input_tokens = response.trace.input_tokens,
                                  .output_tokens = response.trace.output_tokens,
                                  .timings = response.trace.timings}};
  bare.result = response.result;  // Only its rows are counted.
  for (const Check& check : response.findings.checks) {
    bare.findings.checks.push_back({check.name, check.passed, ""});
  }
  return answer::trace_json({.as_of = request.as_of}, bare, occasion);
}

}  // namespace

std::string record(const answer::Request& request, const answer::Response& response,
                   Instant asked_at, bool rolls_back) {
  const std::chrono::duration<double, std::milli> taken =
      std::chrono::system_clock::now() - asked_at;
  const answer::Occasion occasion{new_id(asked_at), iso_microseconds(asked_at), caller_name(),
                                  taken.count()};
  const std::string json = settings().trace_questions
                               ? answer::trace_json(request, response, occasion)
                               : wordless_json(request, response, occasion);
  if (can_write() && !rolls_back) {
    insert_trace(json);
    return occasion.id;
  }
  log_line("dst trace: " + json);
  const bool shows_a_gap = response.status == Status::declined ||
                           response.reason == "unknown_word" || !response.trace.picked.empty();
  const bool wanted = shows_a_gap || response.trace.due_for_review;
  if (wanted && settings().background_trace && !RecoveryInProgress()) hand_to_worker(json);
  return "";
}

void insert_trace(const std::string& json) {
  // As text, so that a character which the database lacks is replaced, and not an error.
  bookkeep(
      "INSERT INTO dst.stored_trace "
      "SELECT * FROM json_populate_record(NULL::dst.stored_trace, $1::text::json)",
      {json});
}

}  // namespace dst::pg
