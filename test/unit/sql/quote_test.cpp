#include "base/quote.h"

#include <gmock/gmock.h>

#include "query/expressions.h"
#include "sql/select.h"

namespace dst::sql {
namespace {

using namespace query;
using testing::ElementsAre;

TEST(Quote, NamesOnlyWhereNeeded) {
  EXPECT_EQ(quote_identifier("unit_price2"), "unit_price2");
  EXPECT_EQ(quote_identifier("order"), "\"order\"");
  EXPECT_EQ(quote_identifier("UnitPrice"), "\"UnitPrice\"");
  EXPECT_EQ(quote_identifier("2nd"), "\"2nd\"");
  EXPECT_EQ(quote_identifier("a\"b"), "\"a\"\"b\"");
}

TEST(Quote, LiteralsReadTheSameUnderEitherStringSetting) {
  EXPECT_EQ(quote_literal("O'Neill"), "'O''Neill'");
  EXPECT_EQ(quote_literal("a\\'; --"), "E'a\\\\''; --'");
}

TEST(Bracket, LeavesOnlyWhatIsPlainlyWhole) {
  for (const std::string whole : {"a.b", "\"a b\".c", "lower(a || ')')", "(a OR b)"}) {
    EXPECT_EQ(bracket(whole), whole);
  }
  for (const std::string parts :
       {"a OR b", "(a)OR(b)", "NOT(a)", "-a", "f(E'\\'')OR(b)", "f(a)+1"}) {
    EXPECT_EQ(bracket(parts), "(" + parts + ")");
  }
}

TEST(Named, KeepsTheBracketsOfASubquery) {
  EXPECT_EQ(named("t.price", "price"), "t.price");
  EXPECT_EQ(named("2 * t.price", "price"), "2 * t.price AS price");
  EXPECT_EQ(named("(a + b)", "c"), "a + b AS c");
  EXPECT_EQ(named("(select 1)", "c"), "(select 1) AS c");
}

TEST(UnusedName, StaysWithinPostgresLimitOnACharacterBoundary) {
  EXPECT_EQ(unused_name("a", {"a", "a_2"}), "a_3");
  const std::string start(62, 'x');
  EXPECT_EQ(unused_name(start + "ä", {}), start);
  EXPECT_EQ(unused_name(start + "ä", {start}), start.substr(1) + "_2");
}

TEST(ColumnsRead, AreThePhysicalNames) {
  const lens::Expression sum{{{"", 0}, {".Net + ", 0}, {".\"Tax \"\"A\"\"\" + ", 1}, {".fee"}}};
  EXPECT_THAT(columns_read(sum, 0), ElementsAre("net", "Tax \"A\""));
  EXPECT_THAT(entities_read(sum), ElementsAre(0, 1));
}

TEST(Expression, NeedsValuesUnlessItCanMakeOneOfNulls) {
  const auto needs = [](const char* before, const char* after) {
    return query::needs_values(lens::Expression{.pieces = {{before, 0}, {after}}});
  };
  EXPECT_TRUE(needs("", ".net * 2 >= 10"));
  EXPECT_TRUE(needs("LOWER(", ".\"Is\") IN ('case', 'it''s null')"));
  EXPECT_FALSE(needs("", ".net IS NULL"));
  EXPECT_FALSE(needs("coalesce(", ".net, 0)"));
  EXPECT_FALSE(needs("CASE WHEN ", ".net > 0 THEN 1 ELSE 0 END"));
}

}  // namespace
}  // namespace dst::sql
