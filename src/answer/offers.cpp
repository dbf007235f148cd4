// What a trip does with a question that has no one reading.
#include <utility>

#include "answer/agreement.h"
#include "answer/delivery.h"
#include "answer/trip.h"
#include "base/strings.h"
#include "read/choice.h"

namespace dst::answer {

route::Decision Trip::with_nearby(route::Decision decision) const {
  if (decision.resolution) {
    services_.resolver_for(decision.lens)
        ->offer_nearby(question_in(*decision.lens), services_.values, *decision.resolution);
  }
  return decision;
}

Response Trip::serve_unread(const read::Resolution& resolution, const std::string& reading) {
  if (std::optional<Response> agreed = serve_if_agreed(resolution)) return std::move(*agreed);
  const auto& stop = std::get<NonAnswer>(resolution.result);
  if (services_.model != nullptr && (resolution.decline || stop.status == Status::declined)) {
    read::Resolution declined = resolution;
    declined.result = resolution.decline.value_or(stop);
    Response response = serve_by_model(declined, reading);
    if (response.status != Status::declined || stop.status == Status::declined) return response;
  }
  return non_answer(resolution.decline ? with_sound_options(resolution) : with_carrier(stop),
                    reading);
}

// There is nothing to ask where every reading gives the same rows.
std::optional<Response> Trip::serve_if_agreed(const read::Resolution& resolution) {
  if (!resolution.is_tie || request_.explain) return std::nullopt;
  const std::vector<Option>& options = std::get<NonAnswer>(resolution.result).options;
  const auto candidate = [&](std::size_t index) {
    return Candidate{Source::resolver, "", resolution.offered[index], options[index].question,
                     resolution.findings};
  };
  Road first = open_road();
  if (first.serve(candidate(0))) return std::nullopt;
  for (std::size_t index = 1; index < options.size(); ++index) {
    Road other = open_road();
    if (other.serve(candidate(index)) || !agree(first.served().result, other.served().result))
      return std::nullopt;
    first.served().candidate.findings.assumptions.push_back("It can also be read as " +
                                                            in_quotes(options[index].label) +
                                                            ", which gives the same rows.");
  }
  return conclude(first, std::nullopt);
}

// dst offers only what its guards would let run.
NonAnswer Trip::with_sound_options(const read::Resolution& resolution) const {
  NonAnswer stop = std::get<NonAnswer>(resolution.result);
  Request trial = request_;
  trial.explain = true;
  std::vector<Option> sound;
  for (std::size_t index = 0; index < stop.options.size(); ++index) {
    Road road(trial, decision_, services_, today(), stopwatch_);
    if (!road.serve(
            {Source::resolver, "", resolution.offered[index], stop.options[index].question}))
      sound.push_back(std::move(stop.options[index]));
    if (!sound.empty() && stop.status == Status::declined) break;
  }
  if (sound.empty()) return resolution.decline.value();
  stop.options = std::move(sound);
  stop.message = read::with_offer(resolution.obstacle, stop);
  if (stop.status == Status::declined) stop.options.clear();
  return stop;
}

}  // namespace dst::answer
