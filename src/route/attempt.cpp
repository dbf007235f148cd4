#include "route/attempt.h"

#include <variant>

#include "lens/render.h"
#include "plan/translate.h"

namespace dst::route {
namespace {

std::string signature_of(const NonAnswer& stop) {
  std::string signature = stop.reason + "\n" + stop.term;
  for (const Option& option : stop.options) signature += "\n" + option.label;
  return signature;
}

// Each lens has its own answer to "what can I ask?", but a shared metric has one meaning.
std::string signature_of(const read::AboutLens& about, const lens::Lens& lens) {
  if (about.references.empty() && about.terms.empty()) return "about " + lens.name;
  std::string signature = "about";
  for (const lens::Reference& reference : about.references) {
    const lens::Entity& entity = lens.entities[reference.entity];
    signature += "\n" + lens::quote_table(entity) + " " + names_of(lens, reference).front();
    if (!reference.metric) continue;
    const lens::Metric& metric = entity.metrics[*reference.metric];
    signature += " " + metric.description + (metric.value ? lens::render(*metric.value, lens) : "");
    for (const lens::Expression& filter : metric.filters) signature += lens::render(filter, lens);
  }
  for (const std::size_t term : about.terms) {
    signature += "\n" + lens.terms[term].name + lens.terms[term].summary + lens.terms[term].body;
  }
  return signature;
}

}  // namespace

const Claim& Attempt::claim() const {
  if (!known_claim) known_claim = claim_of(*lens, resolution, question);
  return *known_claim;
}

Standing standing(const Attempt& attempt) {
  const read::Resolution& resolution = attempt.resolution;
  if (!resolution.unknown_words.empty()) return Standing::unread;
  if (const auto* stop = std::get_if<NonAnswer>(&resolution.result)) {
    if (stop->status == Status::clarification) return Standing::reads;
    return stop->status == Status::refused ? Standing::refuses : Standing::declines;
  }
  return resolution.excluded_metric ? Standing::ungoverned : Standing::reads;
}

bool is_refusal(const Attempt& attempt) {
  const auto* stop = std::get_if<NonAnswer>(&attempt.resolution.result);
  return stop != nullptr && stop->status == Status::refused;
}

std::string signature(const Attempt& attempt) {
  const auto& result = attempt.resolution.result;
  if (const auto* stop = std::get_if<NonAnswer>(&result)) return signature_of(*stop);
  if (const auto* about = std::get_if<read::AboutLens>(&result)) {
    return signature_of(*about, *attempt.lens);
  }
  const auto written = plan::write_sql(*attempt.lens, std::get<plan::Plan>(result));
  if (const auto* stop = std::get_if<NonAnswer>(&written)) {
    return stop->status == Status::clarification ? signature_of(*stop) : "";
  }
  return std::get<sql::Statement>(written).sql;
}

}  // namespace dst::route
