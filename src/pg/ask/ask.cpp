#include "pg/ask/ask.h"

#include <chrono>
#include <unordered_map>
#include <utility>

#include "answer/output/typed_rows.h"
#include "answer/pipeline.h"
#include "pg/ask/gate.h"
#include "pg/ask/model.h"
#include "pg/ask/router.h"
#include "pg/ask/steady.h"
#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"
#include "pg/edge/settings.h"
#include "pg/edge/time_limit.h"
#include "pg/execute/calendars.h"
#include "pg/execute/database.h"
#include "pg/store/certified.h"
#include "pg/store/dictionary.h"
#include "pg/store/lenses.h"
#include "pg/store/rulings.h"
#include "pg/trace/trace.h"

namespace dst::pg {
namespace {

// After this many new resolvers, those of lenses that are no longer cached go too.
constexpr std::size_t resolvers_per_sweep = 32;

answer::Compose compose_of(Settings::Compose setting) {
  if (setting == Settings::Compose::always) return answer::Compose::all;
  return setting == Settings::Compose::never ? answer::Compose::none
                                             : answer::Compose::what_it_read;
}

Instant real_time() {
  return std::chrono::floor<Instant::duration>(std::chrono::system_clock::now());
}

answer::Response respond(const answer::Request& request, answer::FindLens find, Instant now) {
  const Settings current = settings();
  const TimeLimit limit(current.timeout);
  const model::Usage before = model_usage();
  CalendarsOfAsk calendars;
  Dictionary dictionary;
  answer::Response response = answer::respond(
      request,
      {.database = database(),
       .values = dictionary,
       .certified = certified_store(),
       .feeds = feeds(),
       .find_lens = std::move(find),
       .resolver_for = resolver_for,
       .route = route_question,
       .route_request = route_request,
       .carriers = lenses_carrying,
       .check_not_rejected = check_not_rejected,
       .model = request.is_json || request.tool != nullptr ? nullptr : configured_model(),
       .compose = compose_of(current.compose),
       .max_rows = request.max_rows ? within_row_limit(*request.max_rows) : current.max_rows,
       .unicode = speaks_unicode(),
       .now = std::chrono::floor<std::chrono::seconds>(now)});
  const model::Usage used = model_usage() - before;
  response.trace.model_calls = static_cast<std::size_t>(used.calls);
  response.trace.input_tokens = static_cast<std::size_t>(used.input_tokens);
  response.trace.output_tokens = static_cast<std::size_t>(used.output_tokens);
  return response;
}

}  // namespace

answer::Response ask(const answer::Request& request, Tracing tracing) {
  const Instant asked_at = real_time();
  answer::Response response;
  on_steady_tables([&] {
    response = respond(request, find_lens, asked_at);
    return response.lens;
  });
  if (tracing == Tracing::none) return response;
  const bool rolls_back = tracing == Tracing::kept_past_error && !answer::is_whole_answer(response);
  // A tool's statement may hold text that has nothing to do with the lens, so it is not kept.
  response.trace_id = record(request.tool != nullptr ? answer::Request{response.reading} : request,
                             response, asked_at, rolls_back);
  return response;
}

answer::Response ask_in(const std::shared_ptr<const lens::Lens>& lens,
                        const answer::Request& request) {
  answer::Request named = request;
  named.lens = lens->name;
  return respond(
      named, [&lens](const std::string& /*name*/) { return lens; }, real_time());
}

void warn_unless_verified(const answer::Response& response) {
  if (response.confidence == guard::Confidence::verified) return;
  warning("answer is " + std::string(guard::name(response.confidence.value())), response.answer);
}

std::shared_ptr<const read::Resolver> resolver_for(const std::shared_ptr<const lens::Lens>& lens) {
  // A resolver keeps its lens alive, so an address here is never that of a later lens.
  // Never destroyed, which would only slow the backend's exit.
  static auto& resolvers =
      *new std::unordered_map<std::string, std::shared_ptr<const read::Resolver>>;
  const auto found = resolvers.find(lens->name);
  if (found != resolvers.end() && &found->second->lens() == lens.get()) return found->second;
  auto resolver = std::make_shared<const read::Resolver>(lens);
  static std::size_t made = 0;
  if (++made % resolvers_per_sweep == 0)
    std::erase_if(resolvers, [](const auto& entry) { return !is_cached(entry.second->lens()); });
  resolvers[lens->name] = resolver;
  return resolver;
}

}  // namespace dst::pg
