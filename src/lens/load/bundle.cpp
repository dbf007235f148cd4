#include "lens/load/bundle.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/error.h"
#include "lens/load/selection.h"

namespace dst::lens {
namespace {

bool is_shared(const std::string& path) { return path.starts_with("semantic/"); }

// Each asset's text.
Changes assets_of(const Files& files) {
  Report ignored(Report::Origin::stored);
  const Project project = read_project(files, ignored);
  Changes assets;
  const auto add_terms = [&](const std::vector<TermSpec>& terms) {
    for (const TermSpec& spec : terms) {
      assets[{"term", spec.term.name}] = project.files.at(spec.place.file);
    }
  };
  for (const EntitySpec& spec : project.shared.entities) {
    assets[{"entity", spec.entity.name}] = project.files.at(spec.place.file);
  }
  for (const RelationshipSpec& spec : project.shared.relationships) {
    assets[{"relationship", spec.name()}] = project.files.at(spec.join.file);
  }
  add_terms(project.shared.terms);
  for (const LensSpec& lens : project.lenses) add_terms(lens.terms);
  return assets;
}

void note(std::string& known, const std::string& change) {
  const std::array<std::string, 5> order = {"", "unchanged", "removed", "created", "updated"};
  if (std::ranges::find(order, change) > std::ranges::find(order, known)) known = change;
}

// Leaves a lens apart if one of its shared files clashes with another of the same path.
Files merge(const std::map<std::string, Files>& lenses, std::set<std::string>& apart) {
  Files merged;
  for (const auto& [name, files] : lenses) {
    check_interrupts();
    const auto clashes = [&](const auto& file) {
      const auto known = merged.find(file.first);
      return known != merged.end() && known->second != file.second;
    };
    if (std::ranges::any_of(files, clashes)) apart.insert(name);
    const std::string folder = apart.contains(name) ? standard_folder(name) : "";
    for (const auto& [path, text] : files) merged[is_shared(path) ? folder + path : path] = text;
  }
  return merged;
}

// Also those that would take more than they had from the shared files, as "*" can.
void find_misfits(const Files& merged, const std::map<std::string, Files>& lenses,
                  std::set<std::string>& apart) {
  Files read;
  for (const auto& [path, text] : merged) {
    if (is_shared(path) || path.ends_with("/lens.yaml") || path.ends_with("/lens.yml")) {
      read[path] = text;
    }
  }
  Report report(Report::Origin::stored);
  const Project project = read_project(read, report);
  for (const LensSpec& spec : project.lenses) {
    Report ignored;
    Files taken = files_of(spec, select(spec, project.shared, ignored), project);
    Files had = lenses.at(spec.lens.name);
    for (Files* files : {&taken, &had}) {
      std::erase_if(*files, [](const auto& file) { return !is_shared(file.first); });
    }
    if (taken != had) apart.insert(spec.lens.name);
  }
}

}  // namespace

void add_changes(const Files& before, const Files& after, Changes& changes) {
  const Changes assets = assets_of(after);
  const Changes earlier = before == after ? assets : assets_of(before);
  for (const auto& [asset, text] : assets) {
    const auto old = earlier.find(asset);
    const char* change = old == earlier.end() ? "created" : "updated";
    note(changes[asset], old != earlier.end() && old->second == text ? "unchanged" : change);
  }
  for (const auto& [asset, text] : earlier) {
    if (!assets.contains(asset)) note(changes[asset], "removed");
  }
}

Files bundle(const std::map<std::string, Files>& lenses) {
  std::set<std::string> apart;
  Files merged = merge(lenses, apart);
  if (lenses.size() < 2) return merged;
  const std::size_t clashing = apart.size();
  try {
    find_misfits(merged, lenses, apart);
  } catch (const Error&) {
    // Together they pass a limit on one project, so no shared layer can be checked.
    for (const auto& [name, files] : lenses) apart.insert(name);
  }
  return apart.size() == clashing ? merged : merge(lenses, apart);
}

}  // namespace dst::lens
