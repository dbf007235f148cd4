// A model's replies, their defaults and their repairs. Its SQL needs a server to inspect it, and is
// tested in test/scenario/model_reading.sh.
#include <nlohmann/json.hpp>

#include "model_reading.h"

namespace dst::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const std::string gives_up = R"({"query": null})";

TEST_F(Reader, TakesEitherFormOfARequest) {
  const std::string question = "what did we pocket in Oslo by customer";
  const std::string full = reply(revenue + by("customer") + where(in_oslo));
  for (const std::string& text :
       {full, "```json\n" + full + "\n```",
        json{{"query", json::parse(full)["query"].dump()}}.dump(), json{{"query", full}}.dump(),
        reply(revenue + by("customer") + where(in_oslo) + ", 'having': [], 'limit': null"),
        as_json("{'metrics': ['turnover'], 'group_by': ['customer'], 'limit': 0" + where(in_oslo) +
                "}")}) {
    ASSERT_FALSE(run(question, {text})) << text;
    EXPECT_EQ(served().keys.at(0).value, query::Value{query::Field{entity_id(*lens, "customer")}});
    EXPECT_THAT(proposals.back().reading, HasSubstr("Oslo"));
  }
}

TEST_F(Reader, ReadsNamesAsARequestDoes) {
  rejects("what did we pocket", "'keys': ['customer.card_number']", "has no field");
  rejects("what did we pocket", "'figures': ['revenu']", "Did you mean");
  rejects("what did we pocket", revenue + ", 'sort': 'up'", "sort");
  rejects("what did we pocket", "'figures': [{'sum': 'customer.city'}]", "city");
  rejects("revenue by outlay", revenue + by("product.cost"), "cost");
  rejects("revenue from bargains", revenue + where("['product.price', '<', '1; --']"), "1; --");
  rejects("revenue from yesteryear", revenue + where("['time', 'during', 'long ago']"), "a period");
  rejects("revenue from yesteryear", revenue + where("['time', 'during', '2024-05-01/2024-01-01']"),
          "ends before");
  rejects("how many punters", "'figures': [{'count_distinct': 'customer.full_name'}]", "namesakes");
  EXPECT_EQ(run("what did we pocket", {reply("'figures': ['return_rate']")})->reason,
            "excluded_metric");
  EXPECT_EQ(run("what did we pocket", {reply("'figures': ['profit']")})->reason, "not_computable");
  EXPECT_THAT(model.sent(), Not(HasSubstr("overheads")));
  EXPECT_THAT(proposals, IsEmpty());
}

TEST_F(Reader, DeclinesJunk) {
  std::string long_list = "'figures': ['revenue'";
  for (int i = 0; i < 2000; ++i) long_list += ", 1";
  for (const std::string& junk :
       Strings{"no", "{}", "[1]", R"({"metrics": [["revenue"]]})", R"({"query": 1})",
               R"({"query": "{"})", R"({"query": {"figures": ["\u0000"]}})", reply(long_list + "]"),
               reply("'figures': " + std::string(5000, '[') + std::string(5000, ']'))}) {
    EXPECT_EQ(run("what did we pocket", {junk})->reason, "unknown_words") << junk;
    EXPECT_THAT(proposals, IsEmpty());
  }
}

TEST_F(Reader, GivesRankingsAndTrendsTheDefaultsOfAQuestion) {
  accepts("monthly loot", revenue + by("time:month"));
  EXPECT_EQ(served().fill, query::Fill::buckets);
  accepts("top 3 products by loot", revenue + by("product") + first(3));
  EXPECT_EQ(served().top.value().count, 3);
  EXPECT_FALSE(served().limit);
  EXPECT_TRUE(served().keys[0].not_null);
  EXPECT_EQ(served().fill, query::Fill::none);
  accepts("which customer has the fewest checkouts",
          "'figures': ['order_count']" + by("customer") + first(1, "order_count"));
  EXPECT_EQ(served().fill, query::Fill::members);
  accepts("list the towns", "'keys': ['customer.city']");
  EXPECT_EQ(served().rows, entity_id(*lens, "customer"));
  EXPECT_TRUE(served().distinct);
}

TEST_F(Reader, AppliesATermToItsMetricAndToNoOther) {
  add_file("semantic/definitions/settled.md",
           "---\nterm: settled\nabout: order_line.revenue\nsql: order.status = 'paid'\n---\n");
  accepts("what did we pocket", revenue);
  ASSERT_EQ(served().where.size(), 1);
  EXPECT_NE(served().where[0].as<query::Term>(), nullptr);
  EXPECT_THAT(proposals.back().findings.citations, testing::Contains(Citation{"term", "settled"}));
  accepts("units and loot", "'figures': ['units_sold', 'revenue']");
  EXPECT_THAT(served().where, IsEmpty());
  EXPECT_NE(served().figures[0].as<query::Metric>(), nullptr);
  EXPECT_NE(served().figures[1].as<query::Only>(), nullptr);
  rejects("what did we pocket", revenue + where("{'not': {'term': 'settled'}}"), "not settled");
}

TEST_F(Reader, AsksAboutAMisspeltContestedTerm) {
  for (const char* question : {"vollumme in Oslo", "vloumez in Oslo", "thruoghpt in Oslo"}) {
    const auto end = run(question, {reply("'figures': ['units_sold']" + where(in_oslo))});
    ASSERT_TRUE(end) << question;
    EXPECT_EQ(end->reason, "ambiguous_term") << question;
    EXPECT_THAT(end->options.at(0).question, testing::EndsWith("sold in Oslo"));
    EXPECT_THAT(model.prompts, IsEmpty());
  }
}

TEST_F(Reader, DeclinesANearMissOfAGuardedName) {
  for (const char* question :
       {"proffitt in Oslo", "marrgn in Oslo", "reffundd rate in Oslo", "retrunn rates in Oslo",
        "payyrool in Oslo", "vollumme for finance in Oslo"}) {
    EXPECT_EQ(run(question, {reply(revenue + where(in_oslo))}).value().status, Status::declined);
    EXPECT_THAT(model.prompts, IsEmpty()) << question;
  }
  accepts("revenue from bargains", revenue + where("['product.price', '<', 5]"));
  accepts("revnuue in Oslo", revenue + where(in_oslo));
  accepts("revenue by profiteer", revenue + by("staff"));
}

TEST_F(Reader, DoesNotLetAModelSettleATermThatItNamed) {
  EXPECT_EQ(run("how much did we offload",
                {reply("'figures': ['volume']"), reply("'figures': ['units_sold']")})
                ->reason,
            "unknown_words");
  EXPECT_EQ(model.prompts.size(), 1);
}

struct SchemaSize {
  std::size_t properties = 0;
  std::size_t unions = 0;
  int levels = 0;

  void add(const json& schema, int level) {
    if (schema.contains("anyOf")) ++unions;
    for (const json& choice : schema.value("anyOf", json::array())) add(choice, level);
    if (schema.contains("items")) add(schema["items"], level + 1);
    levels = std::max(levels, level);
    if (!schema.contains("properties")) return;
    EXPECT_EQ(schema["additionalProperties"], false);
    EXPECT_EQ(schema["required"].size(), schema["properties"].size());
    properties += schema["properties"].size();
    for (const json& property : schema["properties"]) add(property, level + 1);
  }
};

TEST_F(Reader, KeepsThePromptSmallAndTheSchemaWithinStrictLimits) {
  run("what did we pocket", {gives_up});
  const model::Prompt& prompt = model.prompts.at(0);
  EXPECT_LT(prompt.system.size(), 4000);
  const json schema = json::parse(prompt.schema);
  EXPECT_EQ(schema["type"], "object");
  SchemaSize size;
  size.add(schema, 0);
  EXPECT_LE(size.properties, 100);
  EXPECT_LE(size.unions, 16);
  EXPECT_EQ(size.levels, 5);
}

TEST_F(Reader, ShowsNothingHidden) {
  run("what did we pocket", {gives_up});
  EXPECT_THAT(model.sent(), HasSubstr("customer.segment"));
  for (const char* secret :
       {"card_number", "salary", "product.cost", "return_rate", "refund rate"}) {
    EXPECT_THAT(model.sent(), Not(HasSubstr(secret)));
  }
}

TEST_F(Reader, ShowsOnlyTheRelevantPartOfALargeLens) {
  lens::Files files;
  Strings tables;
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    const std::string name = std::string("ledger") + letter;
    tables.push_back(name + "(id integer key)");
    files["semantic/entities/" + name + ".yaml"] =
        "{name: " + name + ", source: {table: public." + name + "}, fields: [{name: id}]}";
  }
  lens = std::make_shared<const lens::Lens>(load_lens(files, tables));
  run("how many ledgerz did we pocket", {gives_up});
  EXPECT_THAT(model.sent(), HasSubstr("- ledgerz"));
  EXPECT_THAT(model.sent(), Not(HasSubstr("ledgery")));
}

TEST_F(Reader, RepairsAtMostMaxRepairsTimesAndThenKeepsTheFault) {
  stop = {Status::clarification, "unknown_value", "", "country", {{"Spain"}}};
  for (const int repairs : {0, 1, 3}) {
    lens::Lens patient = shop_lens();
    patient.model.max_repairs = repairs;
    lens = std::make_shared<const lens::Lens>(patient);
    EXPECT_EQ(run("what did we pocket", {reply(revenue)})->reason, "unknown_value");
    EXPECT_EQ(model.prompts.size(), repairs + 1);
  }
  EXPECT_THAT(model.sent(), HasSubstr("[\"Spain\"]"));
  EXPECT_EQ(run("what did we pocket", {reply(revenue), gives_up})->reason, "unknown_value");
}

TEST_F(Reader, DoesNotRetryWhatAModelCannotMend) {
  for (const NonAnswer& end :
       {NonAnswer{Status::data_blind}, NonAnswer{Status::declined, "no_data"},
        NonAnswer{Status::error, "timeout"}}) {
    stop = end;
    EXPECT_EQ(run("what did we pocket", {reply(revenue)})->status, end.status);
    EXPECT_EQ(model.prompts.size(), 1);
  }
}

TEST_F(Reader, KeepsARunsErrorFromTheModel) {
  stop = {Status::error, "query_failed",
          "invalid input syntax for type integer: \"a stored secret\""};
  run("what did we pocket", {reply(revenue)});
  EXPECT_EQ(model.prompts.size(), 2);
  EXPECT_THAT(model.sent(), Not(HasSubstr("stored secret")));
}

TEST_F(Reader, NamesTheCauseWhenTheProviderFails) {
  const NonAnswer down = *run("what did we pocket", {model::Failure{"the provider is asleep"}});
  EXPECT_EQ(down.reason, "provider_down");
  EXPECT_THAT(down.message, HasSubstr("the provider is asleep"));
}

TEST_F(Reader, LeavesFollowUpsToCode) {
  follows = "revenue in 2024";
  EXPECT_EQ(run("and loot in Oslo", {reply(revenue + where(in_oslo))})->status, Status::declined);
  EXPECT_THAT(model.prompts, testing::IsEmpty());
}

}  // namespace
}  // namespace dst::test
