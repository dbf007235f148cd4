#include "guard/summary.h"

#include <gtest/gtest.h>

namespace dst::guard {
namespace {

using enum Node::Kind;

// Builds the structure of a one-table query around the offsets of its text.
class Summary : public testing::Test {
 protected:
  static Node field(const std::string& name) { return {column, name, {}, Type::text}; }

  Node string(const std::string& spelled, const std::string& value) {
    return {.kind = constant, .name = value, .type = Type::text, .offset = sql_.find(spelled)};
  }

  static Node equals(Node left, const Node& literal) {
    return {
        .kind = compare, .name = "=", .args = {std::move(left), literal}, .offset = literal.offset};
  }

  Inspection of(Block block) {
    block.scans = {0};
    return summarize({.scans = {{"public", "town", "t"}}, .blocks = {std::move(block)}}, {}, sql_);
  }

  Inspection of_where(const Node& test) { return of({.conditions = {{test}}}); }

  std::string spelling(const Literal& literal) {
    return sql_.substr(literal.offset, literal.length);
  }

  std::string sql_ = R"(name = 'L''Aquila' OR name = E'it\'s' OR name = $$x$$ OR name = 'a'
                        'b' OR land = 'FI')";
};

TEST_F(Summary, FindsTheWholeSpellingOfALiteral) {
  const auto spelled = [&](const std::string& start) {
    return spelling(of_where(equals(field("name"), string(start, "x"))).comparisons[0].literals[0]);
  };
  EXPECT_EQ(spelled("'L"), "'L''Aquila'");
  EXPECT_EQ(spelled("E'"), R"(E'it\'s')");
  EXPECT_EQ(spelled("$$"), "");
  EXPECT_EQ(spelled("'a'\n"), "");
}

TEST_F(Summary, FollowsNegationThroughAndAndOr) {
  const std::vector<Node> tests = {equals(field("name"), string("'L", "L'Aquila")),
                                   equals(field("land"), string("'FI", "FI"))};
  const auto flags = [&](const Node& test) {
    const Comparison first = of_where(test).comparisons.at(0);
    return std::pair(first.negated, first.under_or);
  };
  EXPECT_EQ(flags({all, "", tests}), std::pair(false, false));
  EXPECT_EQ(flags({any, "", tests}), std::pair(false, true));
  EXPECT_EQ(flags({negation, "", {{any, "", tests}}}), std::pair(true, false));
  EXPECT_EQ(flags({negation, "", {{all, "", tests}}}), std::pair(true, true));
}

TEST_F(Summary, TellsAWrappedColumnFromABareOne) {
  const Comparison wrapped =
      of_where(equals({call, "lower", {field("land")}}, string("'FI", "FI"))).comparisons.at(0);
  EXPECT_FALSE(wrapped.bare);
  EXPECT_EQ(wrapped.function, "lower");
  EXPECT_EQ(wrapped.columns, (std::vector<TableColumn>{{"public", "town", "t", "land"}}));
}

TEST_F(Summary, ACaseFiltersOnlyInsideAnAggregate) {
  const Node label{choice, "", {equals(field("land"), string("'FI", "FI")), field("name"), {}}};
  EXPECT_FALSE(of({.outputs = {label}}).comparisons.at(0).filters);
  EXPECT_TRUE(of({.outputs = {{aggregate, "count", {label}}}}).comparisons.at(0).filters);
}

TEST_F(Summary, ListsATestOnceThoughItIsShownAndFilteredBy) {
  const Node test = equals(field("land"), string("'FI", "FI"));
  const Inspection inspection = of({.conditions = {{test}}, .outputs = {test}});
  ASSERT_EQ(inspection.comparisons.size(), 1U);
  EXPECT_TRUE(inspection.comparisons[0].filters);
}

TEST_F(Summary, ABareFlagIsComparedWithTrue) {
  const Comparison flag = of_where({negation, "", {field("coastal")}}).comparisons.at(0);
  EXPECT_EQ(flag.literals.at(0).text, "true");
  EXPECT_TRUE(flag.negated);
}

}  // namespace
}  // namespace dst::guard
