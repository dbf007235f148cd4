#include "route/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/json.h"

namespace dst::route {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double score) { return std::round(score * 1000) / 1000; }

}  // namespace

std::string to_json(const Decision& decision) {
  // The only lens is handed a question just to say in its own words why it declines.
  const bool routed = decision.lens != nullptr && decision.method != "only_lens";
  const bool asks = decision.stop && decision.stop->status == Status::clarification;
  Json out = {{"status", routed ? "routed" : asks ? "clarification" : "declined"}};
  if (routed) out["lens"] = decision.lens->name;
  if (!decision.method.empty()) {
    out["method"] = decision.method == "only_lens" ? "word_overlap" : decision.method;
    out["score"] = rounded(decision.score);
  }
  out["reason"] = decision.reason;
  if (asks) {
    for (const Option& option : decision.stop->options) out["options"].push_back(option.lens);
  }
  if (const std::optional<Miss>& miss = decision.nearest_miss) {
    out["nearest_miss"] = {{"lens", miss->lens}, {"score", rounded(miss->score)}};
  }
  return print_ordered_json(out, 2);
}

}  // namespace dst::route
