#include "language/en/prose/prose.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "answer/list_columns.h"
#include "language/en/prose/labels.h"
#include "read/asking.h"
#include "sql/statement.h"

namespace dst::answer {
namespace {

using namespace std::chrono;
using testing::ElementsAre;
using testing::IsEmpty;

class Prose : public testing::Test {
 protected:
  query::Query read(const std::string& question) {
    test::ListDictionary values;
    const read::Resolver resolver(std::make_shared<const lens::Lens>(lens));
    const read::Resolution resolution = resolver.resolve({question, "", test::today}, values);
    if (const auto* stop = std::get_if<NonAnswer>(&resolution.result))
      throw std::invalid_argument(question + ": " + stop->message);
    return std::get<query::Query>(resolution.result);
  }

  sql::Statement written(const query::Query& query) {
    return std::get<sql::Statement>(sql::write_sql(lens, query, {test::today}));
  }

  std::string say(const query::Query& query) {
    return en::Prose(lens, true).say(query, written(query).time_fields);
  }

  std::vector<std::string> headings(const std::string& question) {
    query::Query query = read(question);
    for (const query::Key& key : useful_columns(lens, query)) query.keys.push_back(key);
    return en::Prose(lens, true).headings(query, written(query).columns);
  }

  void expect(std::initializer_list<std::pair<const char*, const char*>> cases) {
    for (const auto& [question, words] : cases) EXPECT_EQ(say(read(question)), words) << question;
  }

  lens::Entity& entity(const std::string& name) {
    return lens.entities[test::entity_id(lens, name)];
  }

  query::Field field(const std::string& name, const std::string& member) {
    return {test::entity_id(lens, name), test::member_id(lens, name, member)};
  }

  lens::Lens lens = test::shop_lens();
};

TEST_F(Prose, SaysFiguresWithTheirTestsAndPeriods) {
  expect({
      {"revenue by channel last year", "revenue in 2024 by channel (by order date)"},
      {"how many orders shipped in March", "number of orders shipped in March 2025"},
      {"latest order date", "latest order date"},
      {"billings from business customers since 2024-03-02",
       "billed amount since 2024-03-02 for business customers (by order date)"},
      {"revenue in Brazil, excluding Tents",
       "revenue where the ship country is Brazil and the category is not Tents"},
      {"average revenue per customer in Q1 2025",
       "average revenue per customer in Q1 2025 (by order date)"},
      {"revenue in 2024 vs 2023", "revenue in 2024 compared with 2023 (by order date)"},
      {"3 month moving average of revenue by month",
       "3-month rolling average of revenue by month (by order date)"},
      {"customers with revenue over 1500.125",
       "revenue by customer, only where it is over $1,500.125"},
  });
}

TEST_F(Prose, KeepsAShareApartFromItsWhole) {
  expect({
      {"what share of customers have more than one order",
       "share of customers with more than 1 order"},
      {"what share of orders in 2024 were cancelled",
       "of orders in 2024, the share whose status is cancelled"},
      {"of the web orders, what share were cancelled",
       "of orders whose channel is web, the share whose status is cancelled"},
      {"of the cancelled orders, what share were web",
       "of orders whose status is cancelled, the share whose channel is web"},
      {"share of revenue by month and channel",
       "share of revenue by month and channel, within each month (by order date)"},
      {"share of revenue from the top 5 customers",
       "share of revenue where the customer is among the top 5 customers by revenue"},
  });
}

TEST_F(Prose, SaysEachTestOfItsOwnRows) {
  expect({
      {"customers in Paris with no web orders in 2024",
       "customers whose city is Paris and that have no order in 2024 whose channel is web"},
      {"customers who bought Tents but not Boots",
       "customers with an order line whose category is Tents, and that have no order line whose "
       "category is Boots"},
      {"customers who only placed web orders", "customers with only orders whose channel is web"},
      {"customers who live in Paris or have more than 15 orders",
       "customers where either the city is Paris or the customer has more than 15 orders"},
      {"customers with the same city as Ada Moss",
       "customers whose city is that of a customer named Ada Moss"},
      {"products with a price above the average",
       "products whose price is over the overall average price"},
      {"orders that are not web or app", "orders whose channel is neither web nor app"},
  });
}

TEST_F(Prose, SaysRankings) {
  expect({
      {"top 5 customers by revenue", "top 5 customers by revenue"},
      {"which customer has the fewest orders", "customer with the fewest orders"},
      {"top 2 products by revenue in each category",
       "top 2 products by revenue, for each category"},
      {"the latest 5 web orders",
       "the 5 orders with the latest order date, among those whose channel is web"},
  });
}

TEST_F(Prose, ADenialOfLinkedRowsIsOfThemAll) {
  const query::Test web{query::OneOf{field("order", "channel"), {"web"}}};
  EXPECT_EQ(say({.figures = {query::count_of(lens, test::entity_id(lens, "customer"))},
                 .where = {{query::Not{web}}}}),
            "number of customers where there is no order whose channel is web");
  EXPECT_EQ(say({.figures = {query::count_of(lens, test::entity_id(lens, "order"))},
                 .where = {{query::Not{web}}}}),
            "number of orders whose channel is not web");
}

TEST_F(Prose, AValueCannotPassForTheSentencesOwnWords) {
  const auto with_status = [&](const std::string& value) {
    const std::string text =
        say({.figures = {query::count_of(lens, test::entity_id(lens, "order"))},
             .where = {{query::OneOf{field("order", "status"), {value}}}}});
    return text.substr(text.find(" is ") + 4);
  };
  EXPECT_EQ(with_status("paid"), "paid");
  EXPECT_EQ(with_status("Part Paid"), "Part Paid");
  EXPECT_EQ(with_status("Not Paid"), "\"Not Paid\"");
  EXPECT_EQ(with_status("missing"), "\"missing\"");
  EXPECT_EQ(with_status("Paid, Held"), "\"Paid, Held\"");
}

TEST_F(Prose, UsesLabels) {
  entity("order_line").metrics[0].label = "GMV";
  expect({{"revenue by brand", "GMV by brand"}});
  entity("order_line").metrics[1].name = "net_gmv";
  entity("order_line").metrics[2].name = "nps";
  expect({{"net gmv and nps", "net GMV and NPS"}});
}

TEST_F(Prose, TwoDatesNeverShareALabel) {
  const query::Field ordered = field("order", "ordered_at");
  EXPECT_EQ(en::member_label(lens, {*ordered.entity, *ordered.member}), "order date");
  entity("order").members[*field("order", "shipped_on").member].name = "order_date";
  EXPECT_EQ(en::member_label(lens, {*ordered.entity, *ordered.member}), "ordered at");
}

TEST_F(Prose, NamesAPeriodOnlyWhereTheNameIsExact) {
  const calendar::Period quarter{2024y / January / 1, 2024y / April / 1};
  EXPECT_EQ(en::period_words(lens, quarter), "in Q1 2024");
  EXPECT_EQ(en::period_words(lens, {2024y / March / 1, 2024y / April / 1}), "in March 2024");
  EXPECT_EQ(en::period_words(lens, {2024y / March / 1, 2024y / March / 31}),
            "from 2024-03-01 to 2024-03-30");
  lens.calendar.fiscal_year_starts = 2;
  EXPECT_EQ(en::period_words(lens, quarter), "from 2024-01-01 to 2024-03-31");
}

TEST_F(Prose, NeverRoundsAnAmount) {
  const query::Output euros{.format = lens::Metric::Format::currency, .currency = "EUR"};
  EXPECT_EQ(en::exact_amount("-1500.125", euros, true), "-€1,500.125");
  EXPECT_EQ(en::exact_amount("1500", euros, false), "EUR 1,500");
  EXPECT_EQ(en::exact_amount("0.12345", {.format = lens::Metric::Format::percent}, true),
            "12.345%");
  EXPECT_EQ(en::exact_amount("1", {.unit = "days"}, true), "1 day");
  EXPECT_EQ(en::exact_amount("NaN", euros, true), "NaN");
}

TEST_F(Prose, HeadsColumnsByWhatTheyAre) {
  EXPECT_THAT(headings("order count by category and quarter"),
              ElementsAre("category", "quarter", "orders"));
  EXPECT_THAT(headings("revenue by channel in 2024 vs 2023"),
              ElementsAre("channel", "2024", "2023", "change", "growth"));
  EXPECT_THAT(headings("share of units sold by brand"),
              ElementsAre("brand", "units sold", "share"));
}

TEST_F(Prose, AListShowsWhatWasTested) {
  EXPECT_THAT(headings("list customers"), ElementsAre("customer"));
  EXPECT_THAT(headings("list customers in Paris or Nice"), ElementsAre("customer", "city"));
  EXPECT_THAT(headings("list customers with no email"), ElementsAre("customer"));
  EXPECT_THAT(headings("customers who live in Paris or have more than 15 orders"),
              ElementsAre("customer", "city", "orders"));
  EXPECT_THAT(headings("customers who bought Tents"), ElementsAre("customer"));
}

TEST_F(Prose, RowsWithNoNamesShowTheirParents) {
  EXPECT_THAT(headings("the latest 5 web orders"),
              ElementsAre("order", "order date", "total", "shipping fee", "customer", "channel"));
  for (lens::Join& join : lens.joins) join.right_unproven = true;
  EXPECT_THAT(useful_columns(lens, read("list orders")), IsEmpty());
}

TEST_F(Prose, ColumnsThatSomeoneChoseStayAsTheyAre) {
  EXPECT_THAT(useful_columns(lens, read("email of customers in Paris")), IsEmpty());
  EXPECT_THAT(useful_columns(lens, read("distinct channels of cancelled orders")), IsEmpty());
  const query::Field email = field("customer", "email");
  entity("customer").list = {{*email.entity, *email.member}};
  EXPECT_THAT(headings("list customers in Paris"), ElementsAre("customer", "email"));
}

TEST_F(Prose, NoAddedColumnRenamesOneThatWasAskedFor) {
  EXPECT_THAT(useful_columns(lens, read("list products in Tents")), IsEmpty());
}

}  // namespace
}  // namespace dst::answer
