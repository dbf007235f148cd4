// Loads a variant of the shop, and keeps all that the loader said of it.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "base/strings.h"
#include "lens/load/load.h"
#include "lens/names.h"
#include "lens/render.h"
#include "support/shop.h"

namespace dst::lens {

inline const std::string lens_path = "lenses/shop/lens.yaml";

inline std::string entity_path(const std::string& name) {
  return "semantic/entities/" + name + ".yaml";
}

class ProjectTest : public testing::Test {
 protected:
  void load() {
    report = {};
    lenses = load_project(files, catalog, report);
  }

  // Fails the test if the project has a fault.
  const Lens& loaded() {
    load();
    EXPECT_THAT(report.faults(), testing::IsEmpty());
    return lenses.at(0).lens;
  }

  std::string faults() {
    load();
    return join(report.faults(), "\n");
  }

  std::string warnings() {
    loaded();
    return join(report.warnings(), "\n");
  }

  std::string notices() {
    loaded();
    return join(report.notices(), "\n");
  }

  void edit(const std::string& path, const std::string& from, const std::string& to) {
    std::string& text = files.at(path);
    text.replace(text.find(from), from.size(), to);
  }

  // To the order lines, all of whose metrics the lens selects.
  void add_metric(const std::string& keys) {
    files[entity_path("order_line")] += "  - {" + keys + "}\n";
  }

  void add_dimension(const std::string& entity, const std::string& keys) {
    edit(entity_path(entity), "dimensions:\n", "dimensions:\n  - {" + keys + "}\n");
  }

  void add_term(const std::string& frontmatter) {
    files["semantic/definitions/new.md"] = "---\nterm: new\n" + frontmatter + "\n---\nProse.\n";
  }

  const Entity& entity(const std::string& name) {
    const Lens& lens = loaded();
    return lens.entities[test::entity_id(lens, name)];
  }

  const Member& member(const std::string& owner, const std::string& name) {
    const Entity& found = entity(owner);
    return found.members[find_named(found.members, name).value()];
  }

  const Metric& metric(const std::string& owner, const std::string& name) {
    const Entity& found = entity(owner);
    return found.metrics[find_named(found.metrics, name).value()];
  }

  // In the lens that was loaded last.
  MetricRef ref(const std::string& owner, const std::string& name) {
    const Lens& lens = lenses.at(0).lens;
    return {test::entity_id(lens, owner), test::metric_id(lens, owner, name)};
  }

  const Term& term(const std::string& name) {
    const Lens& lens = loaded();
    return lens.terms[find_named(lens.terms, name).value()];
  }

  std::string sql(const Expression& expression) {
    return lens::render(expression, lenses.at(0).lens);
  }

  Files files = test::shop_files();
  test::FakeCatalog catalog = test::shop_catalog();
  Report report;
  std::vector<LoadedLens> lenses;
};

}  // namespace dst::lens
