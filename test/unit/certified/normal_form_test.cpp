#include "certified/normal_form.h"

#include <gtest/gtest.h>

#include <random>
#include <utility>

namespace dst::certified {
namespace {

using Pair = std::pair<const char*, const char*>;

TEST(NormalForm, IgnoresCasePunctuationAndPoliteness) {
  const std::string key = question_key("What is the value of the average customer?");
  EXPECT_EQ(key, "value of average customer");
  for (const char* wording : {
           "WHAT IS THE VALUE OF THE AVERAGE CUSTOMER??",
           "What Is The Value Of The Average Customer",
           "what's the value of the average customer",
           "whats the value of the average customer",
           "Please, what’s the value of the average customer. Thanks!",
           "\xEF\xBB\xBF  what \u00a0is the value of the average customer\r\n",
           "Hi, could you please tell me the value of the average customer? Thank you very much.",
           "hey can you tell me what the value of the average customer is?",
           "I'd like to know the value of the average customer - thanks",
           "SHOW ME THE VALUE OF THE AVERAGE CUSTOMER PLEASE",
           "value of the average-customer...",
           "\"What is the value of the average customer?\"",
           "the value (of the “average” customer)",
       }) {
    EXPECT_EQ(question_key(wording), key) << wording;
  }
}

TEST(NormalForm, JoinsOtherSpellingsOfOneQuestion) {
  for (const auto& [one, other] : std::initializer_list<Pair>{
           {"who didn't pay", "who did not pay"},
           {"who didnt pay", "who did not pay"},
           {"who cannot pay", "who can't pay"},
           {"orders over 1,000", "orders over 1000"},
           {"top-10 cafés", "top 10 cafes"},
           {"R&D spend", "r and d spend"},
           {"net_revenue", "net revenue"},
           {"sales in 2023, 2024", "sales in 2023 2024"},
           {"sales of 'Blue Tent'", "sales of blue tent"},
       }) {
    EXPECT_EQ(question_key(one), question_key(other)) << one;
  }
}

TEST(NormalForm, KeepsApartWhatCouldChangeTheAnswer) {
  for (const auto& [one, other] : std::initializer_list<Pair>{
           {"sales in 2023", "sales in 2024"},
           {"sales last month", "sales this month"},
           {"sales in Sweden", "sales in Finland"},
           {"who paid", "who hasn't paid"},
           {"sales", "sales not"},
           {"balance over -5", "balance over 5"},
           {"balance over −5", "balance over 5"},
           {"balance over -$5", "balance over $5"},
           {"-5 days", "5 days"},
           {"weight over 1.5", "weight over 15"},
           {"weight over 1,5", "weight over 1 5"},
           {"weight over .5", "weight over 5"},
           {"sales 2022-2024", "sales 2022, 2024"},
           {"total > 10", "total < 10"},
           {"total > 10", "total >= 10"},
           {"total = 10", "total != 10"},
           {"total ≥ 10", "total 10"},
           {"orders over $10", "orders over €10"},
           {"discount of 10%", "discount of 10"},
           {"jobs in C++", "jobs in C#"},
           {"loans rated A-", "loans rated A"},
           {"users on plan A", "users on plan"},
           {"users !active", "users active"},
           {"revenue - refunds", "revenue, refunds"},
           {"revenue/orders", "revenue orders"},
           {"(red or blue) and large", "red or (blue and large)"},
           {"flights from Oslo to Rome", "flights from Rome to Oslo"},
           {"top customer", "top customers"},
           {"top customer's orders", "top customers' orders"},
           {"what was headcount", "what is headcount"},
           {"show US revenue", "revenue"},
           {"show ME revenue", "revenue"},
           {"Hello sales", "sales"},
           {"sales of the film Please", "sales of the film Thanks"},
           {"sales of \"thank you\"", "sales of \"please\""},
       }) {
    EXPECT_NE(question_key(one), question_key(other)) << one;
  }
}

TEST(NormalForm, KeepsAQuestionThatIsOnlyAnOpening) {
  EXPECT_EQ(question_key("what is"), "what is");
  EXPECT_EQ(question_key("thanks"), "thanks");
  EXPECT_EQ(question_key("?!"), "");
}

TEST(NormalForm, WordsPointIntoTheQuestionWhateverIsTyped) {
  const std::vector<std::string> pieces = {"please", "thanks", "hi", "what's", "'",   "\"", "“",
                                           "”",      "-",      "!",  " ",      " ",   "5",  "é",
                                           "\xFF",   "(",      "or", "A",      "n't", ".",  ","};
  std::mt19937 random(4);
  for (int round = 0; round < 3000; ++round) {
    std::string question;
    for (auto count = random() % 10; count > 0; --count)
      question += pieces[random() % pieces.size()];
    ASSERT_EQ(without_quotes(question).size(), question.size()) << question;
    for (const Word& word : normal_form(question)) {
      ASSERT_FALSE(word.text.empty()) << question;
      ASSERT_LE(word.begin, word.end) << question;
      ASSERT_LE(word.end, question.size()) << question;
    }
  }
}

}  // namespace
}  // namespace dst::certified
