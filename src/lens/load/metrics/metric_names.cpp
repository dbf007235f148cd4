#include "lens/load/metrics/metric_names.h"

#include <algorithm>
#include <map>
#include <string>

#include "base/error.h"
#include "base/strings.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

std::vector<std::string> metric_names(const EntitySpec& entity) {
  std::vector<std::string> names;
  names.reserve(entity.metrics.size());
  for (const MetricSpec& spec : entity.metrics) names.push_back(spec.metric.name);
  return names;
}

bool declares(const EntitySpec& entity, const std::string& metric) {
  return std::ranges::any_of(
      entity.metrics, [&](const MetricSpec& spec) { return same_name(spec.metric.name, metric); });
}

bool is_selected(const Source& source, const std::string& metric) {
  return source.selected_metrics == nullptr ||
         std::ranges::any_of(*source.selected_metrics, [&](const Text& name) {
           return name.value == "*" || same_name(name.value, metric);
         });
}

void check_selection(Build& build, const Source& source) {
  if (source.selected_metrics == nullptr) return;
  for (const Text& name : *source.selected_metrics) {
    if (name.value == "*" || declares(*source.spec, name.value)) continue;
    build.report.fault(name.place, "entity " + in_quotes(source.spec->entity.name) +
                                       " has no metric " + in_quotes(name.value) +
                                       suggestion(name.value, metric_names(*source.spec)));
  }
}

// By lower-case name.
std::map<std::string, const MetricSpec*> selected_metrics(Build& build) {
  std::map<std::string, const MetricSpec*> selected;
  for (EntityId id = 0; id < build.selected; ++id) {
    const Source& source = build.sources[id];
    check_selection(build, source);
    for (const MetricSpec& spec : source.spec->metrics) {
      if (!is_selected(source, spec.metric.name)) continue;
      const Place& first = selected.emplace(lower(spec.metric.name), &spec).first->second->place;
      if (&first == &spec.place) continue;
      build.report.fault(spec.place, "metric " + in_quotes(spec.metric.name) +
                                         " is already defined in " + first.file + ":" +
                                         std::to_string(first.line));
    }
  }
  return selected;
}

// The entities of the project whose metric `name` may mean. Any "entity." is taken off it.
std::vector<const EntitySpec*> owners_of(const Build& build, EntityId home, std::string& name) {
  if (declares(*build.sources[home].spec, name)) return {build.sources[home].spec};
  if (const std::size_t dot = name.find('.'); dot != std::string::npos) {
    const EntitySpec* owner = build.layer.find_entity(name.substr(0, dot));
    if (owner != nullptr && declares(*owner, name.substr(dot + 1))) {
      name.erase(0, dot + 1);
      return {owner};
    }
  }
  std::vector<const EntitySpec*> owners;
  for (const EntitySpec& spec : build.layer.entities) {
    check_interrupts();
    if (declares(spec, name)) owners.push_back(&spec);
  }
  return owners;
}

}  // namespace

std::vector<std::vector<const MetricSpec*>> declare_metrics(Build& build) {
  const std::map<std::string, const MetricSpec*> selected = selected_metrics(build);
  std::vector<std::vector<const MetricSpec*>> specs(build.selected);
  for (EntityId id = 0; id < build.selected; ++id) {
    const Source& source = build.sources[id];
    for (const MetricSpec& spec : source.spec->metrics) {
      const bool kept = is_selected(source, spec.metric.name);
      // A dropped metric is not excluded while another entity serves its name.
      if (!kept && selected.contains(lower(spec.metric.name))) continue;
      build.lens.entities[id].metrics.emplace_back(spec.metric).selected = kept;
      specs[id].push_back(&spec);
    }
  }
  return specs;
}

std::optional<MetricRef> find_operand(Build& build, MetricRef user, const Text& name) {
  const Lens& lens = build.lens;
  const auto fail = [&](const std::string& problem) {
    build.report.fault(name.place, "metric " + in_quotes(lens.metric(user).name) + " uses " +
                                       in_quotes(name.value) + ", which " + problem);
    return std::nullopt;
  };
  std::string bare = name.value;
  const std::vector<const EntitySpec*> owners = owners_of(build, user.entity, bare);
  if (owners.empty()) {
    if (build.layer.incomplete) return std::nullopt;
    std::vector<std::string> names;
    for (const Entity& entity : lens.entities) {
      for (const Metric& metric : entity.metrics) names.push_back(metric.name);
    }
    return fail("is no metric" + suggestion(name.value, names));
  }
  std::vector<MetricRef> found;
  for (EntityId id = 0; id < build.selected; ++id) {
    if (!contains(owners, build.sources[id].spec)) continue;
    if (const auto metric = find_named(lens.entities[id].metrics, bare)) {
      found.push_back({id, *metric});
    }
  }
  const auto is_usable = [&](MetricRef one) {
    return lens.metric(one).selected || lens.metric(one).internal;
  };
  if (lens.metric(user).selected && (found.empty() || !is_usable(found[0]))) {
    return fail("lens " + in_quotes(lens.name) + " does not select");
  }
  if (found.size() > 1 && !lens.metric(found[0]).selected) {
    return fail("several entities have; write it as " + lens.entities[found[0].entity].name + "." +
                bare);
  }
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

}  // namespace dst::lens
