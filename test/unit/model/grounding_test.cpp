// The sentences are model-labelled.
#include "model/grounding/grounding.h"

#include <gmock/gmock.h>

#include "results.h"

namespace dst::test {
namespace {

using Sentences = std::initializer_list<const char*>;

void expect_true(const Sample& sample, Sentences sentences) {
  for (const char* sentence : sentences) {
    const Check check = model::check_grounding(sentence, sample.evidence());
    EXPECT_TRUE(check.passed) << sentence << "\n  " << check.reason;
  }
}

void expect_false(const Sample& sample, Sentences sentences) {
  for (const char* sentence : sentences) {
    EXPECT_FALSE(model::check_grounding(sentence, sample.evidence()).passed) << sentence;
  }
}

TEST(Grounding, AcceptsCellsAsPeopleWriteThem) {
  expect_true(by_country(), {
                                "France had €1,234,567.89 in revenue.",
                                "France had €1,234,568.",
                                "France brought in 1.2M.",
                                "France brought in €1.23 million.",
                                "Germany made 900k.",
                                "Germany made about €900,000.",
                                "Germany made over 900,000 euros.",
                                "France made nearly EUR 1.25 million.",
                                "Norway placed twenty-five orders.",
                                "Norway made one hundred thousand euros.",
                                "The UK had 115 orders.",
                                "**France** had 410 orders, and \"Germany\" had 450.",
                                "Revenue is spread over several countries.",
                            });
}

TEST(Grounding, RejectsInventedAndMisroundedFigures) {
  expect_false(by_country(), {
                                 "France had €1,234,567.98.",
                                 "France had €1,240,000.",
                                 "France brought in 1.3M.",
                                 "France brought in 1M.",
                                 "France brought in 1.2 billion.",
                                 "Germany made €900,000.",
                                 "Germany made over 950,000 euros.",
                                 "Germany made nearly €900,000.",
                                 "Germany had 451 orders.",
                                 "Norway placed thirty orders.",
                                 "Norway made two hundred thousand euros.",
                                 "Norway made millions.",
                                 "France had 4,10 orders.",
                                 "France had ４１１ orders.",
                                 "France had -410 orders.",
                                 "You asked why revenue was 5,000,000; it was 5,000,000.",
                             });
}

TEST(Grounding, AttachesFiguresToTheirLabels) {
  expect_true(by_country(),
              {
                  "France led with €1.23M, followed by Germany with €900,200.",
                  "France (€1.23M) is ahead of Germany (€900,200).",
                  "Revenue was €250,000 in the United Kingdom and €100,000 in Norway.",
                  "With 450 orders, Germany was the busiest.",
                  "France and Germany had 410 and 450 orders respectively.",
                  "France: 410 orders; Germany: 450 orders; Norway: 25 orders.",
                  "Germany came second. It had €900,200.",
                  "France's 410 orders were worth €1.2 million.",
                  "Revenue ranged from €100,000 to €1.23M.",
                  "The highest revenue was €1,234,567.89.",
              });
  expect_false(by_country(),
               {
                   "Germany had €1,234,567.89.",
                   "France led with €900,200, followed by Germany with €1.23M.",
                   "France (€900,200) is ahead of Germany (€1.23M).",
                   "Revenue was €100,000 in the United Kingdom and €250,000 in Norway.",
                   "France and Germany had 450 and 410 orders respectively.",
                   "France and Germany both had 450 orders.",
                   "Spain had €900,200.",
                   "Atlantis had the highest revenue, at €1,234,567.89.",
                   "Revenue was €900,200.",
                   "Norway came second.",
                   "France had 1,000 orders.",
                   "France had a total of 1,000 orders.",
               });
}

TEST(Grounding, AttachesFiguresToTheirColumns) {
  expect_false(by_country(), {
                                 "Norway had 100,000 orders.",
                                 "Norway's revenue was 25.",
                                 "Norway had €25.",
                             });
}

TEST(Grounding, ChecksTheCurrency) {
  expect_true(one_figure(),
              {"Revenue was $4,821.50.", "Revenue was 4,821.50 dollars.", "It came to 4,822."});
  expect_false(one_figure(),
               {"Revenue was €4,821.50.", "Revenue was 4,821.50 GBP.", "Revenue was 4,821.5%."});
  expect_false(by_month(), {"January brought in $200."});
}

TEST(Grounding, AllowsOneStepFromTheCells) {
  expect_true(by_country(), {
                                "There were 1,000 orders in total.",
                                "Total revenue was €2.48M across 4 countries.",
                                "France had 410 of the 1,000 orders.",
                                "Germany had 45% of the orders.",
                                "France made about half of the revenue.",
                                "Germany had 40 more orders than France.",
                                "France had 40 fewer orders than Germany.",
                                "The United Kingdom was ahead of Norway by €150,000.",
                                "The gap between France and Germany is 40 orders.",
                                "The United Kingdom made 2.5 times as much as Norway.",
                                "France and Germany together had 860 orders.",
                                "The top 2 countries had 86% of the orders.",
                                "The average country had 250 orders.",
                                "Norway made €4,000 per order.",
                                "France had 410 orders, and the other 3 countries had 590.",
                            });
  expect_false(by_country(), {
                                 "There were 1,010 orders in total.",
                                 "Total revenue was €2.48M across 5 countries.",
                                 "France had 45% of the orders.",
                                 "Norway made half of the revenue.",
                                 "France had 40 more orders than Germany.",
                                 "Germany had 40 fewer orders than France.",
                                 "Germany had 40 orders.",
                                 "Germany had 450 more orders than France.",
                                 "Norway made 2.5 times as much as the United Kingdom.",
                                 "France and Germany together had 450 orders.",
                                 "The average country had 1,000 orders.",
                                 "Germany made twice as much as France.",
                             });
}

TEST(Grounding, ChecksDirectionOverTime) {
  expect_true(by_month(), {
                              "Units rose from 200 in January to 250 in February.",
                              "Units rose 25% in February, then fell 40% in March.",
                              "Units fell by 100 from February to March.",
                              "March 2024 had 150 units, down from 250.",
                              "February had 250 units, up 25% from January.",
                              "Units peaked in February at 250.",
                              "Units fell over the period.",
                              "Units fell to 150 in March.",
                              "There were 600 units in Q1 2024.",
                              "On 2024-02-01 the count was 250.",
                          });
  expect_false(by_month(), {
                               "Units fell from 200 in January to 250 in February.",
                               "Units fell 25% in February.",
                               "Units rose 40% in March.",
                               "Units rose by 100 from February to March.",
                               "March 2024 had 150 units, up from 250.",
                               "Units rose by 250 in February.",
                               "Units rose to 50 in February.",
                               "Units rose to 150 in March.",
                               "Units grew over the period.",
                               "Units peaked in January.",
                               "Units doubled in February.",
                               "April had 150 units.",
                               "March 2023 had 150 units.",
                           });
}

TEST(Grounding, ChecksDirectionInAComparison) {
  expect_true(two_periods(), {
                                 "Revenue fell 25%, from $1,200 in 2023 to $900 in 2024.",
                                 "Revenue was $900 in 2024, down $300 from 2023.",
                                 "Growth was -25%.",
                                 "There was a 25% drop.",
                             });
  expect_false(two_periods(), {
                                  "Revenue rose 25%.",
                                  "Revenue was $900 in 2024, up $300 from 2023.",
                                  "Growth was 25%.",
                                  "Revenue increased.",
                                  "Revenue was $1,200 in 2024.",
                                  "Revenue fell 33%.",
                              });
}

TEST(Grounding, ChecksClaimsWithoutFigures) {
  expect_true(by_country(), {
                                "Germany had the most orders.",
                                "France made more revenue than Germany.",
                                "Norway had the lowest revenue.",
                                "France and Germany are the largest markets.",
                            });
  expect_false(by_country(), {
                                 "France had the most orders.",
                                 "Norway made more than Germany.",
                                 "Germany had the lowest revenue.",
                             });
  expect_false(one_figure(), {"Revenue rose to $4,821.50."});
}

TEST(Grounding, LetsTheScopeBeRepeatedButNotAsAResult) {
  expect_true(one_figure(), {
                                "Revenue in Finland was $4,821.50 in June 2024.",
                                "From 2024-06-01 to 2024-06-30, revenue was $4,821.50.",
                                "Items priced over $100 made $4,821.50.",
                                "Last month's revenue was $4,821.50.",
                            });
  expect_false(one_figure(), {
                                 "Revenue was $100.",
                                 "Revenue in Sweden was $4,821.50.",
                                 "Revenue was $4,821.50 in July 2024.",
                                 "Revenue was $4,821.50 in 2024.",
                                 "Revenue was $4,821.50 in the last 90 days.",
                                 "Items priced under $100 made $4,821.50.",
                             });
}

TEST(Grounding, ReadsFractionsAsPercentages) {
  expect_true(rates(), {
                           "The web has a return rate of 35%.",
                           "The web is at 35.1 percent and stores at 10%.",
                           "The web is 25.1 percentage points higher than the store.",
                           "Orders with no channel are at 7%.",
                       });
  expect_false(rates(), {
                            "The web has a return rate of 0.35%.",
                            "The web has a return rate of 36%.",
                            "The store has a return rate of 35%.",
                            "The store has a return rate of 0.",
                            "The web is 25.1 percentage points lower than the store.",
                        });
}

TEST(Grounding, ACutOffResultHasNoTotalShareOrCount) {
  expect_true(cut_off(), {"Ada Quist had 12 visits and Lind had 8.", "Route 66 Diner had 5 visits.",
                          "There are more than 3 customers."});
  expect_false(cut_off(), {"There were 25 visits in total.", "Ada Quist had 48% of the visits.",
                           "There are 3 customers.", "Cy Moss had 8 visits."});
}

TEST(Grounding, NamesARowBySeveralLabels) {
  expect_true(by_code_and_year(), {
                                      "Finland had 40 tickets in 2023 and 60 in 2024.",
                                      "In 2024, FI had 60 and NO had 21.",
                                      "Norway fell 40% in 2024.",
                                      "Finland had 100 tickets in all.",
                                  });
  expect_false(by_code_and_year(), {
                                       "Finland had 60 tickets in 2023.",
                                       "In 2024, FI had 60 and NO had 35.",
                                       "Norway rose in 2024.",
                                       "Finland had 2,024 tickets.",
                                   });
}

TEST(Grounding, NullIsNoZero) {
  const Sample null{{{number_column("revenue")}, {{std::nullopt}}}, {{}}, "revenue"};
  expect_true(null, {"No revenue is recorded."});
  expect_false(null, {"Revenue was 0.", "Revenue was zero."});
}

TEST(Grounding, TellsApartTheLastDigitsOfABigint) {
  const Sample big{{{number_column("bytes")}, {{"9007199254740993"}}}, {{}}, "bytes"};
  expect_true(big, {"There are 9,007,199,254,740,993 bytes."});
  expect_false(big, {"There are 9,007,199,254,740,992 bytes."});
}

TEST(Grounding, NamesTheFigureThatFails) {
  const Check check =
      model::check_grounding("France had 410 orders and Norway had 26.", by_country().evidence());
  EXPECT_EQ(check.name, "numeric_grounding");
  EXPECT_THAT(check.reason, testing::StartsWith("\"26\""));
}

TEST(Grounding, RefusesAnEssay) { expect_false(by_country(), {std::string(2000, 'a').c_str()}); }

}  // namespace
}  // namespace dst::test
