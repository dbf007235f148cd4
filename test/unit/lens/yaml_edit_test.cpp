#include "lens/files/yaml_edit.h"

#include <gtest/gtest.h>

#include "base/error.h"

namespace dst::lens {
namespace {

std::string aliased(const std::string& text, const std::string& word = "new") {
  return with_addition("a.yaml", text, {.key = "aliases", .item = word});
}

std::string field_aliased(const std::string& text) {
  return with_addition("a.yaml", text, {{"dimensions", "fields"}, "b", "aliases", "new"});
}

TEST(YamlEdit, AddsToAListAsItIsWritten) {
  EXPECT_EQ(aliased("aliases: [a]  # ]\n"), "aliases: [a, new]  # ]\n");
  EXPECT_EQ(aliased("aliases: []\n"), "aliases: [new]\n");
  EXPECT_EQ(aliased("aliases: [it's, \"]\", ' ] ''']"), "aliases: [it's, \"]\", ' ] ''', new]");
  EXPECT_EQ(aliased("aliases: [\n  a,  # one]\n]\n"), "aliases: [\n  a, new  # one]\n]\n");
  EXPECT_EQ(aliased("aliases:\n  - a  # one\n\n# two\nname: x\n"),
            "aliases:\n  - a  # one\n  - new\n\n# two\nname: x\n");
  EXPECT_EQ(aliased("aliases:\n- a"), "aliases:\n- a\n- new");
  EXPECT_EQ(aliased("aliases: a, b # c\n"), "aliases: [a, b, new] # c\n");
  EXPECT_EQ(aliased("aliases: \"a, b\"\n"), "aliases: [\"a, b\", new]\n");
  EXPECT_EQ(aliased("aliases:\nname: x\n"), "aliases: [new]\nname: x\n");
}

TEST(YamlEdit, AddsAKeyThatIsMissing) {
  EXPECT_EQ(aliased("# é\nname: x # y\nsource: t\n"),
            "# é\nname: x # y\naliases: [new]\nsource: t\n");
  EXPECT_EQ(aliased("{name: é, source: {table: t}}"),
            "{name: é, source: {table: t}, aliases: [new]}");
  EXPECT_EQ(aliased("on: >\n  a =\n  b\nleft: a\n"),
            "on: >\n  a =\n  b\naliases: [new]\nleft: a\n");
}

TEST(YamlEdit, FindsAnItemByItsName) {
  EXPECT_EQ(field_aliased("fields: [{name: é}, {name: B}, {name: c}]"),
            "fields: [{name: é}, {name: B, aliases: [new]}, {name: c}]");
  EXPECT_EQ(field_aliased("fields:\n  - name: b\n    unit: kg\n  - name: c\n"),
            "fields:\n  - name: b\n    aliases: [new]\n    unit: kg\n  - name: c\n");
  EXPECT_THROW(field_aliased("fields: [{name: a}]"), Error);
}

TEST(YamlEdit, AddsToAMap) {
  const YamlAddition pair{.key = "value_aliases", .item = "new", .value = "no"};
  EXPECT_EQ(with_addition("a.md", "---\nvalue_aliases: {a: b}\n", pair),
            "---\nvalue_aliases: {a: b, new: \"no\"}\n");
  EXPECT_EQ(with_addition("a.md", "value_aliases:\n    a: b\nterm: t\n", pair),
            "value_aliases:\n    a: b\n    new: \"no\"\nterm: t\n");
}

TEST(YamlEdit, AWordStaysText) {
  EXPECT_EQ(aliased("aliases: [a]", "x], hide: [\"y"), "aliases: [a, \"x], hide: [\\\"y\"]");
}

TEST(YamlEdit, ChangesNothingThatAnAnchorShares) {
  EXPECT_THROW(
      field_aliased("fields:\n- {name: a, aliases: &both [x]}\n- {name: b, aliases: *both}\n"),
      Error);
  EXPECT_EQ(field_aliased("fields:\n- {name: a, unit: &u kg}\n- {name: b, unit: *u}\n"),
            "fields:\n- {name: a, unit: &u kg}\n- {name: b, unit: *u, aliases: [new]}\n");
}

}  // namespace
}  // namespace dst::lens
