// General English, and the likeness of words.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "language/en/guess/abbreviations.h"
#include "language/en/guess/likeness.h"

namespace dst::en {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Likeness between(const char* typed, const char* name) { return likeness(Form(typed), Form(name)); }

TEST(Lexicon, FindsRegularAndIrregularForms) {
  EXPECT_EQ(lexemes_of("parcels").front().lemma, "parcel");
  EXPECT_EQ(lexemes_of("flew").front().lemma, "fly");
  EXPECT_EQ(lexemes_of("stopped").front().lemma, "stop");
  EXPECT_THAT(lexemes_of("rating"),
              testing::Each(testing::Field(&Lexeme::lemma, testing::Ne("rat"))));
}

TEST(Lexicon, HasItsFirstAndLastWordsAndNoOthers) {
  EXPECT_FALSE(lexemes_of("a").empty());
  EXPECT_FALSE(lexemes_of("zyrian").empty());
  for (const char* other : {"", "zzzz", "#1", "  01", "a\tn", "qwrtp", "é", "\n"})
    EXPECT_THAT(lexemes_of(other), IsEmpty()) << other;
}

TEST(Lexicon, KnowsPeopleAndProperNames) {
  EXPECT_TRUE(Form("doctor").is_person);
  EXPECT_FALSE(Form("invoice").is_person);
  EXPECT_THAT(lexemes_of("quito").at(0).senses, IsEmpty());
}

TEST(Lexicon, CarriesItsLicence) {
  EXPECT_THAT(std::string(wordnet_table.substr(0, 2500)),
              testing::HasSubstr("Princeton University"));
}

TEST(Likeness, TellsWhatMayBeActedOnFromWhatMustBeAsked) {
  EXPECT_EQ(between("movies", "film"), Likeness::synonymous);
  EXPECT_EQ(between("admitted", "admission"), Likeness::derived);
  EXPECT_EQ(between("department", "dept"), Likeness::abbreviated);
  EXPECT_EQ(between("category", "cat"), Likeness::cut_short);
  EXPECT_EQ(between("lenders", "lending"), Likeness::akin);
  EXPECT_EQ(between("vessels", "ship"), Likeness::related);
  EXPECT_EQ(between("age", "new"), Likeness::none);
  EXPECT_GT(between("deposit", "depot"), Likeness::synonymous);
  EXPECT_GT(between("calls", "phone"), Likeness::synonymous);
}

TEST(Abbreviations, KeepTheStartOrTheConsonants) {
  for (const auto& [letters, word] : {std::pair{"cust", "customer"},
                                      {"qty", "quantity"},
                                      {"nm", "name"},
                                      {"whse", "warehouse"},
                                      {"txn", "transaction"}})
    EXPECT_TRUE(is_short_for(letters, word)) << letters;
  for (const auto& [letters, word] :
       {std::pair{"c", "customer"}, {"coat", "contract"}, {"mgr", "amount"}, {"rate", "rated"}})
    EXPECT_FALSE(is_short_for(letters, word)) << letters;
}

TEST(Abbreviations, OneThatIsUsualForAnotherWordIsUnlikely) {
  EXPECT_TRUE(is_likely_short_for("cust", "customer"));
  EXPECT_FALSE(is_likely_short_for("dept", "despot"));
}

TEST(Abbreviations, RunTogetherWordsAreParted) {
  EXPECT_THAT(parts_of("shelfnumber"), ElementsAre("shelf", "number"));
  EXPECT_THAT(parts_of("vcolour"), ElementsAre("v", "colour"));
  EXPECT_THAT(parts_of("invoice"), IsEmpty());
  EXPECT_THAT(parts_of(std::string(500, 'a')), IsEmpty());
}

}  // namespace
}  // namespace dst::en
