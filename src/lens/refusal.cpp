#include "lens/refusal.h"

#include "base/strings.h"

namespace dst::lens {

NonAnswer refuse_excluded(const Lens& lens, const Metric& metric, Door door,
                          std::vector<std::string> carriers) {
  std::string message = door == Door::name ? "The question asks for " : "The answer would rebuild ";
  message += in_quotes(metric.name) + ", a metric that lens " + in_quotes(lens.name) +
             " leaves out. To make it governed, select it in lens.yaml or certify the answer.";
  std::erase(carriers, lens.name);
  if (carriers.size() == 1) message += " Lens " + in_quotes(carriers.front()) + " carries it.";
  return {.status = Status::refused,
          .reason = door == Door::name ? "excluded_metric" : "excluded_shape",
          .message = message,
          .term = metric.name};
}

NonAnswer refuse_not_computable(const Lens& lens, const NotComputable& entry) {
  std::string message =
      "Lens " + in_quotes(lens.name) + " cannot compute " + in_quotes(entry.measure);
  const std::string reason = entry.reason.substr(0, entry.reason.find_last_not_of(". \n") + 1);
  message += reason.empty() ? "." : ": " + reason + ".";
  if (!entry.route_to.empty()) message += " Ask lens " + in_quotes(entry.route_to) + ".";
  return {.status = Status::refused,
          .reason = "not_computable",
          .message = message,
          .term = entry.measure};
}

}  // namespace dst::lens
