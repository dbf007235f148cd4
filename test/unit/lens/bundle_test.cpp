#include "lens/load/bundle.h"

#include "lens/compiled.h"
#include "lens/files/project.h"
#include "project_fixture.h"

namespace dst::lens {
namespace {

class Bundle : public ProjectTest {
 protected:
  // As an apply would, for a project with this one lens.
  void store(const std::string& name, const std::string& entities) {
    std::erase_if(files, [](const auto& file) { return file.first.starts_with("lenses/"); });
    files["any/lens.yaml"] = "{name: " + name + ", select: {entities: " + entities + "}}";
    compiled[name] = to_compiled(loaded());
    stored[name] = lenses[0].files;
  }

  void expect_round_trip() {
    files = bundle(stored);
    loaded();
    ASSERT_EQ(lenses.size(), stored.size());
    for (const LoadedLens& one : lenses) {
      EXPECT_EQ(to_compiled(one.lens), compiled[one.lens.name]);
      EXPECT_EQ(one.files, stored[one.lens.name]);
    }
  }

  std::map<std::string, Files> stored;
  std::map<std::string, std::string> compiled;
};

TEST_F(Bundle, LensesThatAgreeShareOneLayer) {
  store("a", "[tag, staff]");
  store("b", "[tag, category]");
  expect_round_trip();
  EXPECT_EQ(files.size(), 5);
}

TEST_F(Bundle, ALensWithAnotherVersionKeepsItsOwn) {
  store("a", "[staff]");
  files[entity_path("staff")] += "description: Changed since.";
  store("b", "[staff]");
  expect_round_trip();
  EXPECT_TRUE(files.contains("lenses/b/semantic/entities/staff.yaml"));
}

TEST_F(Bundle, ALensGainsNothingFromAnothersFiles) {
  store("b", "[staff, tag]");
  files = {{"semantic/entities/renamed.yaml", files[entity_path("tag")]}};
  store("a", "['*']");
  expect_round_trip();
}

TEST_F(Bundle, AnyLensNameMakesASafeFolder) {
  for (const char* name : {"../up", "semantic", ".hidden", "a/b"}) store(name, "[tag]");
  expect_round_trip();
}

TEST_F(Bundle, TellsWhatChanged) {
  Files after = files;
  after[entity_path("staff")] += "grain: one row a person";
  after["semantic/definitions/new.md"] = "---\nterm: new\n---\n";
  after.erase("semantic/relationships/customer__staff.yaml");
  Changes changes;
  add_changes(files, after, changes);
  add_changes(files, files, changes);
  std::erase_if(changes, [](const auto& change) { return change.second == "unchanged"; });
  EXPECT_EQ(changes, (Changes{{{"entity", "staff"}, "updated"},
                              {{"relationship", "customer__staff"}, "removed"},
                              {{"term", "new"}, "created"}}));
}

}  // namespace
}  // namespace dst::lens
