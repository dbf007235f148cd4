#include "query/forms/lookup.h"

#include "base/error.h"
#include "base/lists.h"
#include "lens/grains.h"
#include "lens/names.h"
#include "lens/refusal.h"
#include "query/check.h"
#include "query/forms/notation.h"

namespace dst::query {

std::optional<Metric> Lookup::admit(Metric metric) {
  if (lens.metric(metric).selected) return metric;
  if (!excluded) excluded = metric;
  if (lens.serve_ungoverned_shapes) return metric;
  doubts.refuse(lens::refuse_excluded(lens, lens.metric(metric), lens::Door::name));
  return std::nullopt;
}

void Lookup::count_node() {
  check_interrupts();
  if (++nodes_ <= max_nodes) return;
  throw Error(sqlstate::limit_exceeded,
              "the request has more than " + std::to_string(max_nodes) + " values and conditions");
}

bool Lookup::means_metric(const std::string& name) const {
  return !exact_metrics(lens, name).empty();
}

std::optional<Metric> Lookup::metric(const Json& at, const std::string& name) {
  const std::vector<Metric> found = exact_metrics(lens, name);
  if (found.size() == 1) return admit(found.front());
  doubts.unknown(at, name, "metric", [] { return Words(); });
  return std::nullopt;
}

std::optional<Metric> Lookup::metric_of(const Json& at, EntityId entity) {
  if (const auto id = lens::find_named(lens.entities[entity].metrics, at.name())) {
    return admit({entity, *id});
  }
  doubts.unknown(at, at.name(), "metric", [] { return Words(); });
  return std::nullopt;
}

std::optional<Field> Lookup::field(const Json& at, const std::string& name, const Origins&) {
  auto found = exact_field(lens, name);
  if (!found) doubts.unknown(at, name, "field", [] { return Words(); });
  return found;
}

std::optional<EntityId> Lookup::entity(const Json& at) {
  const auto found = lens::find_named(lens.entities, at.name());
  if (!found) doubts.unknown(at, at.name(), "entity", [&] { return names_of(lens.entities); });
  return found;
}

std::optional<lens::MemberId> Lookup::member_of(const Json& at, EntityId entity) {
  const auto found = lens::find_named(lens.entities[entity].members, at.name());
  if (!found) doubts.unknown(at, at.name(), "field", [] { return Words(); });
  return found;
}

Grain Lookup::grain(const Json& at) {
  const auto found = lens::find_grain(lens, at.name());
  if (!found) doubts.unknown(at, at.name(), "grain", [] { return Words(); });
  return found.value_or(Grain::none);
}

std::optional<std::size_t> Lookup::term(const Json& at) {
  const auto found = lens::find_named(lens.terms, at.name());
  if (!found) doubts.unknown(at, at.name(), "term", [&] { return names_of(lens.terms); });
  return found;
}

calendar::Period Lookup::period(const Json& at) {
  const auto days = exact_days(at.scalar());
  if (!days) at.expected(today_ ? "a period" : "two days, as in \"2024-01-01/2024-06-30\"");
  return *days;
}

void add_origins(const lens::Lens& lens, const Value& figure, Origins& origins) {
  if (const auto* metric = figure.as<Metric>()) {
    if (lens.metric(*metric).operands.empty()) add_once(origins, metric->entity);
  }
}

}  // namespace dst::query
