// lens.yaml, certified answers and cases.
#include "lens/listing.h"
#include "project_fixture.h"

namespace dst::lens {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Settings = ProjectTest;

const std::string certified_path = "lenses/shop/certified_answers.yaml";

TEST_F(Settings, HonoursEachKey) {
  files[lens_path] +=
      "timezone: Europe/Oslo\nsearch_path: pg_temp, Shop, \"My Types\"\nauto_review: false\n"
      "eval_gate: warn\non_stale: mark\nstale_after_days: 3\nsources: till\nuntyped_fallback: yes\n"
      "model: {max_rows_to_return: 50, answer_mode: exploratory}\n";
  const Lens& lens = loaded();
  EXPECT_EQ(lens.timezone, "Europe/Oslo");
  EXPECT_EQ(lens.search_path, "shop, \"My Types\", pg_temp");
  EXPECT_EQ(lens.auto_review, "off");
  EXPECT_EQ(lens.eval_gate, "warn");
  EXPECT_TRUE(lens.mark_stale && lens.model.untyped_fallback);
  EXPECT_EQ(lens.stale_after_days, 3);
  EXPECT_THAT(lens.sources, ElementsAre("till"));
  EXPECT_EQ(lens.max_rows, 50);
  EXPECT_EQ(lens.model.temperature, 0.5);
}

TEST_F(Settings, IgnoresServiceKeysWithANotice) {
  files[lens_path] +=
      "connections: [dw]\nrate_limit: {per_caller_rpm: 5}\nskills: []\nexpose: []\n";
  EXPECT_THAT(notices(),
              AllOf(HasSubstr("\"connections\" is ignored"),
                    HasSubstr("\"rate_limit.per_caller_rpm\""), Not(HasSubstr("skills"))));
}

TEST_F(Settings, Faults) {
  for (const auto& [keys, fault] : std::map<std::string, std::string>{
           {"expose: [{tables: a}]", "\"expose\" is not supported"},
           {"timezone: Mars/Olympus", "time zone \"Mars/Olympus\" does not exist"},
           {"gates: [{type: coverage, min: 2}]", ":21: key \"min\" of the coverage gate"},
           {"sources: [till, Till]", "is listed twice"}}) {
    files[lens_path] = test::shop_files()[lens_path] + keys;
    EXPECT_THAT(faults(), HasSubstr(fault));
  }
}

TEST_F(Settings, AccessNamesRoles) {
  edit(lens_path, "{group: everyone}", "{group: Analysts}, {caller: everyone}");
  EXPECT_THAT(warnings(), HasSubstr("role \"everyone\" does not exist"));
  EXPECT_FALSE(lenses[0].access.everyone);
  EXPECT_THAT(lenses[0].access.roles, ElementsAre("analysts", "everyone"));
}

TEST_F(Settings, AvoidForHoldsOnlyInALensOfOneEntity) {
  files[entity_path("staff")] +=
      "use_cases: [team sizes, 'Avoid for: pay (see HR, please); leave.']";
  EXPECT_EQ(loaded().not_for.size(), 1);
  files[lens_path] = "{name: shop, select: {entities: [staff]}}";
  const Lens& lens = loaded();
  ASSERT_EQ(lens.not_for.size(), 2);
  EXPECT_EQ(lens.not_for[0].ask + "," + lens.not_for[1].ask, "pay,leave");
  EXPECT_EQ(lens.use_when.back(), "team sizes");
}

TEST_F(Settings, CertifiedAnswersAreWrittenBackAsTheyWereRead) {
  files[certified_path] = R"(
- question: "no: {land} in {span}"
  sql: |
    SELECT '{a}' -- it's {fine}
      WHERE c = {land} AND d >= {span.start}
  slots: {span: {type: date_range}, land: {type: enum, values: [NO, "Côte d'Ivoire, Rep."]}}
  sample_bindings: [{span: 2024, land: no}]
  verified_value: {value: 12.50}
  status: retired
)";
  loaded();
  const CertifiedAnswer first = lenses[0].certified_answers.at(0);
  EXPECT_EQ(first.verified_value, R"({"value":"12.50"})");
  files[certified_path] = certified_answers_yaml({first});
  loaded();
  const CertifiedAnswer& again = lenses[0].certified_answers.at(0);
  EXPECT_EQ(
      std::tie(again.question, again.sql, again.slots, again.sample_bindings, again.verified_value),
      std::tie(first.question, first.sql, first.slots, first.sample_bindings,
               first.verified_value));
  EXPECT_TRUE(again.retired);
}

TEST_F(Settings, TemplateFaults) {
  const std::string span = "slots: {s: {type: date_range}}, sample_bindings: [{s: 2024-Q1}]";
  for (const auto& [keys, fault] : std::map<std::string, std::string>{
           {"sql: 'x {s}', " + span, "must use {s.start} and {s.end}"},
           {"sql: 'x {s.end} {t}', " + span, "{t}, which is not a slot"},
           {"sql: \"x '{s.end}'\", " + span, "does not use {s} outside quotes"},
           {"sql: 'x {n}', slots: {n: {type: number}}", "is required with slots"},
           {"sql: 'x {n}', slots: {n: {type: number}}, sample_bindings: [{n: 1e3}]",
            "must be a number"},
           {"sql: 'x {n}', slots: {n: {type: date}}, sample_bindings: [{n: 2023-02-29}]",
            "YYYY-MM-DD"},
           {"sql: 'x {n}', slots: {n: {type: enum, column: c}}",
            "unrecognized key \"slots.n.column\""},
           {"sql: x}, {question: ' Q ', sql: y", "is already defined"}}) {
    files[certified_path] = "[{question: q, " + keys + "}]";
    EXPECT_THAT(faults(), HasSubstr(fault));
  }
}

TEST_F(Settings, OnlyApprovedCasesAreKept) {
  files[certified_path] = "# None yet.\n";
  files["lenses/shop/evals/cases.yaml"] =
      "- {question: a, expect: clarify, term: volume, note: x}\n"
      "- {question: b, status: candidate}\n- {expect: answer}\n";
  EXPECT_THAT(warnings(),
              AllOf(HasSubstr("unrecognized key \"note\""), HasSubstr(":3: a case with no")));
  ASSERT_EQ(lenses[0].cases.size(), 1);
  EXPECT_EQ(lenses[0].cases[0].term, "volume");
  EXPECT_THAT(lenses[0].certified_answers, IsEmpty());
}

TEST_F(Settings, ListingsShowNothingDroppedHiddenOrInternal) {
  edit(entity_path("product"), "[cost]", "[cost, brand]");
  add_term("about: order.return_rate");
  const Lens& lens = loaded();
  std::string all;
  for (const Listing& rows : {list_metrics(lens), list_dimensions(lens), list_terms(lens)}) {
    for (const std::vector<Cell>& row : rows) {
      for (const Cell& cell : row) all += cell.value_or("") + "|";
    }
  }
  EXPECT_THAT(all, AllOf(HasSubstr("order_line|revenue||{\"sales\",\"turnover\"}|"),
                         HasSubstr("order|ordered_at|"), HasSubstr("Benelux|")));
  for (const char* unseen : {"return_rate", "brand", "card_number"}) {
    EXPECT_THAT(all, Not(HasSubstr(unseen)));
  }
}

}  // namespace
}  // namespace dst::lens
