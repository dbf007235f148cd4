#include "forms/requests.h"

namespace dst::query {
namespace {

// Between them they hold every node and every option, each as the writer spells it.
const Words every_node{
    "'rows':'customer','distinct':true,'keys':['customer.city'],'order':['-customer.city'],"
    "'limit':5",
    "'keys':[{'not_null':'order.customer.country'},'time:month','product'],'figures':['revenue'],"
    "'fill':'buckets','top':{'by':'-revenue','count':10,'cut':'percent','within':[0,'time:month']}",
    "'figures':[{'share':[{'only':'revenue','where':['order.channel','in',['web',1,true]]},"
    "{'total':'revenue'}]},{'otherwise':[{'growth':['revenue',0.5]},{'constant':'1.50'}]}]",
    "'keys':['order.channel'],'figures':[{'total':'buyers','within':['order.channel']},"
    "{'across':'maximum','of':'buyers','within':['order.channel']}],'fill':'members',"
    "'having':[['buyers','>',{'metric':'order_count'}],['buyers','is not null']],"
    "'order':[{'descending':{'subtract':['buyers',-1]}}]",
    "'figures':[{'count':'order'},{'count':'order','over':'order'},{'count':'order.total'},"
    "{'count_distinct':'customer','over':'order'},{'sum':{'multiply':['order.total',2]},"
    "'over':'order'},{'percentile':'order.total','fraction':0.1},{'minimum':'time','over':'order'},"
    "{'last':'order.status','by':'order.ordered_at'},{'average':{'duration':['order.ordered_at',"
    "{'constant':'2025-01-01'}],'unit':'hour'},'over':'order'}]",
    "'figures':[{'earlier':'revenue','by':'1 year'},{'rolling':'buyers','window':'2 halves'},"
    "{'to_date':'revenue','grain':'fiscal_year'},{'all_time':'buyers','along':'order.shipped_on'},"
    "{'running':'revenue'}]",
    "'figures':[{'summary':'count','of':{'keys':['customer'],'figures':['revenue']}},"
    "{'summary':'count','of':{'keys':['customer'],'figures':['revenue']},'figure':0},"
    "{'summary':'percentile','fraction':0.5,'of':{'keys':['time:day'],'figures':['revenue']}},"
    "{'summary':'sum','of':{'keys':['product'],'figures':['revenue','units_sold']},'figure':1}]",
    "'figures':['order_count'],'where':[['order.total','<=','1e3'],['order.total','!=','007'],"
    "['order.total','<',{'field':'order.shipping_fee'}],['order.status','=','order.status'],"
    "['order.total','>=','0.10000000000000000001'],['order.status','not in',['','-0','1.0']],"
    "{'not':['order.status','!=','x']},{'not':['order.status','contains','%']},"
    "['customer.city','starts with','12'],['customer','is null'],{'all':[]},{'any':[]}]",
    "'figures':['order_count'],'where':[['time','during','2024-02-29/2024-12-31'],"
    "['time','during','../9999-12-31'],['time','during','2024-01-01/..'],"
    "['time','during','2024-01-02/2024-01-01'],{'term':'Benelux','via':['order']}]",
    "'rows':'customer','keys':['customer'],'where':[{'some':'order'},{'some':'order.product',"
    "'where':{'together':[['tag.name','=','a'],['tag.id','=',1]]}},{'every':'order',"
    "'where':['order.total','>',1],'holds':['order.status','ends with','d']},"
    "[{'per':['customer'],'of':'revenue'},'>',{'per':[],'of':{'average':'order.total'}}],"
    "['customer','not in',{'query':{'keys':['customer'],'figures':['revenue'],"
    "'top':{'by':'revenue','cut':'place'}}}]]",
};

class FullFormTest : public FormsTest {
 protected:
  // With its keys in another order, as jsonb leaves them.
  [[nodiscard]] Query through_json(const Query& query) const {
    const std::string text = print_json(parse_json(print_ordered_json(to_json(lens, query))));
    const Outcome<Query> back = from_json(lens, text);
    if (const auto* stop = std::get_if<NonAnswer>(&back)) throw std::logic_error(stop->message);
    return std::get<Query>(back);
  }
};

TEST_F(FullFormTest, EveryNodeIsWrittenAsItWasRead) {
  for (const std::string& body : every_node) {
    EXPECT_EQ(body_of("{'query': {" + body + "}}"), body);
    EXPECT_TRUE(through_json(full(body)) == full(body)) << body;
  }
}

TEST_F(FullFormTest, NodesMeanWhatTheirKeysSay) {
  const EntityId order = test::entity_id(lens, "order");
  const Field total{order, test::member_id(lens, "order", "total")};
  const Query read = full(
      "'figures': [{'count': 'order'}, {'maximum': 'order.total'}], 'order': ['-time:week'],"
      "'where': [['order.total', '!=', 12345678901234567890.10]]");
  const Query built{.figures = {{Aggregate{Function::count, order}},
                                {Aggregate{Function::maximum, order, Value{total}}}},
                    .where = {{Not{query::Test{Compare{
                        {total}, Comparison::equal, {Constant{"12345678901234567890.10"}}}}}}},
                    .order = {{{Field{.grain = Grain::week}}, true}}};
  EXPECT_TRUE(read == built);
}

TEST_F(FullFormTest, NoNameIsTooOddToComeBack) {
  std::vector<Query> queries;
  for (const std::string& body : every_node) queries.push_back(full(body));
  const Words odd{"time",  "Time", "a.b",      "a",     "b",       "a:month", "-a",  "a b",
                  "a.b.a", "A",    "time:day", "\"a\"", "revenue", ":",       "b.a", "."};
  for (std::size_t shift = 0; shift < odd.size() * odd.size(); ++shift) {
    for (std::size_t i = 0; i < lens.entities.size(); ++i) {
      lens::Entity& renamed = lens.entities[i];
      renamed.name = odd[(i + shift) % odd.size()];
      std::size_t next = shift / odd.size();
      for (lens::Member& member : renamed.members) member.name = odd[next++ % odd.size()];
      next = shift / odd.size() + shift;
      for (lens::Metric& metric : renamed.metrics) metric.name = odd[next++ % odd.size()];
    }
    for (const Query& query : queries) {
      ASSERT_TRUE(through_json(query) == query) << print_ordered_json(to_json(lens, query));
    }
  }
}

}  // namespace
}  // namespace dst::query
