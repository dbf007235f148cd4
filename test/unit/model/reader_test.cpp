// A model's Plans, through the form and the fidelity guard. Its SQL needs a server to inspect it,
// and is tested in test/scenario/model_reading.sh.
#include "model/reader/reader.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/database.h"
#include "base/strings.h"
#include "scripted_model.h"
#include "support/shop.h"
#include "text/tokens.h"

namespace dst::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Strings = std::vector<std::string>;

struct Places : read::Dictionary {
  std::vector<read::StoredValue> find(const lens::Lens& lens, const Strings& keys) override {
    std::vector<read::StoredValue> found;
    for (const char* city : {"Oslo", "Lyon", "Most"}) {
      if (std::ranges::count(keys, text::value_key(city)) == 0) continue;
      found.push_back({text::value_key(city), entity_id(lens, "customer"),
                       member_id(lens, "customer", "city"), city});
    }
    return found;
  }
};

struct NoDatabase : Database {
  Outcome<std::shared_ptr<const guard::Inspection>> inspect(const lens::Lens&,
                                                            const std::string&) override {
    throw std::logic_error("a Plan needs no database");
  }
  Outcome<Rows> run(const lens::Lens&, const std::string&, std::size_t) override {
    throw std::logic_error("only the road runs queries");
  }
};

// Each filter is a field, an op and its values.
struct Form {
  Strings measures;
  Strings groups;
  std::vector<Strings> filters;
  std::string sort = "none";
  int limit = 0;
  std::string show = "figures";

  [[nodiscard]] std::string text() const {
    json lines = json::array();
    for (const Strings& filter : filters) {
      lines.push_back({{"field", filter[0]},
                       {"op", filter[1]},
                       {"values", Strings(filter.begin() + 2, filter.end())}});
    }
    return json{{"measures", measures}, {"group_by", groups}, {"filters", lines},
                {"sort", sort},         {"limit", limit},     {"show", show}}
        .dump();
  }
};

class Reader : public testing::Test {
 protected:
  std::optional<NonAnswer> run(const std::string& text,
                               std::vector<model::Result<std::string>> replies) {
    const read::Resolver resolver(lens);
    const read::Question question{text, follows, std::chrono::year(2025) / 6 / 30};
    Places places;
    const read::Resolution resolution = resolver.resolve(question, places);
    const auto* declined = std::get_if<NonAnswer>(&resolution.result);
    if (declined == nullptr || declined->status != Status::declined) {
      throw std::logic_error("needs no model: " + text);
    }
    model = ScriptedModel(std::move(replies));
    proposals.clear();
    NoDatabase database;
    return model::read_with_model(model, database, lens, resolver, question, resolution,
                                  [&](const model::Proposal& proposal) {
                                    proposals.push_back(proposal);
                                    return stop;
                                  });
  }

  // The notes of the answer, or "fault: " and what the model was told.
  std::string judge(const std::string& question, const Form& form) {
    if (run(question, {form.text()})) return "fault: " + model.prompts.back().turns.back().text;
    return join(proposals.back().findings.notes, " ");
  }

  void accepts(const std::string& question, const Form& form) {
    EXPECT_THAT(judge(question, form), StartsWith("A model read")) << question;
  }

  void rejects(const std::string& question, const Form& form, const std::string& naming) {
    const std::string verdict = judge(question, form);
    EXPECT_THAT(verdict, testing::AllOf(StartsWith("fault"), HasSubstr(naming))) << question;
  }

  std::shared_ptr<const lens::Lens> lens = shared_shop_lens();
  std::string follows;
  std::optional<NonAnswer> stop;  // What the road says.
  ScriptedModel model{{}};
  std::vector<model::Proposal> proposals;
};

const Strings in_oslo = {"customer.city", "is", "Oslo"};
const Strings not_in_oslo = {"customer.city", "is_not", "Oslo"};
const Strings in_2024 = {"date", "between", "2024-01-01", "2024-12-31"};

TEST_F(Reader, SaysHowUnknownWordsWereRead) {
  EXPECT_EQ(judge("what did we pocket in Oslo", {{"revenue"}, {}, {in_oslo}}),
            "A model read \"pocket\" as: revenue.");
  EXPECT_EQ(judge("how much revenue did we pocket", {{"revenue"}}),
            "A model read \"pocket\" as changing nothing.");
  EXPECT_EQ(judge("revenue from Iberia",
                  {{"revenue"}, {}, {{"customer.country", "is", "Spain", "Portugal"}}}),
            "A model read \"Iberia\" as: customer country is Spain or Portugal.");
}

TEST_F(Reader, DisclosesAContestedTermThatASynonymReached) {
  EXPECT_THAT(judge("how much did we offload", {{"units_sold"}}),
              HasSubstr("\"volume\" has several meanings here: the model picked \"units sold "
                        "(warehouse view)\", not \"order count\"."));
  EXPECT_THAT(proposals.back().findings.citations, testing::Contains(Citation{"term", "volume"}));
  EXPECT_THAT(judge("how many units did we offload", {{"units_sold"}}), Not(HasSubstr("volume")));
}

TEST_F(Reader, KeepsValuesAndTheirNegations) {
  rejects("what did we pocket in Oslo", {{"revenue"}}, "Oslo");
  rejects("what did we pocket in Oslo", {{"revenue"}, {"customer.city"}}, "Oslo");
  rejects("what did we pocket in Oslo", {{"revenue"}, {}, {not_in_oslo}}, "Oslo");
  rejects("what did we pocket in Oslo", {{"revenue"}, {}, {{"product.name", "is", "Oslo"}}},
          "Oslo");
  rejects("what did we pocket in Oslo or Lyon", {{"revenue"}, {}, {in_oslo}}, "Lyon");
  rejects("what did we pocket not in Oslo", {{"revenue"}, {}, {in_oslo}}, "not");
  accepts("what did we pocket not in Oslo", {{"revenue"}, {}, {not_in_oslo}});
  accepts("revenue disregarding Oslo", {{"revenue"}, {}, {not_in_oslo}});
  rejects("revenue disregarding Oslo", {{"revenue"}, {}, {in_oslo}}, "disregarding");
}

TEST_F(Reader, KeepsPeriodsToTheDay) {
  accepts("what did we pocket last year", {{"revenue"}, {}, {in_2024}});
  accepts("what did we pocket last year", {{"revenue"}, {}, {{"date", "is", "2024"}}});
  rejects("what did we pocket last year", {{"revenue"}}, "last year");
  rejects("what did we pocket last year",
          {{"revenue"}, {}, {{"date", "between", "2024-01-01", "2024-12-30"}}}, "last year");
  rejects("what did we pocket last year", {{"revenue"}, {}, {{"date", "at_least", "2024-01-01"}}},
          "last year");
  rejects("what did we pocket last year",
          {{"revenue"}, {}, {in_2024, {"date", "at_least", "2024-06-01"}}}, "2024-06-01");
}

TEST_F(Reader, KeepsNumbersAndTheirBounds) {
  const std::string question = "what did we pocket where price is over 50";
  accepts(question, {{"revenue"}, {}, {{"product.price", "more_than", "50"}}});
  for (const char* op : {"at_least", "less_than", "is"}) {
    rejects(question, {{"revenue"}, {}, {{"product.price", op, "50"}}}, "50");
  }
  rejects(question,
          {{"revenue"},
           {},
           {{"product.price", "more_than", "50"}, {"order_line.quantity", "more_than", "50"}}},
          "quantity");
  accepts("top 3 products by loot", {{"revenue"}, {"product"}, {}, "highest", 3});
  rejects("top 3 products by loot", {{"revenue"}, {"product"}, {}, "highest", 5}, "3");
}

TEST_F(Reader, KeepsNamesAndTerms) {
  rejects("how much net revenue did we pocket", {{"revenue"}}, "net revenue");
  rejects("revenue and units that we pocketed", {{"revenue"}}, "units");
  rejects("what did we pocket by brand", {{"revenue"}}, "brand");
  rejects("what did we pocket per customer", {{"revenue"}}, "customer");
  rejects("what did we pocket in Benelux", {{"revenue"}}, "Benelux");
  accepts("what did we pocket in Benelux", {{"revenue"}, {}, {{"Benelux", "is"}}});
}

TEST_F(Reader, KeepsRankingsBucketsAndAverages) {
  const std::string question = "which brand pocketed the most revenue";
  accepts(question, {{"revenue"}, {"product.brand"}, {}, "highest", 1});
  rejects(question, {{"revenue"}, {"product.brand"}}, "most");
  rejects(question, {{"revenue"}, {"product.brand"}, {}, "lowest", 1}, "most");
  accepts("monthly loot", {{"revenue"}, {"month"}});
  rejects("monthly loot", {{"revenue"}, {"year"}}, "monthly");
  accepts("average loot per customer",
          {{"revenue"}, {"customer"}, {}, "none", 0, "average_of_groups"});
  rejects("average loot per customer", {{"revenue"}, {"customer"}}, "average");
  accepts("share of loot in Oslo", {{"revenue"}, {}, {in_oslo}, "none", 0, "share"});
  EXPECT_EQ(proposals.back().plan->derived.part.size(), 1);
  rejects("share of loot in Oslo", {{"revenue"}, {}, {in_oslo}}, "share");
}

TEST_F(Reader, RejectsWhatNobodyAskedFor) {
  const Strings on_web = {"order.channel", "is", "web"};
  rejects("what did we pocket", {{"revenue"}, {}, {on_web}}, "channel");
  rejects("what did we pocket", {{"revenue"}, {}, {in_2024}}, "2024-01-01");
  rejects("what did we pocket", {{"revenue"}, {}, {{"business customer", "is"}}},
          "business customer");
  rejects("what did we pocket", {{"revenue"}, {"order.channel"}}, "channel");
  rejects("what did we pocket", {{}, {"order.channel"}}, "a list of");
  rejects("what did we pocket", {{"revenue", "units_sold"}}, "units sold");
  rejects("what did we pocket by brand", {{"revenue"}, {"product.brand"}, {}, "highest", 10},
          "limit");
  rejects("what did we pocket in Oslo",
          {{"revenue"}, {}, {{"customer.city", "is", "Oslo", "Lyon"}}}, "Lyon");
  rejects("how much revenue did we pocket", {{"revenue"}, {}, {on_web}}, "channel");
  rejects("revenue from Iberia", {{"revenue"}, {}, {{"customer.country", "is", "Spain"}, on_web}},
          "channel");
  rejects("how many customers do we entertain", {{"count(customer)"}, {"customer"}}, "breakdown");
}

TEST_F(Reader, RejectsAnIgnoredQualifier) {
  rejects("how many deleted customers", {{"count(customer)"}}, "deleted");
  rejects("how many customers have churned", {{"count(customer)"}}, "churned");
  rejects("revenue from influencers", {{"revenue"}}, "influencers");
  rejects("revenue by town", {{"revenue"}, {}, {in_oslo}}, "town");
  accepts("revenue by town", {{"revenue"}, {"customer.city"}});
  rejects("revenue and chargebacks", {{"revenue"}}, "chargebacks");
  rejects("what did we pocket from influencers", {{"revenue"}}, "influencers");
  accepts("how many customers do we entertain", {{"count(customer)"}});
}

TEST_F(Reader, DoesNotLoseGrammarThatTheResolverKnows) {
  rejects("what did we pocket on weekends", {{"revenue"}}, "weekends");
  rejects("cumulative revenue that we pocketed by month", {{"revenue"}, {"month"}}, "cumulative");
  accepts("cumulative revenue that we pocketed by month",
          {{"revenue"}, {"month"}, {}, "none", 0, "running_total"});
}

TEST_F(Reader, LetsAProseDefinitionStandForSeveralFilters) {
  const Form form{{"count(customer)"},
                  {},
                  {{"customer.segment", "is", "retail"}, {"customer.subscribed", "is", "true"}}};
  rejects("how many loyal customers", form, "subscribed");
  lens::Files files = shop_files();
  files["semantic/definitions/loyal.md"] =
      "---\nterm: loyal\n---\nIn the retail segment, and subscribed.\n";
  lens = std::make_shared<const lens::Lens>(load_lens(files));
  accepts("how many loyal customers", form);
  EXPECT_THAT(model.sent(), HasSubstr("In the retail segment"));
}

TEST_F(Reader, DoesNotFilterByAValueThatIsSpelledLikeGrammar) {
  accepts("which brand pocketed the most", {{"revenue"}, {"product.brand"}, {}, "highest", 1});
  EXPECT_THAT(model.sent(), Not(HasSubstr("Most")));
}

TEST_F(Reader, RejectsFormsThatAreNotOfTheLens) {
  rejects("what did we pocket", {{"return_rate"}}, "not one of the measures");
  rejects("how many patrons", {{"count_distinct(customer.full_name)"}}, "not one of the measures");
  rejects("what did we pocket", {{"sum(product.cost)"}}, "not one of the measures");
  rejects("what did we pocket", {{}, {"customer.card_number"}}, "not one of the fields");
  rejects("revenue from bargains", {{"revenue"}, {}, {{"product.price", "less_than", "1; --"}}},
          "1; --");
  rejects("revenue from yesteryear", {{"revenue"}, {}, {{"date", "is", "long ago"}}}, "YYYY-MM-DD");
  for (const char* junk :
       {"no", "{}", "[1]", R"({"measures": [["revenue"]]})", R"({"measures": 1})"}) {
    EXPECT_EQ(run("what did we pocket", {junk})->reason, "unknown_words") << junk;
    EXPECT_THAT(proposals, testing::IsEmpty());
  }
}

TEST_F(Reader, ShowsNothingHidden) {
  run("what did we pocket", {Form{}.text()});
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
  run("how many ledgerz did we pocket", {Form{}.text()});
  EXPECT_THAT(model.sent(), HasSubstr("count(ledgerz)"));
  EXPECT_THAT(model.sent(), Not(HasSubstr("ledgery")));
}

TEST_F(Reader, RepairsAtMostMaxRepairsTimesAndThenKeepsTheFault) {
  stop = {Status::clarification, "unknown_value", "", "country", {{"Spain"}}};
  for (const int repairs : {0, 1, 3}) {
    lens::Lens patient = shop_lens();
    patient.model.max_repairs = repairs;
    lens = std::make_shared<const lens::Lens>(patient);
    EXPECT_EQ(run("what did we pocket", {Form{{"revenue"}}.text()})->reason, "unknown_value");
    EXPECT_EQ(model.prompts.size(), repairs + 1);
  }
  EXPECT_THAT(model.sent(), HasSubstr("[\"Spain\"]"));
  EXPECT_EQ(run("what did we pocket", {Form{{"revenue"}}.text(), Form{}.text()})->reason,
            "unknown_value");
}

TEST_F(Reader, DoesNotRetryWhatAModelCannotMend) {
  for (const NonAnswer& end :
       {NonAnswer{Status::data_blind}, NonAnswer{Status::declined, "no_data"},
        NonAnswer{Status::error, "timeout"}}) {
    stop = end;
    EXPECT_EQ(run("what did we pocket", {Form{{"revenue"}}.text()})->status, end.status);
    EXPECT_EQ(model.prompts.size(), 1);
  }
}

TEST_F(Reader, KeepsARunsErrorFromTheModel) {
  stop = {Status::error, "query_failed",
          "invalid input syntax for type integer: \"a stored secret\""};
  run("what did we pocket", {Form{{"revenue"}}.text()});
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
  EXPECT_EQ(run("and loot in Oslo", {Form{{"revenue"}, {}, {in_oslo}}.text()})->status,
            Status::declined);
  EXPECT_THAT(model.prompts, testing::IsEmpty());
}

}  // namespace
}  // namespace dst::test
