// A model's Query, held to the question.
#include "model_reading.h"

namespace dst::test {
namespace {

using testing::HasSubstr;

const std::string not_in_oslo = "['customer.city', '!=', 'Oslo']";
const std::string on_web = "['order.channel', '=', 'web']";

std::string only(const std::string& test) { return "{'only': 'revenue', 'where': " + test + "}"; }
std::string figures(const std::string& list) { return "'figures': [" + list + "]"; }

TEST_F(Reader, SaysHowUnknownWordsWereRead) {
  EXPECT_EQ(judge("what did we pocket in Oslo", revenue + where(in_oslo)),
            "A model read \"pocket\" as: revenue.");
  EXPECT_EQ(judge("revenue from Iberia",
                  revenue + where("['customer.country', 'in', ['Spain', 'Portugal']]")),
            "A model read \"Iberia\" as: customer country is Spain or Portugal.");
}

TEST_F(Reader, DisclosesAContestedTermThatASynonymReached) {
  EXPECT_THAT(judge("how much did we offload", figures("'units_sold'")),
              HasSubstr("\"volume\" has several meanings here: the model picked \"units sold "
                        "(warehouse view)\", not \"order count\"."));
  EXPECT_THAT(proposals.back().findings.citations, testing::Contains(Citation{"term", "volume"}));
  accepts("units by town", figures("'units_sold'") + by("customer.city"));
  EXPECT_THAT(proposals.back().findings.notes, testing::SizeIs(1));
}

TEST_F(Reader, KeepsValuesAndTheirNegations) {
  const std::string question = "what did we pocket in Oslo";
  rejects(question, revenue, "Oslo");
  rejects(question, revenue + by("customer.city"), "Oslo");
  rejects(question, revenue + where(not_in_oslo), "Oslo");
  rejects(question, revenue + where("['product.name', '=', 'Oslo']"), "Oslo");
  rejects(question + " or Lyon", revenue + where(in_oslo), "Lyon");
  accepts(question + " and Lyon",
          revenue + where("{'any': [" + in_oslo + ", ['customer.city', '=', 'Lyon']]}"));
  rejects("what did we pocket not in Oslo", revenue + where(in_oslo), "not");
  accepts("what did we pocket not in Oslo", revenue + where(not_in_oslo));
  rejects("what did we pocket not in Oslo", revenue + where("{'not': " + not_in_oslo + "}"), "not");
  accepts("revenue disregarding Oslo", revenue + where(not_in_oslo));
  rejects("revenue disregarding Oslo", revenue + where(in_oslo), "disregarding");
  accepts("how many punters are not subscribed",
          customers + where("['customer.subscribed', '=', false]"));
  rejects("how many punters are not subscribed",
          customers + where("['customer.subscribed', '=', true]"), "not");
}

TEST_F(Reader, FollowsAValueThroughTheTree) {
  const std::string question = "what did we pocket in Oslo";
  const auto among = [](const std::string& test) {
    return "['customer', 'in', {'query': {'keys': ['customer']" + where(test) + "}}]";
  };
  accepts(question, figures(only(in_oslo)));
  accepts(question, revenue + where("{'some': 'customer', 'where': " + in_oslo + "}"));
  accepts(question, revenue + where(among(in_oslo)));
  for (const std::string& body :
       {figures(only(not_in_oslo)), figures("'revenue', " + only(in_oslo)),
        revenue + where("{'not': {'some': 'customer', 'where': " + in_oslo + "}}"),
        revenue + where("{'not': " + among(in_oslo) + "}"), revenue + where(among(not_in_oslo)),
        revenue + where("{'any': [" + in_oslo + ", {'all': []}]}"),
        revenue + where("{'not': {'all': [" + not_in_oslo + ", " + on_web + "]}}")}) {
    rejects(question, body, "Oslo");
  }
  rejects(question + " by brand",
          revenue + by("product.brand") + ", 'order': [" + only(in_oslo) + "]", "Oslo");
}

TEST_F(Reader, TakesEveryOnlyWhereItIsSaid) {
  const auto every = [](const std::string& test) {
    return customers + where("{'every': 'order', 'holds': " + test + "}");
  };
  const std::string large = "['order.total', '>', 50]";
  accepts("how many punters have only orders with total over 50", every(large));
  rejects("how many punters have only orders with total over 50", every("{'not': " + large + "}"),
          "50");
  rejects("how many punters have orders with total over 50", every(large), "every order");
}

TEST_F(Reader, GivesEachNegationItsOwnDenial) {
  const std::string question = "how many punters are not in Oslo and have no orders";
  accepts(question, customers + where(not_in_oslo + ", {'not': {'some': 'order'}}"));
  rejects(question, customers + where(not_in_oslo + ", {'some': 'order'}"), "not");
}

TEST_F(Reader, KeepsPeriodsToTheDay) {
  const std::string question = "what did we pocket last year";
  const std::string since = "['time', '>=', '2024-01-01']";
  accepts(question, revenue + where(in_2024));
  accepts(question, revenue + where("['time', 'during', 'last year']"));
  accepts(question, revenue + where(since + ", ['order.ordered_at', '<=', '2024-12-31']"));
  accepts(question, figures(only(in_2024)));
  rejects(question, revenue, "last year");
  rejects(question, revenue + where("['time', 'during', '2024-01-01/2024-12-30']"), "last year");
  rejects(question, revenue + where(since), "last year");
  rejects(question, revenue + where("{'not': " + in_2024 + "}"), "is not");
  rejects(question, revenue + where(in_2024 + ", ['time', '>=', '2024-06-01']"), "2024-06-01");
  rejects(question, figures("{'earlier': 'revenue', 'by': '1 year'}") + where(in_2024), "before");
  accepts("loot in 2024 vs 2023",
          figures(only(in_2024) + ", " + only("['time', 'during', '2023']")));
}

TEST_F(Reader, KeepsAPeriodOnItsOwnDate) {
  const std::string shipped = "['order.shipped_on', 'during', '2024']";
  const std::string orders = figures("'order_count'");
  rejects("what did we pocket last year", revenue + where(shipped), "shipped on");
  accepts("how many checkouts were shipped last year", orders + where(shipped));
  rejects("how many checkouts were shipped last year", orders + where(in_2024), "shipped");
  accepts("how many orders were dispatched last year", orders + where(shipped));
  rejects("how many orders were dispatched last year", orders + where(in_2024), "dispatched");
}

TEST_F(Reader, KeepsNumbersAndTheirBounds) {
  const std::string question = "what did we pocket where price is over 50";
  const auto price = [](const std::string& op) { return "['product.price', '" + op + "', 50]"; };
  accepts(question, revenue + where(price(">")));
  accepts(question, revenue + where("[50, '<', {'field': 'product.price'}]"));
  for (const char* op : {">=", "<", "="}) rejects(question, revenue + where(price(op)), "50");
  rejects(question, revenue + where("{'not': " + price(">") + "}"), "50");
  rejects(question, revenue + where(price(">") + ", ['order_line.quantity', '>', 50]"), "quantity");
  accepts("what did we pocket where price is no more than 50", revenue + where(price("<=")));
  rejects("what did we pocket where price is no more than 50", revenue + where(price(">")), "50");

  const auto per = [](const std::string& op) {
    return where("[{'per': ['customer'], 'of': 'order_count'}, '" + op + "', 5]");
  };
  accepts("how many punters have more than 5 orders", customers + per(">"));
  rejects("how many punters have more than 5 orders", customers + per(">="), "5");
}

TEST_F(Reader, KeepsNamesAndTerms) {
  rejects("net revenue by town", revenue + by("customer.city"), "net revenue");
  rejects("loot and units", revenue, "units");
  rejects("what did we pocket by brand", revenue, "brand");
  rejects("what did we pocket per customer", revenue, "customer");
  rejects("what did we pocket in Benelux", revenue, "Benelux");
  accepts("what did we pocket in Benelux", revenue + where("{'term': 'Benelux'}"));
  accepts("what did customers splurge", revenue);
  rejects("what did we pocket from tags", revenue, "tags");
  rejects("how many customers splurged", figures("'order_count'"), "customers");
  accepts("how many customers splurged", customers + where("{'some': 'order'}"));
}

TEST_F(Reader, KeepsRankings) {
  const std::string brands = revenue + by("product.brand");
  accepts("which brand pocketed the most", brands + first(1));
  rejects("which brand pocketed the most", brands, "most");
  rejects("which brand pocketed the most", brands + first(1, "revenue"), "most");
  rejects("which brand pocketed the most", brands + first(1, "-product.brand"), "most");
  rejects("top 3 brands by loot", brands + first(5), "3");
  const std::string tenth = brands + ", 'top': {'by': '-revenue', 'count': 10, 'cut': 'percent'}";
  accepts("top 10% of brands by loot", tenth);
  rejects("top 10 brands by loot", tenth, "10");
  rejects("top 10% of brands by loot", brands + first(10), "10");
}

TEST_F(Reader, KeepsBucketsAveragesAndShares) {
  rejects("monthly loot", revenue + by("time:year"), "monthly");
  accepts("average loot per customer",
          figures("{'summary': 'average', 'of': {" + revenue + by("customer") + "}}"));
  rejects("average loot per customer", revenue + by("customer"), "average");
  accepts("share of loot in Oslo", figures("{'share': [" + only(in_oslo) + ", 'revenue']}"));
  rejects("share of loot in Oslo", revenue + where(in_oslo), "share");
  accepts("monthly growth of loot",
          figures("{'growth': ['revenue', {'earlier': 'revenue', 'by': '1 month'}]}") +
              by("time:month"));
  rejects("monthly growth of loot", revenue + by("time:month"), "growth");
}

TEST_F(Reader, RejectsWhatNobodyAskedFor) {
  const std::string question = "what did we pocket";
  rejects(question, revenue + where(on_web), "channel");
  rejects(question, figures(only(on_web)), "channel");
  rejects(question, revenue + where(in_2024), "2024-01-01");
  rejects(question, revenue + where("{'term': 'business customer'}"), "business customer");
  rejects(question, revenue + where("{'any': []}"), "a condition");
  rejects(question, revenue + by("order.channel"), "channel");
  rejects(question, "'keys': ['order.channel']", "a list of");
  rejects(question, figures("'revenue', 'units_sold'"), "units sold");
  rejects(question, figures("{'multiply': ['revenue', 100]}"), "100");
  rejects(question, figures("{'add': ['revenue', 'revenue']}"), "plus");
  rejects(question + " by brand", revenue + by("product.brand") + first(10), "limit");
  rejects(question + " by month", figures("{'running': 'revenue'}") + by("time:month"), "running");
  rejects(question + " in Oslo", revenue + where("['customer.city', 'in', ['Oslo', 'Lyon']]"),
          "Lyon");
  rejects("how much revenue did we pocket", revenue + where(on_web), "channel");
  rejects("revenue from Iberia", revenue + where("['customer.country', '=', 'Spain'], " + on_web),
          "channel");
  rejects("how many customers do we entertain", customers + by("customer"), "breakdown");
}

TEST_F(Reader, PassesOverNoUnknownWord) {
  rejects("how many deleted customers", customers, "deleted");
  rejects("how many customers have churned", customers, "churned");
  rejects("revenue from influencers", revenue, "influencers");
  rejects("revenue by town", revenue + where(in_oslo), "town");
  rejects("revenue and chargebacks", revenue, "chargebacks");
  rejects("what did we pocket from influencers", revenue, "influencers");
  rejects("how much revenue did we forfeit", revenue, "forfeit");
  rejects("how many punters did we alienate", customers, "alienate");
  rejects("how many lapsed punters", customers, "lapsed punters");
  accepts("how many lapsed punters", customers + where("['customer.subscribed', '=', false]"));
  rejects("net loot", revenue, "net loot");
  accepts("net loot", figures("'net_revenue'"));
  accepts("how many pieces did we offload", figures("'units_sold'"));
  accepts("how many punters do we have", customers);
}

TEST_F(Reader, DoesNotLoseGrammarThatTheResolverKnows) {
  rejects("what did we pocket on weekends", revenue, "weekends");
  const std::string question = "cumulative loot by month";
  rejects(question, revenue + by("time:month"), "cumulative");
  accepts(question, figures("{'running': 'revenue'}") + by("time:month"));
}

TEST_F(Reader, LetsAProseDefinitionStandForSeveralFilters) {
  const std::string body =
      customers + where("['customer.segment', '=', 'retail'], ['customer.subscribed', '=', true]");
  rejects("how many loyal customers", body, "subscribed");
  add_file("semantic/definitions/loyal.md",
           "---\nterm: loyal\n---\nIn the retail segment, and subscribed.\n");
  accepts("how many loyal customers", body);
  EXPECT_THAT(model.sent(), HasSubstr("In the retail segment"));
}

TEST_F(Reader, DoesNotFilterByAValueThatIsSpelledLikeGrammar) {
  accepts("which brand pocketed the most", revenue + by("product.brand") + first(1));
  EXPECT_THAT(model.sent(), testing::Not(HasSubstr("Most")));
}

}  // namespace
}  // namespace dst::test
