// Conversations, declines, limits and the parser itself.
#include "read/resolver.h"

#include <gtest/gtest.h>

#include "base/error.h"
#include "read/asking.h"

namespace dst::test {
namespace {

using Words = std::vector<std::string>;

std::string repeated(const std::string& text, std::size_t times) {
  return join(Words(times, text), " ");
}

TEST(FollowUps, ReplaceAPeriodMeasureLimitOrValue) {
  shop().expect(
      {
          {"what about 2023",
           R"(top 5 brands by revenue where city is "Paris" from 2023-01-01 to 2023-12-31)"},
          {"and in Nice", R"(top 5 brands by revenue where city is "Nice" on 2024-05-01)"},
          {"top 3", R"(top 3 brands by revenue where city is "Paris" on 2024-05-01)"},
          {"what about units", R"(top 5 brands by units sold where city is "Paris" on 2024-05-01)"},
      },
      R"(top 5 brands by revenue where city is "Paris" on 2024-05-01)");
}

TEST(FollowUps, AddAnyOtherFilterOrBreakdown) {
  shop().expect(
      {
          {"by channel", "revenue by brand and channel"},
          {"by channel instead", "revenue by channel"},
          {"only in Paris", R"(revenue by brand where city is "Paris")"},
          {"excluding Tents", R"(revenue by brand where category is not "Tents")"},
          {"yesterday", "revenue by brand on 2025-06-17"},
          {"top 3", "top 3 brands by revenue"},
      },
      "revenue by brand");
}

TEST(FollowUps, AQuestionThatStandsAloneInheritsNothing) {
  shop().expect({{"how many customers", "number of customers"},
                 {"units sold by channel", "units sold by channel"},
                 {"list products", "list products"}},
                R"(revenue by brand where city is "Paris" on 2024-05-01)");
}

TEST(FollowUps, AreGuardedLikeAnyQuestion) {
  shop().expect({{"what about profit", "refused: not_computable"},
                 {"and the return rate", "refused: excluded_metric"},
                 {"what about volume", "clarification: ambiguous_term"},
                 {"by colour", "declined: unknown_words"}},
                "revenue by brand");
}

TEST(FollowUps, AClarifiedOneKeepsTheEarlierQuestion) {
  const auto stop = std::get<NonAnswer>(shop().ask("what about volume", "revenue by brand").result);
  EXPECT_EQ(outcome(shop().ask(stop.options.at(0).question)), "units sold by brand");
}

TEST(FollowUps, NeedSomethingToFollow) {
  shop().expect_declined({"what about 2023", "top 3", "by month"});
  shop().expect_no_plan("what about 2023", "zorbs by brand");
}

const std::vector<Option> meanings{{"gross amount - sale.gross"},
                                   {"net amount (after tax) - sale.net"},
                                   {"internet orders - sale.online"}};

TEST(Replies, PickByNumberOrByWords) {
  for (const char* reply : {"2", " 2. ", "#2", "option 2", "the second one", "two", "net",
                            "NET AMOUNT", "I mean the net amount, please", "after tax"}) {
    EXPECT_EQ(read::pick_option(reply, meanings), 1U) << reply;
  }
}

TEST(Replies, PickNothingWhenInDoubt) {
  for (const char* reply : {"", "0", "4", "1.5", "1 or 2", "amount", "not net", "the",
                            "gross and net", "net amount by city"}) {
    EXPECT_EQ(read::pick_option(reply, meanings), std::nullopt) << reply;
  }
}

TEST(Replies, EachOptionOfAnAmbiguousReadingCanBeAsked) {
  Words readings;
  for (const Option& option : shop().stop("revenue on 03/04/2025").options)
    readings.push_back(outcome(shop().ask(option.question)));
  std::ranges::sort(readings);
  EXPECT_EQ(readings, (Words{"revenue on 2025-03-04", "revenue on 2025-04-03"}));
}

TEST(Declines, NameTheWordsLeftOver) {
  for (const Case& one : std::initializer_list<Case>{
           {"how many deleted customers", "deleted"},
           {"how many new customers", "new"},
           {"revenue and chargebacks", "chargebacks"},
           {"gross revenue", "gross"},
           {"projected units", "projected"},
           {"revenue by gift wrap", "gift wrap"},
           {"revenue in Atlantis", "Atlantis"},
       }) {
    const NonAnswer stop = shop().stop(one.question);
    EXPECT_EQ(stop.reason, "unknown_words") << one.question;
    EXPECT_EQ(stop.missing_words, Words{one.expected}) << one.question;
    EXPECT_NE(stop.message.find(one.expected), std::string::npos) << stop.message;
  }
}

TEST(Declines, OfferANameThatIsTooFarToUse) {
  const NonAnswer stop = shop().stop("revnuue by channel");
  EXPECT_EQ(stop.status, Status::declined);
  EXPECT_NE(stop.message.find(R"(Did you mean "revenue")"), std::string::npos) << stop.message;
}

TEST(Declines, WhatNoQuerySays) {
  shop().expect_declined({
      "revenue for Tents in 2023 and Boots in 2024",
      "how many customers bought all products",
      "how many customers ordered every month",
      "revenue from their first order in 2024",
      "revenue excluding Tents and Paris",
      "revenue by customer category",
      "how many orders went from Paris to Nice",
      "revenue by category 12",
      "who bought the most 12",
      "why did revenue fall",
      "sum of city",
      "revenue by cost",  // It is internal.
      "revenue not",
      "revenue 7",
      "delete all customers",
      "",
      "?!",
      "the",
  });
}

TEST(Wordings, ThatWereOnceMisread) {
  shop().expect({
      {"all categories but Tents by revenue",
       R"(revenue by category where category is not "Tents")"},

      {"break revenue down by channel", "revenue by channel"},
      {"how many orders had a discount",
       "order count where there is some order line (where not (discount is missing or discount is "
       "0))"},
      {"how many orders have no discount",
       "order count where there is no order line (where not (discount is missing or discount is "
       "0))"},
      {"how many orders have not been shipped", "order count where shipped on is missing"},
      {"how many unshipped orders", "order count where shipped on is missing"},
      {"which customers are in the retail segment", R"(list customers where segment is "retail")"},
      {"count the customers that aren't in the retail segment",
       R"(number of customers where segment is not "retail")"},
      {"products whose name contains \"a \u00a0b\"",
       R"(list products where product name contains "a b")"},
      {"compare revenue in Paris to Nice", R"(revenue by city where city is "Paris" or "Nice")"},
      {"the segment that is most common among customers", "top 1 segment by number of customers"},
      {"for each category, the average price of its products", "average price by category"},
      {"which brands make both Tents and Boots",
       "list products showing distinct brand where brand is among (list products showing distinct "
       "brand where category is \"Tents\") "
       "and brand is among (list products showing distinct brand where category is \"Boots\")"},
      {"products under the price of 40", "list products where price is under 40"},
      {"customers who bought Tents more than twice",
       R"(number of order lines by customer where category is "Tents" having number of order )"
       "lines over 2"},
      {"the segments of customers and the number of customers", "number of customers by segment"},
      {"how many customers who are not in Paris are retail",
       R"(number of customers where city is not "Paris" and segment is "retail")"},
      {"list orders last month", "list orders from 2025-05-01 to 2025-05-31"},
      {"name and email of customers", "list customers showing full name and email"},
      {"names and prices of the 5 most expensive products",
       "list products showing product name and price, top 5 by price"},
      {"products that cost between 50 and 100",
       "list products where price is at least 50 and price is at most 100"},
      {"the top 3 cities with the most customers", "top 3 cities by number of customers"},
  });
  EXPECT_EQ(outcome(shop().ask("customers whose email ends with .org")),
            R"(list customers where email ends with ".org")");
  shop().expect({{"just web orders", R"(billed amount by status where channel is "web")"}},
                "billed amount by status");
}

TEST(Declines, KeepWhatWasRecognisedForAnotherReader) {
  Words mentioned;
  for (const read::Mention& mention : shop().ask("organic revenue not in Paris last year").mentions)
    mentioned.push_back(mention.words);
  EXPECT_EQ(mentioned, (Words{"revenue", "not", "Paris", "last year"}));
}

TEST(Limits, ALongQuestionIsAnError) {
  EXPECT_THROW((void)shop().ask(std::string(read::max_question_bytes + 1, 'x')), Error);
  EXPECT_THROW((void)shop().ask("revenue", std::string(read::max_question_bytes + 1, 'x')), Error);
  EXPECT_THROW((void)shop().ask(repeated("by", 251)), Error);
  EXPECT_EQ(outcome(shop().ask("revenue" + std::string(read::max_question_bytes - 7, ' '))),
            "revenue");
}

TEST(Limits, ATangledQuestionEndsWithNoPlan) {
  for (const std::string& question :
       {repeated("Tents or Boots and", 60), repeated("not", 250), repeated("top 3 of", 80),
        repeated("customer order product", 80), repeated("2024", 250),
        "revenue " + std::string(1900, '(') + "zorb" + std::string(1900, ')')}) {
    shop().expect_no_plan(question);
  }
}

TEST(Limits, ALongListIsStillRead) {
  std::string values = R"("b0")";
  for (int index = 1; index < 40; ++index) values += " or \"b" + std::to_string(index) + '"';
  const std::string question = "revenue where brand is " + values;
  EXPECT_EQ(outcome(shop().ask(question)), question);
}

TEST(Fillers, HoldNoWordThatCanChangeAResult) {
  for (const char* word : {"not", "no", "only", "new", "average", "per", "last", "than", "all"})
    EXPECT_FALSE(en::is_filler(word)) << word;
}

}  // namespace
}  // namespace dst::test
