#include "text/words.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <utility>

#include "base/strings.h"
#include "text/tokens.h"

namespace dst::text {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Pairs = std::vector<std::pair<std::string, std::string>>;

TEST(Fold, DropsCaseAccentsAndSpacing) {
  EXPECT_EQ(fold("  São\u00a0 PAULO\r\n"), "sao paulo");
  EXPECT_EQ(fold("Sa\u0303o"), "sao");
  EXPECT_EQ(fold("Straße Łódź Tromsø İstanbul"), "strasse lodz tromso istanbul");
  EXPECT_EQ(fold("“it’s” 1–2"), "\"it's\" 1-2");
  EXPECT_EQ(fold("\ufeffＡＢＣ"), "abc");
}

TEST(Fold, KeepsMarksThatTellWordsApart) {
  EXPECT_NE(fold("が"), fold("か"));
  EXPECT_NE(fold("कि"), fold("क"));
  EXPECT_EQ(fold("≠"), "!=");
}

TEST(Inflection, SingularAndPluralAgree) {
  const Pairs nouns = {
      {"sale", "sales"},         {"category", "categories"},
      {"movie", "movies"},       {"status", "statuses"},
      {"address", "addresses"},  {"warehouse", "warehouses"},
      {"analysis", "analyses"},  {"person", "people"},
      {"index", "indices"},      {"batch", "batches"},
      {"tax", "taxes"},          {"cache", "caches"},
      {"sku", "skus"},           {"kpi", "kpis"},
      {"alias", "aliases"},      {"bus", "buses"},
      {"cause", "causes"},       {"day", "days"},
      {"shelf", "shelves"},      {"shoe", "shoes"},
      {"hero", "heroes"},        {"size", "sizes"},
      {"database", "databases"}, {"salesperson", "salespeople"},
      {"series", "series"},      {"staff", "staff"},
      {"specimen", "specimens"}, {"use", "uses"},
      {"lens", "lenses"},        {"license", "licenses"},
  };
  for (const auto& [one, many] : nouns) {
    EXPECT_EQ(singular(many), one);
    EXPECT_EQ(singular(one), one);
    EXPECT_EQ(plural(one), many);
    EXPECT_EQ(plural(many), many);
  }
  EXPECT_EQ(plural("order line"), "order lines");
  EXPECT_EQ(singular("time series"), "time series");
}

TEST(Inflection, SmallWordsAreNotPlurals) {
  for (const char* word : {"is", "was", "has", "does", "this", "us", "less", "vs", "its"}) {
    EXPECT_EQ(singular(word), word);
  }
}

TEST(Inflection, FormsOfAVerbShareAStem) {
  EXPECT_EQ(stem("bought"), stem("buying"));
  EXPECT_EQ(stem("sold"), stem("sells"));
  EXPECT_EQ(stem("shipped"), stem("shipping"));
  EXPECT_NE(stem("bought"), stem("brought"));
}

TEST(NameWords, SplitsAuthoredNames) {
  for (const char* name : {"unit_price", "UnitPrice", "Unit-price", "UNIT_PRICE", "_unitPrice"}) {
    EXPECT_EQ(name_words(name), "unit price");
  }
  EXPECT_EQ(name_words("HTTPStatus"), "http status");
  EXPECT_EQ(name_words("activeSKUs"), "active skus");
}

TEST(Nearest, FindsMisspellingsThenParts) {
  const std::vector<std::string> known = {"net_revenue", "region", "Revenue", "Revenue"};
  EXPECT_THAT(nearest("revenue", known, 5), ElementsAre("Revenue", "net_revenue"));
  EXPECT_THAT(nearest("reveneu", known, 5), ElementsAre("Revenue"));
  EXPECT_THAT(nearest("weather", known, 5), IsEmpty());
  EXPECT_THAT(most_alike("legion", known, 1), ElementsAre("region"));
  EXPECT_EQ(most_alike("weather", known, 5).size(), 3);
}

// Quoted tokens are shown in brackets.
std::string tokens(std::string_view text) {
  std::vector<std::string> shown;
  for (const Token& token : tokenize(text)) {
    shown.push_back(token.kind == Token::Kind::quoted ? '[' + token.text + ']' : token.text);
  }
  return join(shown, "|");
}

TEST(Tokenize, SplitsWordsNumbersAndMarks) {
  const Pairs cases = {
      {"\ufeffTop-5 unit_price,\r\nQ3", "top|-|5|unit|_|price|,|q3"},
      {"total>=1,000.5 ≠ .5", "total|>=|1,000.5|!=|.5"},
      {"13.10.2025 2023,2024 in 2024.", "13|.|10|.|2025|2023|,|2024|in|2024|."},
      {"10k 1.5m", "10k|1.5|m"},
      {"don't can't won't I'd", "do|not|can|not|will|not|i|'d"},
      {"Ann’s O'Brien 2024's", "ann|'s|o'brien|2024|'s"},
      {"reve\u00adnue", "revenue"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(tokens(text), expected);
}

TEST(Tokenize, TellsQuotesFromApostrophes) {
  const Pairs cases = {
      {"is “New  York” or 'Köln'", "is|[New  York]|or|[Köln]"},
      {"'O''Brien' 'it's' \"5\"\" nail\"", "[O'Brien]|[it's]|[5\" nail]"},
      {"the girls' names", "the|girls|'|names"},
      {"rock 'n roll in 'Oslo'", "rock|'|n|roll|in|[Oslo]"},
      {"'Fish N' Chips' sales", "[Fish N' Chips]|sales"},
      {"is '' or \"open", "is|[]|or|\"|open"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(tokens(text), expected);
}

TEST(Tokenize, OffsetsAreBytesOfTheSource) {
  const std::string text = "né \xff 'à b'";
  const std::vector<Token> found = tokenize(text);
  ASSERT_EQ(found.size(), 3);
  EXPECT_EQ(text.substr(found[0].begin, found[0].end - found[0].begin), "né");
  EXPECT_EQ(text.substr(found[2].begin, found[2].end - found[2].begin), "'à b'");
}

TEST(ValueKey, IgnoresCaseAccentsAndPunctuation) {
  const Pairs same = {
      {"Salt & Pepper ", "salt and pepper"},
      {"Don't Panic!", "dont panic"},
      {"Won't Fix", "wont fix"},
      {"Macy's, Inc.", "macys inc"},
      {"Côte d’Ivoire", "cote divoire"},
      {"Rock 'n' Roll", "rock n roll"},
      {"in_progress", "in progress"},
      {"1,000 Islands", "1000 islands"},
  };
  for (const auto& [stored, typed] : same) {
    EXPECT_EQ(value_key(stored), typed);
    EXPECT_EQ(value_key(typed), typed);
  }
  EXPECT_NE(value_key("C++"), value_key("C#"));
}

}  // namespace
}  // namespace dst::text
