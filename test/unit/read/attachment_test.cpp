// Which word a phrase belongs to, on a draft whose names invite the other choice.
#include <gtest/gtest.h>

#include "lens/draft/draft.h"
#include "read/asking.h"

namespace dst::test {
namespace {

const Asker& choirs() {
  static const Asker asker = [] {
    const std::vector<std::string> definitions{
        "conductor(id integer key, name text, age integer, world_rank integer)",
        "hall(id integer key, name text, county text, opened_on date)",
        "choir(id integer key, name text, hall_id integer -> hall, number_of_singers integer)",
        "singer(id integer key, name text, sex text, age integer, birth_date date, voice_code "
        "text, "
        "voice_description text, description text, coach integer -> conductor)",
        "choir_singer(choir_id integer -> choir, singer_id integer -> singer)",
        "concert(id integer key, choir_id integer -> choir, starts_at timestamp, takings numeric)",
        "permit(id integer key, hall_id integer -> hall, issued_on date, expires_on date)",
    };
    std::vector<lens::Table> tables(definitions.size());
    std::ranges::transform(definitions, tables.begin(), table);
    lens::Files files = lens::draft_project("public", tables);
    // One edit: the key's name stands for its whole target, and not for a role.
    files.erase("semantic/relationships/singer__conductor__coach.yaml");
    files.at("semantic/entities/conductor.yaml") += "aliases: [coach]\n";
    return Asker(std::make_shared<lens::Lens>(load_lens(files, definitions)),
                 {{"hall", "name", {"Kent County", "Albion"}},
                  {"hall", "county", {"Kent"}},
                  {"singer", "name", {"Ada Moss"}},
                  {"singer", "sex", {"F", "M"}}});
  }();
  return asker;
}

TEST(Attachment, AColumnThatLinksIsNotLost) {
  choirs().expect({
      {"the name and age of Ada Moss's coach",
       R"(list conductors showing conductor name and conductor age where there is some singer (where singer name is "Ada Moss"))"},
  });
}

TEST(Attachment, AListSaysItsSharedWordsOnce) {
  choirs().expect({
      {"voice code and description of singers",
       "list singers showing voice code and voice description"},
      {"voice code and the name of singers", "list singers showing voice code and singer name"},
  });
}

TEST(Attachment, BothSexesGetAFigureEach) {
  choirs().expect({
      {"average age of male and female singers",
       R"(average singer age by sex where sex is "M" or "F")"},
      {"average age and number of female singers",
       R"(average singer age and number of singers where sex is "F")"},
  });
}

TEST(Attachment, ATableOfPairsIsCountedAndItsEndIsNamed) {
  choirs().expect({
      {"names of the choir singers", "list singers showing singer name where there is some choir"},
      {"number of choir singer links by choir", "number of choir singer links by choir"},
  });
}

TEST(Attachment, RowsAreNotInTheirOwnName) {
  choirs().expect({
      {"halls in Kent County", "clarification: ambiguous_reading"},
      {"choirs in Kent County", R"(list choirs where hall is "Kent County")"},
  });
}

TEST(Attachment, AnAdjectiveKeepsToItsColumn) {
  choirs().expect({
      {"choirs with singers older than 50",
       "list choirs where there is some singer (where singer age is over 50)"},
      {"names of singers sorted by birth date from old to young",
       "list singers showing singer name and birth date, sorted by birth date ascending"},
      {"the conductor with the highest world rank", "clarification: ambiguous_reading"},
  });
}

TEST(Attachment, AParentsDateIsItsOwn) {
  choirs().expect({
      {"hall county of each choir", "list choirs showing county"},
      {"choir opened on", "declined: not_expressible"},
  });
}

TEST(Attachment, EitherLetterMayBeInTheName) {
  choirs().expect({
      {"singers with the letters D or S in their name",
       R"(list singers where (singer name contains "D" or singer name contains "S"))"},
  });
}

TEST(Attachment, ADateThatIsSetAheadMustHavePassed) {
  choirs().expect({
      {"how many permits have expired", "number of permits where expires on is before 2025-06-19"},
      {"how many permits expire next month",
       "number of permits where expires on is from 2025-07-01 to 2025-07-31"},
  });
}

TEST(Attachment, TheFirstWordOfAnUnknownNameIsNoCommand) {
  choirs().expect_declined({"order takings by month", "return takings by month"});
  choirs().expect({{"return the takings by month", "sum of takings by month"},
                   {"return names of singers", "list singers showing singer name"}});
}

TEST(Attachment, APhraseAfterADenialIsUnderItButAClauseIsNot) {
  shop().expect({
      {"customers who have no orders for Tents",
       R"(list customers where there is no order (where there is some category (where category is "Tents")))"},
      {"of the customers who have no web orders, how many bought Tents",
       R"(number of customers where there is no order (where channel is "web") and there is some order line (where category is "Tents"))"},
  });
}

TEST(TimesOfDay, AreWholeHoursOfATimestamp) {
  choirs().expect({
      {"how many concerts before 8am", "number of concerts where hour of day is under 8"},
      {"how many concerts after 6 pm last month",
       "number of concerts where hour of day is at least 18 from 2025-05-01 to 2025-05-31"},
      {"how many concerts between 10pm and 2am",
       "number of concerts where (hour of day is at least 22 or hour of day is under 2)"},
      {"how many permits issued before noon", "declined: not_expressible"},
      {"how many concerts before 13pm", "declined: unknown_words"},
  });
}

TEST(Fragments, CountWhatHappenedInAPeriod) {
  shop().expect({
      {"orders last month", "order count from 2025-05-01 to 2025-05-31"},
      {"web orders yesterday", R"(order count where channel is "web" on 2025-06-17)"},
      {"orders over 500 last month",
       "list orders where order total is over 500 from 2025-05-01 to 2025-05-31"},
      {"orders shipped last month",
       "list orders where shipped on is from 2025-05-01 to 2025-05-31"},
      {"revenue and orders last month", "revenue and order count from 2025-05-01 to 2025-05-31"},
      {"customers and revenue", "revenue by customer"},
      {"weekly orders in May", "order count by week from 2025-05-01 to 2025-05-31"},
  });
}

TEST(Fragments, AreNoQuestionOfTheirOwnAfterAnother) {
  shop().expect(
      {
          {"by customer segment", "order count by segment from 2025-05-01 to 2025-05-31"},
          {"add billed amount", "order count and billed amount from 2025-05-01 to 2025-05-31"},
      },
      "order count from 2025-05-01 to 2025-05-31");
}

TEST(Shares, APhraseAfterTheNounIsThePart) {
  shop().expect({
      {"% of orders from web by status",
       R"(share of order count by status for which channel is "web")"},
      {"share of web orders by status", R"(share of order count by status where channel is "web")"},
      {"share of orders via web last month",
       R"(share of order count from 2025-05-01 to 2025-05-31 for which channel is "web")"},
  });
}

TEST(Periods, AfterOneOfTwoClausesMayBeOfBoth) {
  shop().expect({
      {"customers who bought Tents or bought Boots in May", "clarification: ambiguous_reading"},
      {"customers who bought Tents in April or bought Boots in May",
       R"(list customers where (there is some order line (where category is "Tents" from 2025-04-01 to 2025-04-30) or there is some order line (where category is "Boots" from 2025-05-01 to 2025-05-31)))"},
  });
}

TEST(Periods, AreNotTheJoiningDateOfWhoeverDidSomething) {
  shop().expect({
      {"how many customers used Paris last month", "declined: not_expressible"},
      {"how many customers joined last month", "number of customers from 2025-05-01 to 2025-05-31"},
  });
}

TEST(Rankings, TakeTheirNumberAfterWhich) {
  shop().expect({
      {"which 3 products have the lowest revenue", "bottom 3 products by revenue"},
  });
}

}  // namespace
}  // namespace dst::test
