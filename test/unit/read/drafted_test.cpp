// Questions on an unedited draft, where column names are all that there is to go by.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "lens/draft/draft.h"
#include "read/asking.h"

namespace dst::test {
namespace {

const std::vector<std::string> definitions{
    "harbour(code text key, name text, town text)",
    "yard(id integer key, name text, land text, year_founded integer)",
    "captain(id integer key, name text, sex text, age integer, salary integer)",
    "ferry(id integer key, name text, yard_id integer -> yard, launch_year integer, decks integer, "
    "grade text, cost_million numeric, sponsor integer -> captain)",
    "crossing(crossingno integer key, ferry_id integer -> ferry, sourceharbour text -> "
    "harbour.code, "
    "destharbour text -> harbour.code, departure_date date, duration_mins integer, fare numeric)",
    "inspection(id integer key, ferry_id integer -> ferry, year integer, season text, stars "
    "integer)",
};

const Asker& ferries() {
  static const Asker asker = [] {
    std::vector<lens::Table> tables(definitions.size());
    std::ranges::transform(definitions, tables.begin(), table);
    lens::Files files = lens::draft_project("public", tables);
    // One edit: the key's name stands for its whole target, and not for a role.
    files.erase("semantic/relationships/ferry__captain__sponsor.yaml");
    files.at("semantic/entities/captain.yaml") += "aliases: [sponsor]\n";
    return Asker(std::make_shared<lens::Lens>(load_lens(files, definitions)),
                 {{"harbour", "code", {"HEL", "TLL"}},
                  {"harbour", "town", {"Turku", "Visby"}},
                  {"crossing", "sourceharbour", {"HEL", "TLL"}},
                  {"crossing", "destharbour", {"HEL", "TLL"}},
                  {"yard", "name", {"Rauma"}},
                  {"yard", "land", {"Finland"}},
                  {"captain", "name", {"Ada Moss"}},
                  {"captain", "sex", {"F", "M"}},
                  {"ferry", "name", {"Aurora"}},
                  {"ferry", "grade", {"A", "F", "Catamaran"}},
                  {"inspection", "season", {"Autumn"}}});
  }();
  return asker;
}

TEST(Drafted, ANumberBeforeAColumnIsItsValue) {
  ferries().expect({
      {"ferries that have 4 decks", "list ferries where decks is 4"},
      {"how many 5 star inspections", "number of inspections where stars is 5"},
      {"how many captains are under 40 years old", "number of captains where age is under 40"},
      {"captains aged 50 or older", "list captains where age is at least 50"},
  });
}

TEST(Drafted, AColumnsUnitNeedNotBeSaid) {
  ferries().expect({
      {"crossings longer than 2 hours", "list crossings where duration mins is over 120"},
      {"ferries with a cost over 5 million", "list ferries where cost million is over 5"},
      {"ferries with a cost over 5,000,000", "list ferries where cost million is over 5"},
      {"ferries with a cost over 5", "list ferries where cost million is over 5"},
      {"average number of stars", "average stars"},
  });
}

TEST(Drafted, ASexIsReadInItsOwnColumnAlone) {
  ferries().expect({{"how many female captains", R"(number of captains where sex is "F")"}});
  EXPECT_THAT(ferries().ask("how many female ferries").reading,
              testing::Not(testing::HasSubstr("grade")));
}

TEST(Drafted, TheLetterAIsAValueAfterAnArticle) {
  ferries().expect({{"ferries with an A grade", R"(list ferries where grade is "A")"}});
}

TEST(Drafted, AColumnOfYearsDatesItsRows) {
  ferries().expect({
      {"how many inspections in 2023", "number of inspections where inspection year is 2023"},
      {"how many inspections in the Autumn season of 2023",
       R"(number of inspections where season is "Autumn" and inspection year is 2023)"},
      {"ferries launched in either 2005 or 2010", "list ferries where launch year is 2005 or 2010"},
      {"the oldest yard", "list yards showing yard and year founded, bottom 1 by year founded"},
      {"in which year were the most ferries launched",
       "number of ferries by launch year where launch year is not missing, top 1 by number of "
       "ferries"},
      {"how many ferries had an inspection in 2022",
       "number of ferries where there is some inspection (where inspection year is 2022)"},
      {"ferries with an inspection in 2021 but not in 2023",
       "list ferries where there is some inspection (where inspection year is 2021) and there is "
       "no inspection (where inspection year is 2023)"},
  });
  ferries().expect_declined({"how many inspections in March 2023"});
  ferries().expect_no_plan("number of inspections by month");
}

TEST(Drafted, AKeyNamedForItsTargetStandsForIt) {
  ferries().expect({
      {"the sponsor of Aurora",
       R"(list captains where there is some ferry (where ferry is "Aurora"))"},
      {"ferries whose sponsor is Ada Moss", R"(list ferries where captain is "Ada Moss")"},
      {"how many ferries are sponsored by Ada Moss",
       R"(number of ferries where captain is "Ada Moss")"},
  });
}

TEST(Drafted, AJourneyHasTwoEnds) {
  ferries().expect({
      {"how many crossings from HEL to TLL",
       R"(number of crossings where harbour source code is "HEL" and harbour destination code is "TLL")"},
      {"how many crossings arrive in Visby",
       R"(number of crossings where harbour destination town is "Visby")"},
      {"how many crossings departed in March 2024",
       "number of crossings from 2024-03-01 to 2024-03-31"},
      {"average fare of crossings to harbours in Turku",
       R"(average fare where harbour destination town is "Turku")"},
      {"ferries that have crossings departing from HEL but not from TLL",
       R"(list ferries where there is some crossing (where harbour source code is "HEL") and )"
       R"(there is no crossing (where harbour source code is "TLL"))"},
      {"crossing numbers of Aurora",
       R"(list crossings showing crossingno where ferry is "Aurora")"},
  });
  ferries().expect_no_plan("how many crossings for HEL");
}

TEST(Drafted, ALightVerbLinksTwoThings) {
  ferries().expect({
      {"how many crossings use Aurora", R"(number of crossings where ferry is "Aurora")"},
      {"ferries that have never been used on a crossing",
       "list ferries where there is no crossing"},
      {"how many ferries are provided by Rauma", R"(number of ferries where yard is "Rauma")"},
      {"which ferries does Rauma provide", R"(list ferries where yard is "Rauma")"},
  });
  ferries().expect_declined({"how many ferries were used", "captains who work for Ada Moss"});
  ferries().expect_no_plan("how many ferries were used in 2020");
}

TEST(Drafted, ARowIsComparedWithOthers) {
  ferries().expect({
      {"ferries with more decks than Aurora",
       R"(list ferries where decks is over overall (maximum decks where ferry is "Aurora"))"},
      {"captains who earn less than Ada Moss",
       R"(list captains where salary is under overall (minimum salary where captain is "Ada )"
       R"(Moss"))"},
      {"captains older than every female captain",
       R"(list captains where age is over overall (maximum age where sex is "F"))"},
      {"the 3 highest paid captains", "list captains showing captain and salary, top 3 by salary"},
  });
  ferries().expect_declined(
      {"ferries with more decks than Finland", "captains older than every captain"});
}

TEST(Drafted, AKindInThePluralNamesItsRows) {
  ferries().expect(
      {{"how many catamarans are there", R"(number of ferries where grade is "Catamaran")"},
       {"the yards founded before 1890", "list yards where year founded is under 1890"},
       {"ferries launched before Aurora",
        "list ferries where launch year is under overall ((minimum launch year over ferries) "
        R"(where ferry is "Aurora"))"}});
  ferries().expect_no_plan("how many female yards");
}

TEST(Drafted, ColumnsOfTwoThingsShareAList) {
  ferries().expect({
      {"the name of each ferry and the name of its yard",
       "list ferries showing ferry name and yard name"},
      {"for yards with at least 2 ferries, list the name and the number of ferries",
       "number of ferries by yard and yard name where (number of ferries for its yard) is at least "
       "2"},
      {"which yard's ferries have the most crossings",
       "top 1 yard by number of crossings where there is some ferry"},
      {"which lands have both a yard founded before 1960 and a yard founded after 1980",
       "list yards showing distinct yard land where yard land is among (list yards showing "
       "distinct yard land where year founded is under 1960) and yard land is among (list yards "
       "showing distinct yard land where year founded is at least 1981)"},
  });
}

}  // namespace
}  // namespace dst::test
