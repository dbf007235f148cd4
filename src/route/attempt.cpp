#include "route/attempt.h"

#include <variant>

#include "base/strings.h"
#include "lens/metric_text.h"
#include "lens/render.h"
#include "sql/recent.h"

namespace dst::route {
namespace {

std::string signature_of(const NonAnswer& stop) {
  std::string signature = stop.reason + "\n" + stop.term;
  for (const Option& option : stop.options) signature += "\n" + option.label;
  return signature;
}

std::string signature_of(lens::MetricRef at, const lens::Lens& lens) {
  using Kind = lens::Metric::Kind;
  const lens::Metric& metric = lens.metric(at);
  std::string signature = lens::quote_table(lens.entities[at.entity]) + join(metric.formula, "{}");
  if (metric.kind == Kind::simple) {
    signature += lens::aggregate_sql(metric, metric.value ? lens::render(*metric.value, lens) : "");
  } else if (metric.kind != Kind::ratio && metric.kind != Kind::derived) {
    signature += lens::move_text(lens, metric);
  }
  if (metric.level) signature += lens::level_text(lens.entities[at.entity], metric);
  signature += join(lens::filter_texts(lens, metric), "") + metric.fill;
  for (const lens::MetricRef operand : metric.operands) {
    signature += "(" + signature_of(operand, lens) + ")";
  }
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
    signature += " " + entity.metrics[*reference.metric].description +
                 signature_of(lens::MetricRef{reference.entity, *reference.metric}, lens);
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
  if (resolution.is_guessed) {
    // A lens that has none of the words, and is not sure of any, has no claim.
    const bool is_answer = !std::holds_alternative<NonAnswer>(resolution.result);
    return is_answer || (!is_refusal(attempt) && attempt.claim().declared) ? Standing::guesses
                                                                           : Standing::unread;
  }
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
  const Outcome<sql::Statement> written =
      sql::recent_sql(attempt.lens, std::get<query::Query>(result), {attempt.today});
  if (const auto* stop = std::get_if<NonAnswer>(&written)) {
    return stop->status == Status::clarification ? signature_of(*stop) : "";
  }
  return std::get<sql::Statement>(written).sql;
}

}  // namespace dst::route
