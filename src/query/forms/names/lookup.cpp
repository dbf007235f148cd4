#include "query/forms/names/lookup.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "base/strings.h"
#include "lens/grains.h"
#include "lens/names.h"
#include "lens/refusal.h"
#include "query/check.h"
#include "query/forms/names/notation.h"
#include "query/named_fields.h"

namespace dst::query {
namespace {

constexpr std::size_t most_options = 4;

Words metric_names(const lens::Lens& lens) {
  Words names;
  for (const lens::Entity& entity : lens.entities) {
    for (const lens::Metric& metric : entity.metrics) {
      if (metric.selected) names.push_back(metric.name);
    }
  }
  return names;
}

Words grain_names_of(const lens::Lens& lens) {
  Words names;
  for (const Grain grain : lens::grains_of(lens)) names.push_back(lens::grain_name(lens, grain));
  return names;
}

}  // namespace

void Lookup::count_node() {
  check_interrupts();
  if (++nodes_ <= max_nodes) return;
  throw Error(sqlstate::limit_exceeded,
              "the request has more than " + std::to_string(max_nodes) + " values and conditions");
}

Lookup::Part::Part(Lookup& lookup, const Json& at) : lookup_(lookup) {
  lookup.count_node();
  if (++lookup.depth_ > max_depth) {
    throw Error(sqlstate::limit_exceeded, "the request nests values and conditions more than " +
                                              std::to_string(max_depth) + " deep at " + at.place());
  }
}

std::optional<Metric> Lookup::admit(Metric at) {
  const lens::Metric& metric = lens.metric(at);
  if (metric.selected) return at;
  if (!lens.serve_ungoverned_shapes) {
    doubts.refuse(lens::refuse_excluded(lens, metric, lens::Door::name));
  } else if (!excluded) {
    findings.checks.push_back(
        {"governed_shape", false, "the lens leaves out the metric " + metric.name});
  }
  if (!excluded) excluded = at;
  return at;
}

std::vector<Metric> Lookup::metrics_named(const std::string& name) const {
  std::vector<Metric> found = exact_metrics(lens, name);
  const auto add_by_alias = [&](EntityId id, const std::string& key) {
    check_interrupts();
    const std::vector<lens::Metric>& metrics = lens.entities[id].metrics;
    for (lens::MetricId i = 0; i < metrics.size(); ++i) {
      if (name_key(metrics[i].name) == key || name_key(metrics[i].label) == key ||
          has_alias(metrics[i], key)) {
        add_once(found, {id, i});
      }
    }
  };
  if (found.empty() && !name.empty()) {
    const std::size_t dot = name.find('.');
    const auto owner = lens::find_named(lens.entities, name.substr(0, dot));
    if (owner && dot != std::string::npos && dot + 1 < name.size()) {
      add_by_alias(*owner, name_key(name.substr(dot + 1)));
    }
    const std::string key = name_key(name);
    for (EntityId id = 0; id < lens.entities.size(); ++id) add_by_alias(id, key);
    prefer(found, [&](Metric one) { return name_key(lens.metric(one).name) == key; });
  }
  prefer(found, [&](Metric one) { return lens.metric(one).selected; });
  return found;
}

bool Lookup::means_metric(const std::string& name) const {
  if (const lens::Term* term = contested_term(lens, name)) {
    const auto is_field = [](const lens::Mapping& one) {
      return one.target && !one.target->metric;
    };
    return term->mappings.empty() || !std::ranges::all_of(term->mappings, is_field);
  }
  return not_computable(lens, name) != nullptr || !metrics_named(name).empty();
}

std::optional<Metric> Lookup::metric(const Json& at, const std::string& name) {
  add_once(names, name);
  if (refuses_measure(name)) return std::nullopt;
  if (const lens::Term* term = contested_term(lens, name)) {
    const auto meant = settle(at, *term, Use::metric);
    return meant ? admit({meant->entity, meant->metric.value()}) : std::nullopt;
  }
  const std::vector<Metric> found = metrics_named(name);
  if (found.empty()) {
    refuse_if_not_for(name);
    doubts.unknown(at, name, "metric", [&] { return metric_names(lens); });
    return std::nullopt;
  }
  if (found.size() == 1 || !lens.metric(found.front()).selected) return admit(found.front());
  Words spellings;
  for (const Metric one : found) spellings.push_back(spell_metric(lens, one));
  ask_between(at, name, spellings);
  return std::nullopt;
}

std::optional<Metric> Lookup::metric_of(const Json& at, std::optional<EntityId> entity) {
  add_once(names, at.name());
  if (!entity) return std::nullopt;
  if (const auto id = lens::find_named(lens.entities[*entity].metrics, at.name())) {
    return admit({*entity, *id});
  }
  const std::string name = lens.entities[*entity].name + "." + at.name();
  doubts.unknown(at, name, "metric", [&] { return metric_names(lens); });
  return std::nullopt;
}

void Lookup::ask_between(const Json& at, const std::string& name, const Words& spellings) {
  std::vector<Meaning> meanings;
  Words quoted;
  for (const std::string& spelling : spellings) {
    if (meanings.size() == most_options) break;
    meanings.push_back({spelling, json_string(spelling)});
    quoted.push_back(in_quotes(spelling));
  }
  doubts.ask(at,
             {Status::clarification, "ambiguous_reading",
              as_typed(name) + " has more than one meaning here. Do you mean " +
                  join_list(quoted, "or") + "?",
              name},
             std::move(meanings));
}

const std::vector<Sense>& Lookup::bare_senses(const std::string& name) {
  const auto [entry, is_new] = senses_.try_emplace(name);
  if (is_new) {
    entry->second = lens::same_name(name, clock_name) ? std::vector<Sense>(1)
                                                      : senses_of(lens, name, name_keys_);
  }
  return entry->second;
}

std::vector<Sense> Lookup::senses(const std::string& name) {
  const std::size_t colon = name.rfind(':');
  const auto grain =
      colon == std::string::npos ? std::nullopt : lens::find_grain(lens, name.substr(colon + 1));
  std::vector<Sense> found = grain ? bare_senses(name.substr(0, colon)) : std::vector<Sense>();
  for (Sense& sense : found) sense.field.grain = *grain;
  return found.empty() ? bare_senses(name) : found;
}

std::vector<Field> Lookup::stepwise(const std::string& name, const Origins& origins) const {
  const auto names_steps = [&](EntityId id) {
    const lens::Entity& entity = lens.entities[id];
    return !entity.known_as.empty() || std::ranges::any_of(entity.members, &lens::Member::shared);
  };
  const std::size_t colon = name.rfind(':');
  const std::string path = name.substr(0, colon);
  const auto grain =
      colon == std::string::npos ? Grain::none : lens::find_grain(lens, name.substr(colon + 1));
  if (!grain || lens::same_name(path, clock_name) || std::ranges::none_of(origins, names_steps))
    return {};
  std::vector<Field> fields = named_fields(lens, path, origins);
  for (Field& field : fields) {
    if (field.held_by.empty()) field = with_least_via(lens, field, origins);
    field.grain = *grain;
  }
  return fields;
}

std::optional<Field> Lookup::field(const Json& at, const std::string& name, const Origins& origins,
                                   bool prefers_entity) {
  add_once(names, name);
  const lens::Term* term = exact_field(lens, name) ? nullptr : contested_term(lens, name);
  if (term != nullptr && !means_metric(name)) {
    const auto meant = settle(at, *term, Use::field);
    return meant ? std::optional(Field{meant->entity, meant->member}) : std::nullopt;
  }
  std::vector<Field> nearest = prefers_entity ? std::vector<Field>() : stepwise(name, origins);
  if (nearest.empty()) {
    std::vector<Sense> found = senses(name);
    if (found.empty()) {
      explain_unknown_field(at, name);
      return std::nullopt;
    }
    if (!found.front().field.entity) return found.front().field;
    if (prefers_entity) prefer(found, [](const Sense& sense) { return !sense.field.member; });
    nearest = nearest_fields(lens, std::move(found), origins);
  }
  if (nearest.size() == 1) return nearest.front();
  Words spellings;
  for (const Field& one : nearest) spellings.push_back(spell_field(lens, one));
  ask_between(at, name, spellings);
  return std::nullopt;
}

void Lookup::explain_unknown_field(const Json& at, const std::string& name) {
  const std::size_t colon = name.rfind(':');
  const std::string bare = name.substr(0, colon);
  if (colon != std::string::npos && !bare_senses(bare).empty()) {
    doubts.unknown(at, name.substr(colon + 1), "grain", [&] { return grain_names_of(lens); });
  } else if (!means_metric(name)) {
    refuse_if_not_for(bare);
    doubts.unknown(at, bare, "field", [&] { return field_names(lens, bare); });
  } else if (metric(at, name)) {
    doubts.decline(at, as_typed(name) + " is a metric, and no value of a row. Test it in " +
                           "\"having\", or say with \"per\" whose figure it is.");
  }
}

std::optional<EntityId> Lookup::entity(const Json& at) {
  add_once(names, at.name());
  if (const auto exact = lens::find_named(lens.entities, at.name())) return exact;
  std::vector<Sense> found = bare_senses(at.name());
  std::erase_if(found, [](const Sense& sense) {
    return !sense.field.entity || sense.field != Field{sense.field.entity};
  });
  const std::vector<Field> nearest = nearest_fields(lens, std::move(found), {});
  if (nearest.size() == 1) return nearest.front().entity;
  Words spellings;
  for (const Field& one : nearest) spellings.push_back(spell_field(lens, one));
  if (nearest.empty()) {
    doubts.unknown(at, at.name(), "entity", [&] { return lens::names_of(lens.entities); });
  } else {
    ask_between(at, at.name(), spellings);
  }
  return std::nullopt;
}

std::optional<lens::MemberId> Lookup::member_of(const Json& at, std::optional<EntityId> entity) {
  add_once(names, at.name());
  if (!entity) return std::nullopt;
  const auto found = lens::find_named(lens.entities[*entity].members, at.name());
  const std::string name = lens.entities[*entity].name + "." + at.name();
  if (!found) doubts.unknown(at, name, "field", [&] { return field_names(lens, name); });
  return found;
}

Grain Lookup::grain(const Json& at) {
  const auto found = lens::find_grain(lens, at.name());
  if (!found) doubts.unknown(at, at.name(), "grain", [&] { return grain_names_of(lens); });
  return found.value_or(Grain::none);
}

}  // namespace dst::query
