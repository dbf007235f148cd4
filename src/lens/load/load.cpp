#include "lens/load/load.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/strings.h"
#include "lens/compiled.h"
#include "lens/load/build.h"
#include "lens/names.h"
#include "lens/render.h"

namespace dst::lens {
namespace {

void freeze_search_path(Build& build, const LensSpec& spec) {
  build.schemas = spec.search_path.empty() ? build.catalog.search_path() : spec.search_path;
  if (std::erase(build.schemas, "$user") > 0) {
    build.report.warning(spec.place,
                         "\"$user\" is left out of search_path, which is the same for all");
  }
  std::erase_if(build.schemas, [](const std::string& name) { return name.starts_with("pg_temp"); });
  build.lens.search_path = search_path_of(build.schemas);
}

void add_routing_hints(Build& build) {
  for (EntityId id = 0; id < build.selected; ++id) {
    const EntitySpec& spec = *build.sources[id].spec;
    for (const std::string& hint : spec.use_when) build.lens.use_when.push_back(hint);
    if (build.selected > 1) continue;
    for (const std::string& ask : spec.avoid_for) build.lens.not_for.push_back({ask});
  }
}

// The copies have moved to their standard paths, and messages should name those.
void standardize_paths(Lens& lens, const std::string& folder) {
  const auto standardize = [&](std::string& path) {
    const std::string shared = path_in_layer(path);
    path = shared.empty() ? standard_folder(lens.name) + path.substr(folder.size()) : shared;
  };
  standardize(lens.file);
  for (Entity& entity : lens.entities) standardize(entity.file);
  for (Join& join : lens.joins) standardize(join.file);
  for (Term& term : lens.terms) standardize(term.file);
}

Lens build_lens(const LensSpec& spec, const Selection& selection, Build build) {
  if (spec.timezone) build.lens.timezone = build.find_timezone(spec.timezone);
  freeze_search_path(build, spec);
  add_entities(build, selection);
  complete_entities(build);
  add_joins(build, selection);
  complete_members(build);
  add_lists(build);
  add_unit_sources(build);
  check_dimension_reach(build);
  if (spec.calendar_table) add_calendar_table(build, *spec.calendar_table);
  for (const SpineSpec& spine : spec.spines) add_spine(build, spine);
  add_metrics(build);
  add_terms(build, selection);
  add_routing_hints(build);
  std::ranges::sort(build.lens.functions);
  standardize_paths(build.lens, spec.folder);
  if (spec.entities.empty()) build.report.warning(spec.place, "the lens selects no entity");
  build.budget.spend(to_compiled(build.lens).size());
  return std::move(build.lens);
}

// A role may be created later, and until then its name lets nobody in.
Access resolve_access(const LensSpec& spec, Catalog& catalog, Report& report) {
  Access access{spec.everyone};
  if (spec.roles.empty()) return access;
  const std::vector<std::string> roles = catalog.role_names();
  for (const Text& role : spec.roles) {
    const bool folds = !contains(roles, role.value) && contains(roles, lower(role.value));
    const std::string name = folds ? lower(role.value) : role.value;
    add_once(access.roles, name);
    if (contains(roles, name)) continue;
    report.warning(role.place,
                   "role " + in_quotes(name) + " does not exist" + suggestion(name, roles));
  }
  return access;
}

void check_relationship_ends(const Layer& layer, Report& report) {
  if (layer.incomplete) return;
  for (const RelationshipSpec& spec : layer.relationships) {
    for (const Text& end : {spec.left, spec.right}) {
      if (layer.find_entity(end.value) != nullptr) continue;
      report.fault(end.place, "entity " + in_quotes(end.value) + " does not exist" +
                                  suggestion(end.value, layer.entity_names()));
    }
  }
}

void note_unused(const Layer& layer, const std::set<std::string>& used, Report& report) {
  const auto note = [&](const std::string& file) {
    if (!used.contains(file)) report.notice({file}, "no lens selects this, so it is not stored");
  };
  for (const EntitySpec& spec : layer.entities) note(spec.place.file);
  for (const TermSpec& spec : layer.terms) note(spec.place.file);
}

}  // namespace

std::vector<LoadedLens> load_project(const Files& files, Catalog& catalog, Report& report) {
  Project project = read_project(files, report);
  if (project.lenses.empty() && report.faults().empty()) {
    report.fault({}, "there is no lens; add lenses/<name>/lens.yaml");
  }
  check_relationship_ends(project.shared, report);
  for (const auto& [folder, layer] : project.own) check_relationship_ends(layer, report);

  std::vector<LoadedLens> lenses;
  std::set<std::string> used;
  Budget budget;
  for (LensSpec& spec : project.lenses) {
    const Layer& layer = project.layer_of(spec);
    const Selection selection = select(spec, layer, report);
    for (const auto& entity : selection.entities) used.insert(entity.spec->place.file);
    for (const auto& term : selection.terms) used.insert(term.spec->place.file);
    Files own = files_of(spec, selection, project);
    for (const auto& [path, text] : own) budget.spend(text.size());
    lenses.push_back({build_lens(spec, selection, {catalog, report, budget, layer, spec.lens}),
                      resolve_access(spec, catalog, report), std::move(spec.certified_answers),
                      std::move(spec.cases), std::move(own)});
  }
  note_unused(project.shared, used, report);
  return lenses;
}

}  // namespace dst::lens
