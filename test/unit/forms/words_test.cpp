#include "query/forms/words.h"

#include <set>

#include "forms/requests.h"

namespace dst::query {
namespace {

class WordsTest : public FormsTest {
 protected:
  [[nodiscard]] std::string said(const std::string& body) const {
    return reading(lens, full(body));
  }
};

TEST_F(WordsTest, APlainRequest) {
  EXPECT_EQ(reading(lens, query("{'metrics': ['revenue'], 'group_by': ['city'], 'where': [['time',"
                                "'during', '2024-01-01/2024-06-30'], ['channel', '=', 'web']]}")),
            "revenue by city, where channel is web, from 2024-01-01 to 2024-06-30");
}

TEST_F(WordsTest, AFieldIsToldFromItsNamesakes) {
  EXPECT_EQ(said("'rows': 'order', 'distinct': true, 'limit': 1, 'keys': ['customer.country',"
                 "'product.name', 'order.shipped_on:day_of_week', 'order_line.product']"),
            "distinct customer country, product name, day of week of shipped on and product "
            "through order line of orders, first row");
}

TEST_F(WordsTest, AListNamesItsRowsOnce) {
  EXPECT_EQ(said("'rows': 'customer', 'keys': ['customer']"), "customers");
  EXPECT_EQ(said("'rows': 'customer', 'keys': ['customer.city']"), "city of each customer");
  EXPECT_EQ(said("'rows': 'customer', 'keys': ['customer.city'], 'distinct': true"),
            "distinct city");
}

TEST_F(WordsTest, EachStepOfAQueryIsSaid) {
  EXPECT_EQ(
      said("'keys': [{'not_null': 'product.brand'}, 'time:month'], 'figures': ['revenue'],"
           "'fill': 'buckets', 'having': [['revenue', '>=', 5]], 'limit': 9, 'order': ['-buyers'],"
           "'top': {'by': '-revenue', 'count': 3, 'within': [1]}"),
      "revenue by brand and month, including empty periods, without a missing brand, having "
      "revenue is at least 5, top 3 by revenue within each month, ordered by buyers "
      "descending, first 9 rows");
}

TEST_F(WordsTest, BracketsShowWhatBelongsTogether) {
  EXPECT_EQ(said("'figures': [{'share': [{'only': 'revenue', 'where': ['order.status', 'not in',"
                 "['a or b', 'c']]}, {'total': 'revenue'}]}]"),
            "(revenue where status is not \"a or b\" or c) as a share of (total revenue)");
  EXPECT_EQ(
      said("'figures': [{'count': 'customer'}], 'where': [{'any': [{'term': 'Benelux'},"
           "['customer.email', 'is null']]}, {'not': {'some': 'order'}},"
           "[{'per': ['customer'], 'of': 'revenue'}, '>', {'per': [], 'of': 'largest_order'}]]"),
      "number of customers, where (Benelux or email is missing) and (there is no order) and "
      "(revenue per customer) is more than (overall largest order)");
}

TEST_F(WordsTest, FiguresThatDifferAreSaidDifferently) {
  const std::string breakdown = "'of': {'keys': ['customer'], 'figures': ['revenue', 'buyers']}";
  const Words figures{"{'count': 'order'}",
                      "{'count': 'order.total'}",
                      "{'count_distinct': 'order.total'}",
                      "{'sum': 'order.total'}",
                      "{'sum': 'order.total', 'over': 'order_line'}",
                      "{'percentile': 'order.total', 'fraction': 0.5}",
                      "{'percentile': 'order.total', 'fraction': 0.999}",
                      "{'percentile': 'order.total', 'fraction': 1}",
                      "{'first': 'order.total', 'by': 'time'}",
                      "{'first': 'order.total', 'by': 'order.id'}",
                      "{'subtract': [{'subtract': ['revenue', 1]}, 2]}",
                      "{'subtract': ['revenue', {'subtract': [1, 2]}]}",
                      "{'earlier': 'revenue', 'by': '7 days'}",
                      "{'rolling': 'revenue', 'window': '7 days'}",
                      "{'to_date': 'revenue', 'grain': 'year'}",
                      "{'running': 'revenue'}",
                      "{'all_time': 'revenue'}",
                      "{'all_time': 'revenue', 'along': 'order.shipped_on'}",
                      "{'total': 'revenue'}",
                      "{'total': 'revenue', 'within': [0]}",
                      "{'across': 'sum', 'of': 'revenue'}",
                      "{'summary': 'count', " + breakdown + "}",
                      "{'summary': 'count', 'figure': 0, " + breakdown + "}",
                      "{'summary': 'count', 'figure': 1, " + breakdown + "}"};
  std::set<std::string> readings;
  for (const std::string& figure : figures) {
    const std::string words = said("'keys': ['time:month'], 'figures': [" + figure + "]");
    EXPECT_TRUE(readings.insert(words).second) << words;
  }
}

}  // namespace
}  // namespace dst::query
