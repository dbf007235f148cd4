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

NonAnswer refuse_not_for(const Lens& lens, const NotFor& entry) {
  return {.status = Status::refused,
          .reason = "not_for",
          .message = "The lens " + in_quotes(lens.name) + " is not for questions about " +
                     in_quotes(entry.ask) + ". " +
                     (entry.sibling.empty() ? "Ask its owner where they belong."
                                            : "Ask the lens " + in_quotes(entry.sibling) + "."),
          .term = entry.ask};
}

std::string retyped_column(const Lens& lens, const Entity& entity, const std::string& column) {
  const auto before = entity.retyped_columns.find(column);
  const auto declared = entity.readable_columns.find(column);
  if (before == entity.retyped_columns.end() && declared != entity.readable_columns.end()) {
    return "Column " + in_quotes(column) + " of " + in_quotes(entity.schema + "." + entity.table) +
           " is declared " + declared->second +
           ", which does not fit its values. If its remote type has changed, run \"dst-sidecar "
           "refresh\" or alter the foreign table; else apply the project again.";
  }
  const std::string change =
      before == entity.retyped_columns.end()
          ? " has another type than"
          : " is now " + entity.readable_columns.at(column) + ", but was " + before->second;
  return "Column " + in_quotes(column) + " of " + in_quotes(entity.schema + "." + entity.table) +
         change + " when lens " + in_quotes(lens.name) + " was applied. Check " + entity.file +
         " and apply the project again.";
}

}  // namespace dst::lens
