#include "lens/load/selection.h"

#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens {
namespace {

void take_entities(const LensSpec& lens, const Layer& layer, Selection& taken, Report& report) {
  std::set<const EntitySpec*> seen;
  bool wildcard = false;
  for (const SelectedEntity& selected : lens.entities) {
    const Text& name = selected.name;
    const EntitySpec* spec = layer.find_entity(name.value);
    if (name.value == "*") {
      wildcard = true;
      if (selected.metrics) report.fault(name.place, "\"*\" cannot list metrics");
    } else if (spec == nullptr) {
      if (layer.incomplete) continue;
      report.fault(name.place, "entity " + in_quotes(name.value) + " does not exist" +
                                   suggestion(name.value, layer.entity_names()));
    } else if (!seen.insert(spec).second) {
      report.fault(name.place, "entity " + in_quotes(name.value) + " is selected twice");
    } else {
      taken.entities.push_back({spec, selected.metrics ? &*selected.metrics : nullptr});
    }
  }
  if (!wildcard) return;
  for (const EntitySpec& spec : layer.entities) {
    if (!seen.contains(&spec)) taken.entities.push_back({&spec});
  }
}

void take_relationships(const LensSpec& lens, const Layer& layer, Selection& taken,
                        Report& report) {
  std::set<const EntitySpec*> selected;
  std::set<std::size_t> touched;
  for (const Selection::TakenEntity& entity : taken.entities) {
    selected.insert(entity.spec);
    const auto [first, last] =
        layer.relationship_index.equal_range(lower(entity.spec->entity.name));
    for (auto entry = first; entry != last; ++entry) touched.insert(entry->second);
  }
  std::vector<std::string> dropped;
  for (const std::size_t index : touched) {
    const RelationshipSpec& spec = layer.relationships[index];
    const bool has_left = selected.contains(layer.find_entity(spec.left.value));
    const bool has_right = selected.contains(layer.find_entity(spec.right.value));
    if (has_left && has_right) taken.relationships.push_back(&spec);
    if (has_left != has_right) dropped.push_back(spec.name());
  }
  if (dropped.empty()) return;
  report.notice(lens.place, "the lens selects only one end of " + join_list(dropped, "and") +
                                ", so has no such join");
}

// Index in Layer::terms -> whether only "*" selects it.
std::map<std::size_t, bool> shared_terms(const LensSpec& lens, const Layer& layer,
                                         const std::map<std::string, const TermSpec*>& own,
                                         Report& report) {
  std::map<std::size_t, bool> selected;
  bool wildcard = false;
  for (const Text& name : lens.definitions) {
    check_interrupts();
    const std::string words = text::name_words(name.value);
    if (name.value == "*") {
      wildcard = true;
    } else if (layer.term_index.contains(words)) {
      selected[layer.term_index.at(words)] = false;
    } else if (!own.contains(words) && !layer.incomplete) {
      std::vector<std::string> names;
      names.reserve(layer.terms.size());
      for (const TermSpec& spec : layer.terms) names.push_back(spec.term.name);
      report.slip(name.place, "term " + in_quotes(name.value) + " does not exist" +
                                  suggestion(name.value, names));
    }
  }
  for (std::size_t index = 0; wildcard && index < layer.terms.size(); ++index) {
    selected.emplace(index, true);
  }
  return selected;
}

void take_terms(const LensSpec& lens, const Layer& layer, Selection& taken, Report& report) {
  std::map<std::string, const TermSpec*> own;
  for (const TermSpec& spec : lens.terms) {
    own[text::name_words(spec.term.name)] = &spec;
    taken.terms.push_back({&spec});
  }
  for (const auto& [index, by_wildcard] : shared_terms(lens, layer, own, report)) {
    const TermSpec& spec = layer.terms[index];
    if (const auto clash = own.find(text::name_words(spec.term.name)); clash != own.end()) {
      report.fault(clash->second->place, "term " + in_quotes(spec.term.name) +
                                             " is also selected from " + spec.place.file);
    }
    taken.terms.push_back({&spec, by_wildcard});
  }
}

}  // namespace

Selection select(const LensSpec& lens, const Layer& layer, Report& report) {
  Selection taken;
  take_entities(lens, layer, taken, report);
  take_relationships(lens, layer, taken, report);
  take_terms(lens, layer, taken, report);
  return taken;
}

Files files_of(const LensSpec& lens, const Selection& selection, const Project& project) {
  Files files;
  for (const std::string& path : lens.files) {
    files[standard_folder(lens.lens.name) + path.substr(lens.folder.size())] =
        project.files.at(path);
  }
  const auto add_shared = [&](const std::string& path) {
    std::string standard = path_in_layer(path);
    if (standard.empty()) return;
    // Two semantic/ folders may each hold a file of one name.
    while (files.contains(standard)) standard.insert(standard.rfind('.'), "_");
    files[standard] = project.files.at(path);
  };
  for (const Selection::TakenEntity& entity : selection.entities) {
    add_shared(entity.spec->place.file);
  }
  for (const RelationshipSpec* spec : selection.relationships) add_shared(spec->join.file);
  for (const Selection::TakenTerm& term : selection.terms) add_shared(term.spec->place.file);
  return files;
}

}  // namespace dst::lens
