// Words that a lens lacks: what is taken on trust, what is asked, and what is never guessed.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "lens/draft/draft.h"
#include "read/asking.h"

namespace dst::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Asker& kennels() {
  static const Asker asker = [] {
    const std::vector<std::string> definitions{
        "tbl_cust(cust_id integer key, cust_name text, town_city text, credit numeric, phone text)",
        "stg_dog_detail(dog_id integer key, cust_id integer -> tbl_cust.cust_id, name text, age "
        "integer, "
        "coatcolour text, neutered text)",
        "trainer(id integer key, name text, salary integer, dept_name text)",
        "film(id integer key, title text, director text, year integer)",
        "boarding(id integer key, dog_id integer -> stg_dog_detail.dog_id, trainer_id integer -> "
        "trainer, "
        "status text, start_date date, end_date date, tot_amt numeric)",
    };
    std::vector<lens::Table> tables(definitions.size());
    std::ranges::transform(definitions, tables.begin(), table);
    return Asker(
        std::make_shared<lens::Lens>(load_lens(lens::draft_project("public", tables), definitions)),
        {{"stg_dog_detail", "name", {"Rex"}},
         {"stg_dog_detail", "neutered", {"Y", "N"}},
         {"film", "title", {"Lassie"}},
         {"boarding", "status", {"cancelled", "paid"}}});
  }();
  return asker;
}

std::vector<std::string> failed_checks(const read::Resolution& resolution) {
  std::vector<std::string> names;
  for (const Check& check : resolution.findings.checks) {
    if (!check.passed) names.push_back(check.name);
  }
  return names;
}

TEST(Guesses, WhatATableIsCalledNeedsNoGuess) {
  kennels().expect({{"how many dogs", "number of stg dog details"}});
  EXPECT_THAT(failed_checks(kennels().ask("how many dogs")), IsEmpty());
}

TEST(Guesses, PartsAbbreviationsAndSynonymsAreTakenOnTrust) {
  kennels().expect({
      {"how many customers", "number of custs"},
      {"number of dogs by coat colour", "number of stg dog details by coatcolour"},
      {"average salary by department", "average salary by dept name"},
      {"how many movies", "number of films"},
      {"average wage of trainers", "average salary"},
      {"towns of customers", "list custs showing town city"},
      {"films made before 1990", "list films where film year is under 1990"},
      {"which trainers train Rex",
       R"(list trainers where there is some boarding (where stg dog detail is "Rex"))"},
      {"how many dogs are not neutered", R"(number of stg dog details where neutered is not "Y")"},
  });
}

TEST(Guesses, EachIsStatedAndLowersTheGrade) {
  const read::Resolution resolution = kennels().ask("how many movies");
  EXPECT_THAT(resolution.findings.assumptions, Contains("\"movies\" was taken to mean film."));
  EXPECT_THAT(failed_checks(resolution), ElementsAre("known_words"));
  EXPECT_THAT(failed_checks(kennels().ask("how many films")), IsEmpty());
}

TEST(Guesses, AVerbThatMayBeAConditionIsAskedAbout) {
  const NonAnswer stop = kennels().stop("customers who abandoned dogs");
  EXPECT_EQ(stop.reason, "unknown_word");
  EXPECT_EQ(stop.term, "abandoned");
  ASSERT_FALSE(stop.options.empty());
  EXPECT_THAT(stop.options[0].guesses, Contains(testing::Field(&Guess::kind, Guess::Kind::link)));
  EXPECT_EQ(outcome(kennels().ask(stop.options[0].question)), stop.options[0].label);
}

TEST(Guesses, ANearMissIsNeverAnswered) {
  for (const char* question :
       {"average credit score of customers", "how many calls did each customer make",
        "how many directors of dogs", "how many animals", "how many people", "how many trainees",
        "average price of films", "average age of trainers", "how many dogs were groomed"})
    kennels().expect_no_plan(question);
}

TEST(Guesses, ATypoIsMendedUnlessItIsAWord) {
  shop().expect({
      {"revnue by channel", "revenue by channel"},
      {"avergae shipping fee", "average shipping fee"},
      {"revenue in Febuary 2025", "revenue from 2025-02-01 to 2025-02-28"},
  });
  shop().expect_no_plan("revenge by channel");
  EXPECT_THAT(shop().ask("revnue").findings.assumptions, Contains(HasSubstr("\"revnue\"")));
}

TEST(Guesses, NoneGetsPastAGuard) {
  shop().expect({
      {"volmue by channel", "clarification: ambiguous_term"},
      {"retrun rate", "refused: excluded_metric"},
      {"return percentage by channel", "refused: excluded_metric"},
      {"earnings by channel", "refused: not_computable"},
      {"average wage of staff", "refused: out_of_scope"},
      {"payrol by team", "refused: not_for"},
  });
}

TEST(Guesses, ALensThatIsNotForAThingIsNotForItsSynonym) {
  lens::Files files = shop_files();
  std::string& text = files.at("lenses/shop/lens.yaml");
  EXPECT_EQ(outcome(Asker(files).ask("average price by trade name")), "average price by brand");
  text.replace(text.find("ask: payroll"), 12, "ask: brand");
  Asker(files).expect_no_plan("average price by trade name");
}

const Asker& stables() {
  static const Asker asker = [] {
    const std::vector<std::string> definitions{
        "rider_profile(id integer key, name text)",
        "grooms_and_farriers(id integer key, name text, wage integer)",
        "lesson_booking(id integer key, rider_id integer -> rider_profile, grade text, arena text)",
    };
    std::vector<lens::Table> tables(definitions.size());
    std::ranges::transform(definitions, tables.begin(), table);
    return Asker(
        std::make_shared<lens::Lens>(load_lens(lens::draft_project("public", tables), definitions)),
        {{"lesson_booking", "grade", {"A", "B"}}, {"lesson_booking", "arena", {"North"}}});
  }();
  return asker;
}

TEST(Guesses, ATableNamedForTwoThingsOrForAProfileIsFound) {
  stables().expect({{"average wage of grooms or farriers", "average wage"},
                    {"how many riders", "number of rider profiles"}});
}

TEST(Guesses, ARowIsNotComparedByItsKey) {
  EXPECT_THAT(outcome(stables().ask("riders that have bookings bigger than 2")),
              testing::Not(HasSubstr("lesson booking is over 2")));
}

TEST(Guesses, NoReadingHasBothNoneAndSome) {
  EXPECT_THAT(outcome(stables().ask("riders who are not booking in North")),
              testing::Not(HasSubstr("there is no lesson booking and there is some")));
}

TEST(StockPhrases, AnArticleWithNoNounIsAValue) {
  EXPECT_THAT(outcome(stables().ask("list lesson bookings with a grade A in North")),
              HasSubstr(R"(grade is "A")"));
  stables().expect({{"number of lesson bookings with a grade",
                     "number of lesson bookings where grade is not missing"}});
}

TEST(StockPhrases, AHedgeIsKeptBeforeANumber) {
  shop().expect({{"roughly how many customers", "number of customers"},
                 {"how many customers, approximately", "number of customers"}});
  shop().expect_no_plan("products with a price of roughly 100");
}

TEST(Nearby, AnUnknownWordIsNamedOnce) {
  EXPECT_THAT(shop().stop("zeppelins by channel and zeppelins by month").missing_words,
              ElementsAre("zeppelins"));
}

TEST(Idioms, OfMoneyAndMerit) {
  shop().expect({
      {"how much did we make last month", "revenue from 2025-05-01 to 2025-05-31"},
      {"which channel brought in the most money", "top 1 channel by revenue"},
      {"who are our 3 best customers", "top 3 customers by revenue"},
      {"our biggest customer", "top 1 customer by revenue"},
      {"how long does it usually take to ship an order",
       "(average (days from ordered at to shipped on) over orders)"},
      {"top customers", "clarification: ambiguous_reading"},
  });
  shop().expect_no_plan("how much did we spend last month");
}

TEST(Idioms, WhatWeMadeIsNotTheAmountOfWhatIsMade) {
  lens::Files files = shop_files();
  std::string& link = files.at("semantic/relationships/order__customer.yaml");
  link.insert(link.find("verbs: [") + 8, "made, ");
  Asker(files).expect({{"how much did we make", "revenue"}});
}

TEST(Guesses, AVerbIsNoAbbreviatedFigure) {
  lens::Files files = shop_files();
  std::string& order = files.at("semantic/entities/order.yaml");
  order.replace(order.find("{name: shipping_fee}"), 20, "{name: shipping_fee, aliases: [APR]}");
  Asker(files).expect_no_plan("biggest approved this year");
}

TEST(Idioms, MoneyKeepsItsDirectionAndItsOwner) {
  lens::Files files = shop_files();
  std::string& line = files.at("semantic/entities/order_line.yaml");
  line.insert(line.find("sales, turnover"), "spend, ");
  const Asker asker(files);
  for (const char* question :
       {"expenses by channel", "how much did we spend last month", "which customer earns the most",
        "customers by income", "number of receipts", "net income"})
    asker.expect_no_plan(question);
  asker.expect({{"how much did Ada Moss spend", R"(revenue where customer is "Ada Moss")"},
                {"which channel earns the most", "top 1 channel by revenue"}});
}

TEST(Idioms, WhatIsWonIsDatedByItsOwnBeginning) {
  shop().expect({{"how many customers did we win in 2024",
                  "number of customers from 2024-01-01 to 2024-12-31"}});
  shop().expect_no_plan("how many orders did we win in 2024");
}

TEST(Guesses, ANameIsNoTypoAndADeedIsNoColumn) {
  for (const char* question :
       {"customers by Emil", "customers by Citi", "how many customers were emailed",
        "how many tagged products", "which customers came back in 2024"})
    shop().expect_no_plan(question);
  shop().expect(
      {{"how many customers have an email", "number of customers where email is not missing"}});
}

TEST(Guesses, ABareVerbStillSaysThatItsLinkIsThere) {
  kennels().expect(
      {{"how many boardings were trained", "number of boardings where there is some trainer"}});
}

TEST(Guesses, AWordThatIsLikeNothingIsAskedAboutByItsPlace) {
  const NonAnswer stop = shop().stop("how many customers are enthusiastic");
  EXPECT_EQ(stop.reason, "unknown_word");
  EXPECT_THAT(
      stop.options,
      Contains(testing::Field(&Option::question, "number of customers where subscribed is true")));
  EXPECT_EQ(shop().stop("how many enthusiastic customers").status, Status::declined);
}

TEST(Guesses, AnUnknownSuperlativeIsOfferedInBothDirections) {
  const auto stop = std::get<NonAnswer>(shop().ask("five richest customers by revenue").result);
  EXPECT_EQ(stop.reason, "unknown_word");
  ASSERT_GE(stop.options.size(), 2);
  EXPECT_EQ(stop.options[0].question, "top 5 customers by revenue");
  EXPECT_EQ(stop.options[1].question, "bottom 5 customers by revenue");
  EXPECT_THAT(std::get<NonAnswer>(shop().ask("five honest customers by revenue").result).options,
              IsEmpty());
}

TEST(Idioms, ThatSayWhichColumn) {
  kennels().expect({
      {"how old is Rex", R"(list stg dog details showing age where stg dog detail is "Rex")"},
      {"how old are the dogs on average", "average age"},
      {"who directed Lassie", R"(list films showing director where film is "Lassie")"},
      {"which trainer earns the most", "list trainers showing trainer and salary, top 1 by salary"},
      {"how many boardings were cancelled last month",
       R"(number of boardings where status is "cancelled" and end date is from 2025-05-01 to 2025-05-31)"},
  });
}

TEST(StockPhrases, AreSkippedWithNoLossOfGrade) {
  shop().expect({
      {"Just wondering, how many customers are in our records? Thanks a lot",
       "number of customers"},
      {"I'm putting a slide together, can I get revenue by channel", "revenue by channel"},
  });
  EXPECT_THAT(failed_checks(shop().ask("revenue for the board pack")), IsEmpty());
  shop().expect_no_plan("I'm working on franchises, can I get revenue by channel");
}

TEST(Guesses, AFollowUpIsAChangeBeforeItIsAGuess) {
  shop().expect({{"by chanel", "revenue by channel"},
                 {"only in France", R"(revenue where ship country is "France")"}},
                "revenue");
}

NonAnswer offered_for(const std::string& question) {
  const read::Resolver resolver(shared_shop_lens());
  ListDictionary dictionary;
  read::Resolution resolution = resolver.resolve({question, "", today}, dictionary);
  resolver.offer_nearby({question, "", today}, dictionary, resolution);
  return std::get<NonAnswer>(resolution.result);
}

TEST(Nearby, AWordThatMaySayNothingIsAskedAbout) {
  const NonAnswer stop = offered_for("list the products in the shop window");
  EXPECT_EQ(stop.status, Status::clarification);
  EXPECT_EQ(stop.reason, "unknown_word");
  ASSERT_FALSE(stop.options.empty());
  EXPECT_LE(stop.options.size(), 4);
  EXPECT_EQ(stop.options[0].question, "list products");
}

TEST(Nearby, AWordThatSaysWhichRowsIsDeclinedWithAQuestionThatWorks) {
  for (const char* question :
       {"how many disputed orders", "revenue by weather", "average product rating by brand"}) {
    const NonAnswer stop = offered_for(question);
    EXPECT_EQ(stop.status, Status::declined) << question;
    ASSERT_FALSE(stop.options.empty()) << question;
    EXPECT_THAT(stop.message, HasSubstr("It can answer this: " + stop.options[0].label));
    EXPECT_EQ(outcome(shop().ask(stop.options[0].question)), stop.options[0].label);
  }
}

TEST(Nearby, ANumberKeepsItsNoun) {
  for (const Option& option : offered_for("who are our five customers by revenue").options)
    EXPECT_THAT(option.label, testing::Not(HasSubstr("equal to 5")));
}

TEST(Nearby, ARefusalGetsNone) {
  EXPECT_THAT(offered_for("return rate by weather").options, IsEmpty());
}

}  // namespace
}  // namespace dst::test
