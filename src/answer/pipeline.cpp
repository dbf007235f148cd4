#include "answer/pipeline.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "answer/delivery.h"
#include "answer/stopwatch.h"
#include "answer/trip.h"
#include "base/out_of_time.h"

namespace dst::answer {
namespace {

// The clarification that `follows` met, if any. Nothing was stored, so it is worked out again.
std::optional<Response> open_clarification(Request request, Services services) {
  request.question = std::exchange(request.follows, "");
  services.compose = Compose::none;
  Stopwatch untimed;
  Trip earlier(request, services, untimed);
  if (!earlier.may_ask_back()) return std::nullopt;
  Response response = earlier.finish();
  if (response.status != Status::clarification) return std::nullopt;
  return response;
}

bool is_option_number(const std::string& reply) {
  return !reply.empty() && reply.size() < 3 &&
         std::ranges::all_of(reply, [](char c) { return c >= '0' && c <= '9'; });
}

// None where the request neither replies to a clarification nor tries to.
std::optional<Response> respond_to_reply(const Request& request, const Services& services,
                                         Stopwatch& stopwatch) {
  if (request.follows.empty()) return std::nullopt;
  std::optional<Response> open = open_clarification(request, services);
  stopwatch.lap("follow");
  if (!open) return std::nullopt;

  const std::optional<std::size_t> picked = read::pick_option(request.question, open->options);
  if (!picked) return is_option_number(request.question) ? open : std::nullopt;
  const Option& option = open->options.at(*picked);
  if (option.question.empty()) return open;

  Request settled = request;
  settled.question = option.question;
  settled.follows.clear();
  settled.lens = option.lens.empty() ? open->lens : option.lens;
  Response response = Trip(settled, services, stopwatch).finish();
  response.trace.route_method = option.lens.empty() ? open->trace.route_method : "picked";
  response.trace.picked = option.guesses;
  return response;
}

Response respond_in_time(const Request& request, const Services& services, Stopwatch& stopwatch) {
  try {
    std::optional<Response> reply = respond_to_reply(request, services, stopwatch);
    return reply ? std::move(*reply) : Trip(request, services, stopwatch).finish();
  } catch (const OutOfTime& late) {
    stopwatch.lap("timeout");
    Response response = non_answer({Status::error, "timeout",
                                    "No answer came in time: " + std::string(late.what()) +
                                        ". Name what it is about, or raise dst.timeout."},
                                   request.question);
    if (request.is_json || request.tool != nullptr) response.source = Source::query;
    return response;
  }
}

}  // namespace

Response respond(const Request& request, const Services& services) {
  Stopwatch stopwatch;
  Response response = respond_in_time(request, services, stopwatch);
  response.trace.timings = stopwatch.timings();
  return response;
}

}  // namespace dst::answer
