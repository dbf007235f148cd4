// Layout, text as people save it, YAML, and the limits on all three.
#include <random>

#include "base/error.h"
#include "lens/compiled.h"
#include "lens/files/project.h"
#include "lens/limits.h"
#include "project_fixture.h"

namespace dst::lens {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class FilesTest : public ProjectTest {
 protected:
  void expect_same_as_shop() {
    EXPECT_EQ(to_compiled(loaded()), to_compiled(test::shop_lens()));
    EXPECT_EQ(lenses[0].files, test::shop_files());
  }

  std::string refusal() {
    try {
      load();
    } catch (const Error& error) {
      return error.code + " " + error.what();
    }
    return "loaded";
  }
};

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

TEST_F(FilesTest, WindowsFilesLoadLikeCleanOnes) {
  Files saved;
  for (auto [path, text] : files) {
    std::string windows = "\xEF\xBB\xBF";
    for (const char c : text) windows += c == '\n' ? "\r\n" : std::string(1, c);
    std::string backslashed = ".\\" + path;
    std::ranges::replace(backslashed, '/', '\\');
    saved[backslashed] = windows;
  }
  files = saved;
  expect_same_as_shop();
}

TEST_F(FilesTest, TheSharedLayerMayStandAmongTheLenses) {
  Files moved;
  for (const auto& [path, text] : files) {
    moved["repo/" + std::string(path.starts_with("semantic") ? "lenses/" : "") + path] = text;
  }
  files = moved;
  expect_same_as_shop();
}

TEST_F(FilesTest, OtherFilesAreNotRead) {
  files["README.md"] = files[".github/ci.yaml"] = files["semantic/entities/._order.yaml"] = "\xFF{";
  files["semantic/definitions/README.md"] = files["lenses/shop/compiled.yaml"] = "{";
  files["dst.yaml"] = files["profiles/db.probe.json"] = files["semantic/tables/t.yaml"] = "{";
  files["lenses/shop/evals/known_divergences.yaml"] = "{";
  expect_same_as_shop();
  EXPECT_THAT(notices(),
              AllOf(HasSubstr("dst.yaml: this file is ignored"), HasSubstr("db.probe.json"),
                    HasSubstr("tables/t.yaml"), HasSubstr("known_divergences")));
}

TEST_F(FilesTest, KeepsTextOutsideAscii) {
  files[lens_path] += "display_name: Boutique d\xE2\x80\x99\xC3\xA9t\xC3\xA9\n";
  EXPECT_EQ(loaded().display_name, "Boutique d\xE2\x80\x99\xC3\xA9t\xC3\xA9");
}

TEST_F(FilesTest, RefusesTextThatIsNotUtf8) {
  files[entity_path("tag")] += "# caf\xE9";
  EXPECT_EQ(faults(), "semantic/entities/tag.yaml: the file is not UTF-8 text; save it as UTF-8");
}

TEST_F(FilesTest, RefusesAPathThatClimbs) {
  files["lenses/shop/../../x.yaml"] = "";
  EXPECT_THAT(faults(), HasSubstr("a path cannot hold"));
}

TEST_F(FilesTest, AProjectNeedsALens) {
  files.erase(lens_path);
  EXPECT_THAT(faults(), HasSubstr("there is no lens"));
}

TEST_F(FilesTest, TwoFilesWithOneIdentityAreBothNamed) {
  files["semantic/entities/old/label.yml"] = files[entity_path("tag")];
  EXPECT_EQ(faults(),
            "semantic/entities/tag.yaml:1: entity \"tag\" is already defined in "
            "semantic/entities/old/label.yml:1");
}

TEST_F(FilesTest, ReportsEveryFaultWithItsLineAndTheNearestName) {
  edit(entity_path("order"), "grain:", "grian:");
  edit(entity_path("order"), "expr: order.shipping_fee", "expr: order.shiping_fee");
  edit(entity_path("staff"), "public.staff", "public.staf");
  edit(lens_path, "- product_tag", "- prodcut_tag");
  load();
  EXPECT_THAT(
      report.faults(),
      testing::UnorderedElementsAre(
          "semantic/entities/order.yaml:4: unrecognized key \"grian\"; did you mean \"grain\"?",
          "semantic/entities/order.yaml:23: invalid SQL \"order.shiping_fee\": entity \"order\" "
          "has "
          "no member \"shiping_fee\"; did you mean \"shipping_fee\"?",
          "semantic/entities/staff.yaml:4: table \"public.staf\" does not exist; did you mean "
          "\"public.staff\"?",
          "lenses/shop/lens.yaml:14: entity \"prodcut_tag\" does not exist; did you mean "
          "\"product_tag\"?"));
}

TEST_F(FilesTest, ABrokenFileIsOneFault) {
  files[entity_path("product")] += "  : [";
  load();
  EXPECT_THAT(report.faults(), testing::ElementsAre(HasSubstr("product.yaml:")));
}

TEST_F(FilesTest, YamlFaults) {
  for (const auto& [text, fault] : std::map<std::string, std::string>{
           {"owner: a\nowner: b\n", ":22: invalid YAML: key \"owner\" is repeated"},
           {"owner: &a [*a]\n", "an alias refers to itself"},
           {"owner: \"\\0\"\n", "an escape gives invalid text"},
           {"---\nname: second\n", "text follows the first document"},
           {"owner: {a: b}\n", "\"owner\" must be text"},
           {"not_a_key: 1\n", "unrecognized key \"not_a_key\""},
           {"model: 3\n", "\"model\" must be a map"},
           {"model: {max_repairs: 4}\n", "\"model.max_repairs\" must be a number from 0 to 3"},
           {"untyped_fallback: maybe\n", "must be true or false"},
           {"eval_gate: blok\n", "did you mean \"block\"?"}}) {
    files[lens_path] = test::shop_files()[lens_path] + text;
    EXPECT_THAT(faults(), HasSubstr(fault));
  }
}

TEST_F(FilesTest, AnchorsAndMergeKeysWork) {
  files[entity_path("order_line")] +=
      "  - &money {name: a, agg: sum, expr: order_line.discount, currency: eur}\n"
      "  - {<<: *money, name: b}\n";
  EXPECT_EQ(metric("order_line", "b").currency, "EUR");
}

TEST_F(FilesTest, DefinitionsNeedFrontmatter) {
  files["semantic/definitions/a.md"] = "Just prose.";
  files["semantic/definitions/b.md"] = "---\nterm: b\nbody: x\n---\n";
  EXPECT_THAT(faults(), AllOf(HasSubstr("a.md:1: a definition must start with frontmatter"),
                              HasSubstr("b.md:3: \"body\" is not a key")));
}

TEST_F(FilesTest, RefusesDeepYaml) {
  files[lens_path] += "context: " + repeated("[", 31) + repeated("]", 31);
  EXPECT_EQ(refusal(), "loaded");
  files[lens_path] = repeated("[", 50'000);
  EXPECT_THAT(refusal(), AllOf(HasSubstr("54000"), HasSubstr("nested more than 32")));
}

TEST_F(FilesTest, RefusesAliasesThatMultiply) {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 12; ++i) {
    const std::string name = "a" + std::to_string(i);
    bomb += name + ": &" + name + " [" + repeated("*a" + std::to_string(i - 1) + ", ", 10) + "x]\n";
  }
  files[lens_path] = bomb;
  EXPECT_THAT(refusal(), HasSubstr("with aliases expanded"));
}

TEST_F(FilesTest, RefusesHugeFilesAndTooMany) {
  files[lens_path] = std::string(limit::yaml_flow_marks + 1, '[');
  EXPECT_THAT(refusal(), HasSubstr("commas and opening brackets"));
  files[lens_path] = std::string(limit::file_bytes + 1, '#');
  EXPECT_THAT(refusal(), HasSubstr("is larger than 4 MB"));

  SizeCheck count;
  for (std::size_t i = 0; i < limit::files; ++i) count.add("a.yaml", 1);
  EXPECT_THROW(count.add("a.yaml", 1), Error);
  SizeCheck size;
  for (int i = 0; i < 8; ++i) size.add("a.yaml", limit::file_bytes);
  EXPECT_THROW(size.add("a.yaml", 1), Error);
}

TEST_F(FilesTest, StopsListingFaultsAtALimit) {
  for (int i = 0; i < 300; ++i) files[lens_path] += "key" + std::to_string(i) + ": 1\n";
  EXPECT_THAT(refusal(), HasSubstr("(and 199 more)"));
}

TEST_F(FilesTest, DamagedFilesGiveFaultsOrASoundLens) {
  std::mt19937 random(7);
  const std::string marks = "{}[]:,-*&'\"#.()\n x";
  const Files clean = files;
  int refused = 0;
  for (int round = 0; round < 150; ++round) {
    files = clean;
    std::string& text =
        std::next(files.begin(), static_cast<long>(random() % files.size()))->second;
    text.replace(random() % text.size(), random() % 8, 1, marks[random() % marks.size()]);
    load();
    if (!report.faults().empty()) {
      ++refused;
      continue;
    }
    for (const Join& join : lenses.at(0).lens.joins) {
      EXPECT_THAT(sql(join.on), Not(testing::IsEmpty()));
    }
    EXPECT_TRUE(from_compiled(to_compiled(lenses[0].lens)));
  }
  EXPECT_GT(refused, 75);
}

}  // namespace
}  // namespace dst::lens
