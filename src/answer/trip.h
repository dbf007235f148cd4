// One question or JSON request, from its text to its response.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "answer/response.h"
#include "answer/road.h"
#include "answer/services.h"
#include "answer/stopwatch.h"
#include "certified/match.h"

namespace dst::answer {

class Trip {
 public:
  // Picks the lens, and finds the certified answer or else the resolver's reading. No query runs.
  Trip(const Request& request, const Services& services, Stopwatch& stopwatch);

  // False where the question is known not to end in a clarification.
  [[nodiscard]] bool may_ask_back() const;

  Response finish();

 private:
  [[nodiscard]] route::Decision understand() const;

  [[nodiscard]] route::Decision pick_lens() const;
  void read_in(route::Decision& decision) const;
  Response serve();
  Response serve_request(const query::Interpretation& read);
  Response serve_tool();
  Response serve_query(Candidate candidate);
  Response serve_certified(const Outcome<certified::Match>& found);
  Response serve_by_model(const read::Resolution& declined, const std::string& reading);
  Response conclude(Road& road, const std::optional<NonAnswer>& stop);
  [[nodiscard]] NonAnswer with_carrier(const NonAnswer& stop) const;
  [[nodiscard]] std::chrono::sys_seconds as_of() const;
  [[nodiscard]] read::Question question_in(const lens::Lens& lens) const;
  [[nodiscard]] calendar::Date today() const;
  [[nodiscard]] Road open_road() const;

  // In offers.cpp.
  [[nodiscard]] route::Decision with_nearby(route::Decision decision) const;
  Response serve_unread(const read::Resolution& resolution, const std::string& reading);
  std::optional<Response> serve_if_agreed(const read::Resolution& resolution);
  [[nodiscard]] NonAnswer with_sound_options(const read::Resolution& resolution) const;

  const Request& request_;
  const Services& services_;
  Stopwatch& stopwatch_;
  route::Decision decision_;
};

}  // namespace dst::answer
