#include "answer/trip.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string_view>
#include <utility>
#include <variant>

#include "answer/about.h"
#include "answer/delivery.h"
#include "base/json.h"
#include "calendar/zone.h"
#include "model/reader/reader.h"
#include "query/check.h"

namespace dst::answer {
namespace {

// Ends the reading of a clarification that the SQL or the data gave rise to, and not the words. A
// reply must take that question all the way again, which an ordinary follow-up is spared.
constexpr std::string_view open_mark = " ?";

// A choice between lenses changes no word of the request.
bool is_whole_request(const Option& option) {
  return option.lens.empty() && parse_json(option.question).is_object();
}

}  // namespace

Trip::Trip(const Request& request, const Services& services, Stopwatch& stopwatch)
    : request_(request), services_(services), stopwatch_(stopwatch), decision_(understand()) {}

route::Decision Trip::pick_lens() const {
  if (!request_.lens.empty())
    return {.lens = services_.find_lens(request_.lens), .method = "named"};
  return request_.is_json ? services_.route_request(request_.question, as_of())
                          : services_.route({request_.question, request_.follows, as_of()});
}

route::Decision Trip::understand() const {
  route::Decision decision = pick_lens();
  stopwatch_.lap("route");
  if (!decision.lens || decision.interpretation || request_.tool != nullptr) return decision;
  if (decision.resolution) return with_nearby(std::move(decision));

  if (request_.skip_certified || request_.is_json) {
    decision.certified.reset();
  } else if (!decision.certified) {
    decision.certified =
        certified::find(services_.certified, *decision.lens, question_in(*decision.lens));
  }
  if (!decision.certified) read_in(decision);
  stopwatch_.lap("read");
  return with_nearby(std::move(decision));
}

Response Trip::serve() {
  if (decision_.stop) return non_answer(*decision_.stop, request_.question);
  if (decision_.certified) return serve_certified(*decision_.certified);
  if (decision_.interpretation) return serve_request(*decision_.interpretation);
  if (request_.tool != nullptr) return serve_tool();

  const read::Resolution& resolution = decision_.resolution.value();
  const std::string& reading = resolution.reading.empty() ? request_.question : resolution.reading;
  if (const auto* asked = std::get_if<query::Query>(&resolution.result)) {
    Road road = open_road();
    return conclude(road, road.serve({Source::resolver, "", *asked, reading, resolution.findings}));
  }
  if (const auto* about = std::get_if<read::AboutLens>(&resolution.result)) {
    const auto resolver = services_.resolver_for(decision_.lens);
    return deliver(describe(*resolver, *about, today()), reading, request_.explain);
  }
  return serve_unread(resolution, reading);
}

Response Trip::serve_request(const query::Interpretation& read) {
  if (const auto* stop = std::get_if<NonAnswer>(&read.result)) {
    return non_answer(with_carrier(*stop), request_.question);
  }
  return serve_query({.query = std::get<query::Query>(read.result), .findings = read.findings});
}

Response Trip::serve_tool() {
  Outcome<Candidate> built = request_.tool->build(*decision_.lens);
  stopwatch_.lap("read");
  if (const auto* stop = std::get_if<NonAnswer>(&built)) return non_answer(*stop, "");
  return serve_query(std::get<Candidate>(std::move(built)));
}

Response Trip::serve_query(Candidate candidate) {
  const query::Query& asked = candidate.query.value();
  if (const auto fault = query::find_fault(*decision_.lens, asked)) {
    return non_answer({Status::declined, "not_expressible", *fault}, request_.question);
  }
  candidate.source = Source::query;
  candidate.reading = services_.resolver_for(decision_.lens)->reading(asked);
  Road road = open_road();
  return conclude(road, road.serve(std::move(candidate)));
}

Response Trip::finish() {
  Response response = serve();
  // Of the lenses that give the same SQL, one that governs it beats one that refuses it.
  while (response.reason == "excluded_shape" && !decision_.agreeing.empty()) {
    decision_.lens = decision_.agreeing.front();
    decision_.agreeing.erase(decision_.agreeing.begin());
    read_in(decision_);
    response = serve();
  }
  // The words that were not understood may be names, which could not be looked for.
  if (response.reason.starts_with("unknown_word") || response.reason == "no_lens") {
    if (auto failure = services_.values.failure(decision_.lens.get())) {
      response = non_answer(*failure, request_.question);
    }
  }
  if (decision_.lens) response.lens = decision_.lens->name;
  if (decision_.nearest_miss) response.trace.nearest_lens = decision_.nearest_miss->lens;
  response.trace.route_method = decision_.method;
  if (request_.is_json || request_.tool != nullptr) {
    response.source = Source::query;
    response.options_are_json = std::ranges::all_of(response.options, is_whole_request);
  }
  return response;
}

bool Trip::may_ask_back() const {
  if (request_.question.ends_with(open_mark)) return true;
  const NonAnswer* stop = decision_.stop ? &*decision_.stop : nullptr;
  if (decision_.certified) stop = std::get_if<NonAnswer>(&*decision_.certified);
  if (decision_.resolution) stop = std::get_if<NonAnswer>(&decision_.resolution->result);
  return stop != nullptr && stop->status == Status::clarification;
}

Response Trip::serve_certified(const Outcome<certified::Match>& found) {
  if (const auto* stop = std::get_if<NonAnswer>(&found)) {
    return non_answer(*stop, request_.question);
  }
  const auto& match = std::get<certified::Match>(found);
  Road road = open_road();
  const auto stop = road.serve({Source::certified, match.sql, {}, match.reading, match.findings});
  if (!stop && !request_.explain) {
    Served& served = road.served();
    if (auto check = certified::check_restated(match, served.result)) {
      served.candidate.findings.checks.push_back(std::move(*check));
    }
  }
  return conclude(road, stop);
}

Response Trip::serve_by_model(const read::Resolution& declined, const std::string& reading) {
  Road road = open_road();
  const auto send = [&](const model::Proposal& proposal) {
    stopwatch_.lap("model");
    return road.serve({proposal.query ? Source::model_plan : Source::model_sql, proposal.sql,
                       proposal.query, proposal.reading, proposal.findings});
  };
  const auto stop = model::read_with_model(*services_.model, services_.database, services_.values,
                                           decision_.lens, *services_.resolver_for(decision_.lens),
                                           question_in(*decision_.lens), declined, send);
  stopwatch_.lap("model");
  // What a model proposed in vain is not how the question was understood.
  std::string& understood = road.served().candidate.reading;
  if (understood.empty() || (stop && stop->status != Status::clarification)) understood = reading;
  return conclude(road, stop);
}

Response Trip::conclude(Road& road, const std::optional<NonAnswer>& stop) {
  Served& served = road.served();
  std::string sql = served.candidate.sql;
  Response response =
      stop ? non_answer(*stop, served)
           : deliver(std::move(served), *decision_.lens, request_, services_, today());
  const bool awaits_reply =
      response.status == Status::clarification && !request_.is_json && request_.tool == nullptr;
  if (awaits_reply && !response.reading.ends_with(open_mark)) {
    response.reading += open_mark;
  }
  response.trace.sql = std::move(sql);
  response.trace.probes = road.probes();
  stopwatch_.lap("word");
  return response;
}

// The resolver knows one lens, so it cannot say which other one carries an excluded metric.
NonAnswer Trip::with_carrier(const NonAnswer& stop) const {
  const auto excluded = decision_.excluded_metric();
  if (stop.reason != "excluded_metric" || !excluded) return stop;
  const lens::Lens& lens = *decision_.lens;
  const auto& metric = lens.entities.at(excluded->entity).metrics.at(excluded->metric.value());
  return lens::refuse_excluded(lens, metric, lens::Door::name, services_.carriers(metric.name));
}

std::chrono::sys_seconds Trip::as_of() const { return request_.as_of.value_or(services_.now); }

read::Question Trip::question_in(const lens::Lens& lens) const {
  return {.text = request_.question,
          .follows = request_.follows,
          .today = calendar::local_date(as_of(), lens.timezone),
          .time_of_day = calendar::local_time_of_day(as_of(), lens.timezone)};
}

void Trip::read_in(route::Decision& decision) const {
  const read::Question question = question_in(*decision.lens);
  if (request_.is_json) {
    decision.interpretation =
        query::read_request(*decision.lens, *query::parse_request(request_.question),
                            {{question.today, services_.values}});
  } else {
    decision.resolution =
        services_.resolver_for(decision.lens)->resolve(question, services_.values);
  }
}

calendar::Date Trip::today() const {
  return calendar::local_date(as_of(), decision_.lens->timezone);
}

Road Trip::open_road() const { return {request_, decision_, services_, today(), stopwatch_}; }

}  // namespace dst::answer
