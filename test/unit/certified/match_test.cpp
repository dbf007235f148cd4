#include "certified/match.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "certified/entry_json.h"
#include "certified/slots.h"
#include "certified/validate.h"
#include "support/certified_store.h"
#include "support/shop.h"

namespace dst::certified {
namespace {

using namespace std::chrono;
using testing::HasSubstr;

constexpr const char* billed = R"yaml(
question: amount billed to {country} in {span}
sql: SELECT {country}, {span.start}, {span.end}
slots: {span: {type: date_range}, country: {type: enum, values: [US, Côte d'Ivoire, FI, SE]}}
sample_bindings: [{span: 2024-Q3, country: fi}]
verified_value: {value: 7}
)yaml";

constexpr const char* over = R"yaml(
question: orders over {n}
sql: SELECT 1-{n}, '{n}'
slots: {n: {type: number}}
sample_bindings: [{n: 5}]
)yaml";

constexpr const char* closing = R"yaml(
question: "{day} closing balance"
sql: SELECT {day}
slots: {day: {type: date}}
sample_bindings: [{day: 2024-01-31}]
)yaml";

lens::CertifiedAnswer entry_of(const std::string& yaml) {
  lens::Report report;
  return lens::parse_certified_answer(yaml, report);
}

class Matching : public testing::Test {
 protected:
  Found ask(const std::string& question, const std::string& follows = "") {
    return find(store_, test::shop_lens(), {question, follows, today_});
  }

  Match served(const std::string& question, const std::string& follows = "") {
    const Found found = ask(question, follows);
    return found && found->index() == 0 ? std::get<Match>(*found) : Match{"none"};
  }

  std::string sql(const std::string& question, const std::string& follows = "") {
    return served(question, follows).sql;
  }

  void add(const std::string& entry) { store_.add("shop", entry); }

  test::CertifiedStore store_;
  calendar::Date today_ = 2025y / 11 / 14;
};

TEST_F(Matching, ServesTheSqlAndSaysWhoCertifiedItAndWhen) {
  add("{question: 'How did the spring fair go?', sql: SELECT 1}");
  const Match match = served("please, HOW did the spring fair go");
  EXPECT_EQ(match.sql, "SELECT 1");
  EXPECT_EQ(match.reading, "How did the spring fair go?");
  EXPECT_THAT(match.findings.notes, testing::ElementsAre("Certified by dba on 2025-03-01."));
  EXPECT_EQ(match.findings.citations.at(0).type, "certified_answer");
  EXPECT_EQ(sql("How did the autumn fair go?"), "none");
  EXPECT_EQ(sql("How did the spring fair go in Sweden?"), "none");
}

TEST_F(Matching, NamesTheApplierBesideWhomAFileNames) {
  add("{question: fair takings, sql: SELECT 1, verified_by: cfo}");
  EXPECT_THAT(served("fair takings").findings.notes.at(0),
              testing::AllOf(HasSubstr("by cfo"), HasSubstr("applied by dba")));
}

TEST_F(Matching, KeepsToItsLens) {
  store_.add("other", "{question: fair takings, sql: SELECT 1}");
  EXPECT_EQ(sql("fair takings"), "none");
}

TEST_F(Matching, ARelativePeriodInACertifiedQuestionStaysText) {
  add("{question: takings last month, sql: SELECT current_date}");
  EXPECT_EQ(sql("takings last month"), "SELECT current_date");
  EXPECT_EQ(sql("takings October 2025"), "none");
}

TEST_F(Matching, AnAnswerCertifiedWithExactDatesHoldsOnlyWhileTheyAreMeant) {
  const std::string exact = with_exact_dates("takings for the last month?", today_, {});
  EXPECT_EQ(exact, "takings from 2025-10-01 to 2025-10-31?");
  store_.add("shop", "{question: '" + exact + "', sql: SELECT 10}", "takings for the last month?");
  EXPECT_EQ(sql("Takings for last month"), "SELECT 10");
  today_ = 2025y / 12 / 1;
  EXPECT_EQ(sql("Takings for last month"), "none");
  EXPECT_EQ(sql(exact), "SELECT 10");
}

TEST_F(Matching, APeriodSlotTakesAnyWordingOfAPeriod) {
  add(billed);
  for (const char* wording : {"in Q3 2025", "for last quarter", "last quarter", "in 2025-Q3",
                              "during the third quarter of 2025", "from July to September 2025",
                              "between 2025-07-01 and 2025-09-30", "within the last quarter",
                              "throughout Q3", "from last quarter"}) {
    EXPECT_EQ(sql(std::string("amount billed to FI ") + wording),
              "SELECT 'FI', '2025-07-01', '2025-10-01'")
        << wording;
  }
  EXPECT_EQ(sql("amount billed to FI since 2024"), "SELECT 'FI', '2024-01-01', 'infinity'");
  EXPECT_EQ(sql("amount billed to FI before 2024"), "SELECT 'FI', '-infinity', '2024-01-01'");
}

TEST_F(Matching, HoursAreNeverTakenForADay) {
  add(billed);
  add(closing);
  EXPECT_EQ(sql("amount billed to FI in the last 2 days including today"),
            "SELECT 'FI', '2025-11-13', '2025-11-15'");
  EXPECT_EQ(sql("amount billed to FI in the last 48 hours"), "none");
  EXPECT_EQ(sql("last 3 hours closing balance"), "none");
  EXPECT_EQ(with_exact_dates("takings in the last hour", today_, {}), "takings in the last hour");
}

TEST_F(Matching, AnEnumSlotTakesAnyWordingOfItsValues) {
  add(billed);
  EXPECT_THAT(sql("amount billed to the United States in 2024"), HasSubstr("'US'"));
  EXPECT_THAT(sql("amount billed to \"fi\" in 2024"), HasSubstr("'FI'"));
  EXPECT_THAT(sql("amount billed to cote d’ivoire in 2024"), HasSubstr("'Côte d''Ivoire'"));
  add("{question: 'takings via {way}', sql: 'SELECT {way}', sample_bindings: [{way: web}],"
      " slots: {way: {type: enum, values: [web, store, '<5', '>5']}}}");
  EXPECT_EQ(sql("takings via the website"), "SELECT 'web'");
  EXPECT_EQ(sql("takings via stores"), "SELECT 'store'");
  EXPECT_EQ(sql("takings via >5"), "SELECT '>5'");
}

TEST_F(Matching, ASlotTakesNothingButItsType) {
  add(billed);
  for (const char* tail :
       {"Norway in 2024", "FI", "FI in Sweden", "FI in 7391", "FI in 2024 not", "not FI in 2024",
        "FI and SE in 2024", "FI in 2023 and 2025", "FI except in 2024", "FI in 2024 by month",
        "FI on 2024-02-30", "FI in 2024'; DROP TABLE t; --"}) {
    EXPECT_EQ(sql(std::string("amount billed to ") + tail), "none") << tail;
  }
}

TEST_F(Matching, ANumberSlotKeepsItsSignAndLeavesStringsAlone) {
  add(over);
  EXPECT_EQ(sql("orders over 1,250.5"), "SELECT 1-1250.5, '{n}'");
  EXPECT_EQ(sql("orders over twenty-five"), "SELECT 1-25, '{n}'");
  EXPECT_EQ(sql("orders over $10k"), "SELECT 1-10000, '{n}'");
  EXPECT_EQ(sql("orders over -5"), "SELECT 1-(-5), '{n}'");
  for (const char* unfit : {"5%", "€5", "3rd", "1,5", "5 6", "many"}) {
    EXPECT_EQ(sql(std::string("orders over ") + unfit), "none") << unfit;
  }
}

TEST_F(Matching, ADateSlotTakesOneDayAndAsksAboutAnAmbiguousOne) {
  add(closing);
  EXPECT_EQ(sql("yesterday closing balance"), "SELECT '2025-11-13'");
  EXPECT_EQ(sql("March 2025 closing balance"), "none");
  const NonAnswer which = std::get<NonAnswer>(ask("03/04/2025 closing balance").value());
  EXPECT_EQ(which.reason, "ambiguous_reading");
  ASSERT_EQ(which.options.size(), 2U);
  EXPECT_EQ(sql(which.options[0].question), "SELECT '" + which.options[0].label + "'");
}

TEST_F(Matching, AnExactQuestionBeatsATemplate) {
  add("{question: orders over 100, sql: SELECT 'exact'}");
  add(over);
  EXPECT_EQ(sql("orders over 100"), "SELECT 'exact'");
}

TEST_F(Matching, TheReadingHasExactDatesAndAFollowUpChangesOneSlot) {
  add(billed);
  const Match first = served("amount billed to Finland last year");
  EXPECT_EQ(first.reading, "amount billed to FI from 2024-01-01 to 2024-12-31");
  EXPECT_EQ(sql(first.reading), first.sql);
  EXPECT_EQ(sql("and in 2023?", first.reading), "SELECT 'FI', '2023-01-01', '2024-01-01'");
  EXPECT_EQ(sql("what about Sweden", first.reading), "SELECT 'SE', '2024-01-01', '2025-01-01'");
  EXPECT_EQ(sql("by month", first.reading), "none");
  EXPECT_EQ(sql("not in 2023", first.reading), "none");
}

TEST_F(Matching, ATemplatesRecordedValueIsOnlyForItsFirstSample) {
  add(billed);
  EXPECT_NE(served("amount billed to Finland in Q3 2024").verified_value, "");
  EXPECT_EQ(served("amount billed to Finland in Q4 2024").verified_value, "");
}

TEST_F(Matching, RefusesAnOverlongQuestion) {
  EXPECT_THROW(ask(std::string(read::max_question_bytes + 1, 'a')), Error);
}

TEST(CertifiedEntry, KeepsItsPartsThroughJson) {
  const lens::CertifiedAnswer entry = entry_of(billed);
  lens::CertifiedAnswer read{entry.question, entry.sql};
  read_parts(json_parts(entry), read);
  EXPECT_EQ(read.slots, entry.slots);
  EXPECT_EQ(to_json(read), to_json(entry));
}

TEST(CertifiedEntry, IdentityIgnoresSlotNamesButNotTheirTypes) {
  const auto with_slot = [](const std::string& name, lens::Slot::Kind kind) {
    return identity({.question = "takings for {" + name + "}", .slots = {{name, {kind}}}});
  };
  using Kind = lens::Slot::Kind;
  EXPECT_EQ(with_slot("a", Kind::date_range), with_slot("b_c", Kind::date_range));
  EXPECT_NE(with_slot("a", Kind::date_range), with_slot("a", Kind::number));
}

TEST(CertifiedEntry, ATemplateMustHaveEverySlotInItsQuestion) {
  lens::CertifiedAnswer entry = entry_of(over);
  EXPECT_EQ(sample_question(entry, test::shop_lens()), "orders over 5");
  entry.question = "large orders";
  EXPECT_TRUE(check_askable(entry, test::shop_lens()));
}

TEST(CertifiedEntry, GoesStaleOnlyWithAMovingPeriodAndFixedSql) {
  EXPECT_TRUE(goes_stale({"takings last month", "SELECT 1"}));
  EXPECT_TRUE(goes_stale({"takings in March", "SELECT 1"}));
  EXPECT_FALSE(goes_stale({"takings last month", "SELECT CURRENT_DATE"}));
  EXPECT_FALSE(goes_stale({"takings in March 2024", "SELECT 1"}));
}

bool stands(const std::string& recorded, std::vector<std::vector<Cell>> live) {
  return check_restated({.verified_value = recorded}, {.rows = std::move(live)}).value().passed;
}

TEST(Restated, ComparesAValueAsPreciselyAsItWasRecorded) {
  EXPECT_TRUE(stands(R"({"value": "12.5"})", {{"12.50"}}));
  EXPECT_TRUE(stands(R"({"value": "5.65"})", {{"5.6519"}}));
  EXPECT_FALSE(stands(R"({"value": "5.65"})", {{"5.66"}}));
  EXPECT_FALSE(stands(R"({"value": "100"})", {{"100.4"}}));
  EXPECT_FALSE(stands(R"({"value": "0"})", {{std::nullopt}}));
  EXPECT_FALSE(stands(R"({"value": "1"})", {}));
}

TEST(Restated, ComparesATableByItsCountAndItsRecordedRows) {
  const std::string recorded = R"({"row_count": "2", "rows": [["web", "3"]]})";
  EXPECT_TRUE(stands(recorded, {{"app", "1"}, {"web", "3"}}));
  EXPECT_FALSE(stands(recorded, {{"app", "3"}, {"web", "1"}}));
  EXPECT_FALSE(stands(recorded, {{"web", "3"}}));
}

TEST(Restated, ReadsFiguresAsAReportShowsThem) {
  for (const std::string figure : {"4,310.25", "$4,310.25", "4 310,25 €", "4.310,25", "4310,25"}) {
    EXPECT_TRUE(stands(R"({"value": ")" + figure + "\"}", {{"4310.25"}})) << figure;
    EXPECT_FALSE(stands(R"({"value": ")" + figure + "\"}", {{"4310.75"}})) << figure;
  }
  EXPECT_TRUE(stands(R"({"value": "4,310"})", {{"4,310"}}));
  EXPECT_FALSE(stands(R"({"value": "4,310"})", {{"4.31"}}));
}

TEST(Restated, JoinsTheCellsOfAFigureThatYamlCutAtItsCommas) {
  const std::string recorded = R"({"rows": [["7", "4", "310", "900.25"]]})";
  EXPECT_TRUE(stands(recorded, {{"7", "4310900.25"}}));
  EXPECT_TRUE(stands(recorded, {{"7", "4", "310", "900.25"}}));
  EXPECT_FALSE(stands(recorded, {{"7", "4310900.75"}}));
}

TEST(Restated, NeverTellsTheRecordedFigure) {
  const auto check = check_restated({.verified_value = R"({"value": "4711"})"}, {.rows = {{"1"}}});
  EXPECT_THAT(check.value().reason, testing::Not(HasSubstr("4711")));
  EXPECT_FALSE(check_restated({}, {.rows = {{"1"}}}));
}

}  // namespace
}  // namespace dst::certified
