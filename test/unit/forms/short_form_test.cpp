#include "forms/requests.h"

namespace dst::query {
namespace {

class ShortFormTest : public FormsTest {
 protected:
  // In the full form.
  [[nodiscard]] std::string where(const std::string& conditions,
                                  const std::string& rest = "'metrics': ['order_count']") const {
    const std::string body = body_of("{" + rest + ", 'where': [" + conditions + "]}");
    const std::size_t start = body.find("'where':[") + 9;
    return body.substr(start, body.size() - start - 1);
  }

  [[nodiscard]] std::string days(const std::string& condition) const {
    const std::string test = where(condition);
    const std::string lead = "['time','during','";
    return test.starts_with(lead) ? test.substr(lead.size(), test.size() - lead.size() - 2) : test;
  }
};

TEST_F(ShortFormTest, EachKeyHasItsPlace) {
  EXPECT_EQ(
      body_of("{'metrics': ['revenue', 'buyers'], 'group_by': ['city', 'time:month'],"
              "'having': [{'any': [['revenue', '>', 1], ['units_sold', 'in', [1, 2]]]}],"
              "'order_by': ['-revenue', 'time', '-customer.city'], 'limit': 3, 'fill': true}"),
      "'keys':['customer.city','time:month'],'figures':['revenue','buyers'],'fill':'buckets',"
      "'having':[{'any':[['revenue','>',1],{'any':[['units_sold','=',1],"
      "['units_sold','=',2]]}]}],'order':['-revenue','time:month','-customer.city'],'limit':3");
}

TEST_F(ShortFormTest, FillNeedsABucket) {
  EXPECT_EQ(query("{'metrics': ['revenue'], 'group_by': ['city'], 'fill': true}").fill, Fill::none);
}

TEST_F(ShortFormTest, Operators) {
  EXPECT_EQ(where("['status', '=', 'paid'], ['status', '!=', 5], ['total', '<=', 1.50]"),
            "['order.status','in',['paid']],['order.status','not in',[5]],"
            "['order.total','<=','1.50']");
  EXPECT_EQ(where("['status', 'NOT  IN', ['a', 'b']], ['city', 'Ends With', 'x'],"
                  "['subscribed', '=', 'TRUE'], ['customer', 'is not null'], {'term': 'b2b'}"),
            "['order.status','not in',['a','b']],['customer.city','ends with','x'],"
            "['customer.subscribed','in',[true]],['customer','is not null'],"
            "{'term':'business customer'}");
  EXPECT_EQ(where("{'not': {'all': [['total', '>', 1], ['email', 'is null']]}}"),
            "{'not':{'all':[['order.total','>',1],['customer.email','is null']]}}");
}

TEST_F(ShortFormTest, AnEntityAloneIsItsKey) {
  EXPECT_EQ(body_of("{'metrics': ['revenue'], 'group_by': ['product', 'stock_snapshot'],"
                    "'where': [['customer', '=', 7]], 'order_by': ['products']}"),
            "'keys':['product.id','stock_snapshot'],'figures':['revenue'],"
            "'where':[['customer.id','in',[7]]],'order':['product.id']");
}

TEST_F(ShortFormTest, ASumPerRowIsZeroWithNoRows) {
  EXPECT_EQ(where("[{'metric': 'revenue', 'per': 'customer'}, '<', 5]"),
            "[{'per':['customer'],'of':{'otherwise':['revenue',0]}},'<',5]");
  EXPECT_EQ(where("[{'metric': 'largest_order', 'per': ['city', 'time:year']}, '!=', 5]"),
            "[{'per':['customer.city','time:year'],'of':'largest_order'},'!=',5]");
}

TEST_F(ShortFormTest, WithNoMetricsTheRowsAreDistinctValues) {
  EXPECT_EQ(body_of("{'group_by': ['city', 'channel', 'id']}"),
            "'rows':'order','distinct':true,'keys':['customer.city','order.channel','order.id']");
  EXPECT_EQ(body_of("{'group_by': ['order.customer.city']}"),
            "'rows':'order','distinct':true,'keys':['customer.city']");
  EXPECT_EQ(body_of("{'group_by': ['name'], 'having': [['revenue', '>', 1]]}"),
            "'keys':['product.name'],'having':[['revenue','>',1]]");
  EXPECT_EQ(body_of("{'group_by': ['city'], 'order_by': ['-buyers']}"),
            "'keys':['customer.city'],'order':['-buyers']");
  EXPECT_THAT(stop("{'group_by': ['time:day']}").message, HasSubstr("Add a metric"));
}

TEST_F(ShortFormTest, ADateBoundsTheBareTime) {
  EXPECT_EQ(days("['time:month', '=', '2024-02-01']"), "2024-02-01/2024-02-29");
  EXPECT_EQ(days("['time:month', '<=', '2024-02-01']"), "../2024-02-29");
  EXPECT_EQ(days("['time:month', '<', '2024-02-01']"), "../2024-01-31");
  EXPECT_EQ(days("['time:month', '<', '2024-02-10']"), "../2024-02-29");
  EXPECT_EQ(days("['time:month', '>', '2024-02-01']"), "2024-03-01/..");
  EXPECT_EQ(days("['time:month', '>=', '2024-02-10']"), "2024-03-01/..");
  EXPECT_EQ(days("['time:hour', '>', '2024-02-10']"), "2024-02-11/..");
  EXPECT_EQ(days("['time:year_number', '=', 2024]"), "2024-01-01/2024-12-31");
  EXPECT_EQ(days("['time:week', 'during', '2024-01-03/2024-01-15']"), "2024-01-08/2024-01-21");
  EXPECT_EQ(days("['time', '>=', '2024-01-01'], ['time:day', '<', '2024-03-01']"),
            "2024-01-01/2024-02-29");
  EXPECT_EQ(days("['time', 'during', 'last month']"), "2025-05-01/2025-05-31");
  lens.calendar.fiscal_year_starts = 4;
  lens.calendar.declares_fiscal_year = true;
  EXPECT_EQ(days("['time:fiscal_year', '=', '2024-04-01']"), "2024-04-01/2025-03-31");
}

TEST_F(ShortFormTest, OtherTestsOfTimeStayAsTheyAre) {
  EXPECT_EQ(days("['time:hour', '>', '2024-02-10 09:30']"), "['time:hour','>','2024-02-10 09:30']");
  EXPECT_EQ(days("['time:day_of_week', 'in', [6, 7]]"), "['time:day_of_week','in',[6,7]]");
  EXPECT_EQ(days("['status', '>', '2024-02-10']"), "['order.status','>','2024-02-10']");
  EXPECT_EQ(days("['time', '>', '9999-12-31']"), "['time','>','9999-12-31']");
}

TEST_F(ShortFormTest, ADayThatStartsNoBucketIsPointedOut) {
  EXPECT_EQ(stop("{'metrics': ['revenue'], 'where': [['time:month', '=', '2024-02-10']]}").message,
            "At where[0][2]: no month starts on 2024-02-10. The one that holds that day is "
            "2024-02-01.");
}

TEST_F(ShortFormTest, ConditionsAcrossOneLinkSpeakOfOneRow) {
  EXPECT_EQ(where("['brand', '=', 'A'], ['status', '=', 'paid'], {'all': [['quantity', '>', 1]]}"),
            "['order.status','in',['paid']],"
            "{'together':[['product.brand','in',['A']],['order_line.quantity','>',1]]}");
  EXPECT_EQ(where("['brand', '!=', 'A'], ['quantity', '>', 1]"),
            "{'some':'order_line','where':{'all':[['product.brand','not in',['A']],"
            "['order_line.quantity','>',1]]}}");
  EXPECT_EQ(where("['brand', 'is not null']"),
            "{'some':'order_line','where':['product.brand','is not null']}");
}

TEST_F(ShortFormTest, NothingIsGatheredWhereNoTwoCouldShareARow) {
  const std::string both = "['product.brand','in',['A']],['order_line.quantity','>',1]";
  EXPECT_EQ(where(both, "'metrics': ['revenue']"), both);
  for (const char* alone : {"['product.brand','in',['A']],['order.status','in',['paid']]",
                            "['product.brand','not in',['A']],['product.brand','not in',['B']]",
                            "{'not':['product.price','>',1]},['order_line.quantity','>',1]"}) {
    EXPECT_EQ(where(alone), alone);
  }
  const std::string grouped = "['product.brand','not in',['A']],['order_line.quantity','>',1]";
  EXPECT_EQ(where(grouped, "'metrics': ['order_count'], 'group_by': ['brand']"), grouped);
}

TEST_F(ShortFormTest, AWrongShapeIsNamedWithItsPlace) {
  const std::string lead = "{'metrics': ['revenue'], ";
  EXPECT_EQ(error(lead + "'where': [['a', '=', 1], ['b', 'is null'], {'any': [5]}]}"),
            "22023: invalid request at where[2].any[0]: expected a condition, but found 5");
  EXPECT_EQ(error(lead + "'groupby': []}"),
            "22023: invalid request: unknown key \"groupby\" (Did you mean \"group_by\"?)");
  EXPECT_THAT(error(lead + "'where': [['city', 'contians', 'x']]}"),
              AllOf(HasSubstr("where[0][1]"), HasSubstr("Did you mean \"contains\"?")));
  EXPECT_THAT(error(lead + "'where': [['city', '=', null]]}"), HasSubstr("Use \"is null\"."));
  EXPECT_THAT(error(lead + "'where': [['time', 'during', '2024-02-01/2024-01-01']]}"),
              HasSubstr("where[0][2]: the period ends before it starts"));
  EXPECT_THAT(error(lead + "'where': [['time', 'during', 'some day']]}"),
              HasSubstr("where[0][2]: expected a period"));
  EXPECT_THAT(error("{'query': {'figures': [{'onyl': 'revenue', 'where': {'all': []}}]}}"),
              AllOf(HasSubstr("query.figures[0]: unknown key"), HasSubstr("mean \"only\"?")));
  EXPECT_THAT(error("{'metrics': "), HasSubstr("22023: the request is not JSON"));
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

TEST_F(ShortFormTest, EachLimitHoldsAtItsBoundAndNoSooner) {
  const auto with = [&](const std::string& conditions) {
    return error("{'metrics': ['revenue'], 'where': [" + conditions + "]}").substr(0, 5);
  };
  const std::string test = "['city', 'is null']";
  const auto nested = [&](std::size_t n) {
    return repeated("{'not':", n) + test + repeated("}", n);
  };
  EXPECT_EQ(with(nested(22)), "no er");
  EXPECT_EQ(with(nested(23)), "54000");
  EXPECT_EQ(with(repeated(test + ",", 997) + test), "no er");
  EXPECT_EQ(with(repeated(test + ",", 998) + test), "54000");
  EXPECT_EQ(with("['city', 'in', [" + repeated("1,", 999) + "1]]"), "no er");
  EXPECT_EQ(with("['city', 'in', [" + repeated("1,", 1000) + "1]]"), "54000");
  EXPECT_EQ(with("['city', '=', '" + repeated("x", 260'000) + "']"), "no er");
  EXPECT_EQ(with("['city', '=', '" + repeated("x", 263'000) + "']"), "54000");
  EXPECT_EQ(with("['" + repeated("x", 1025) + "', 'is null']"), "54000");
  EXPECT_EQ(with(repeated("[", 100'000) + repeated("]", 100'000)), "54000");
}

}  // namespace
}  // namespace dst::query
