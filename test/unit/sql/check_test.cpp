#include "query/check.h"

#include "builder.h"

namespace dst::query {
namespace {

class Faults : public QueryTest {
 protected:
  std::string fault(const Query& asked) { return find_fault(lens, asked).value_or(""); }
  std::string fault_in(const query::Test& test) {
    return fault({.figures = {count("order")}, .where = {test}});
  }

  static query::Test equals(const Value& value, const std::string& text) {
    return {Compare{value, Comparison::equal, {Constant{text}}}};
  }
};

TEST_F(Faults, IndexesMustBeInRange) {
  const Value orders = count("order");
  const Key status = key("order.status");
  const Query breakdown{.keys = {status}, .figures = {orders}};
  EXPECT_EQ(fault(breakdown), "");
  for (const Query& asked : std::vector<Query>{
           {},
           {.figures = {{Aggregate{Function::count, 99}}}},
           {.figures = {{Metric{id("order"), 99}}}},
           {.figures = {{Aggregate{Function::sum, id("order"), Value{Field{id("order"), 99}}}}}},
           {.keys = {{{Field{id("order"), 99}}}}, .figures = {orders}},
           {.keys = {{{Field{.entity = id("order"), .via = {99}}}}}, .figures = {orders}},
           {.keys = {{{Field{.member = 0}}}}, .figures = {orders}},
           {.rows = 99, .keys = {status}},
           {.figures = {orders}, .where = {{Term{99}}}},
           {.keys = {status}, .figures = {orders}, .top = Top{{orders}, 0}},
           {.keys = {status}, .figures = {orders}, .top = Top{.order = {orders}, .within = {1}}},
           {.keys = {status}, .figures = {{Total{orders, {1}}}}},
           {.figures = {{Summary{Function::average, breakdown, 1}}}},
       }) {
    EXPECT_NE(fault(asked), "");
  }
}

TEST_F(Faults, TypesMustFit) {
  const Value orders = count("order");
  EXPECT_THAT(fault({.figures = {of(Function::sum, "order.status")}}),
              HasSubstr("status cannot be measured"));
  EXPECT_THAT(fault({.keys = {key("order.total", Grain::year)}, .figures = {orders}}),
              HasSubstr("no time in total"));
  EXPECT_THAT(fault({.keys = {key("order.shipped_on", Grain::hour_of_day)}, .figures = {orders}}),
              HasSubstr("no hour"));
  EXPECT_THAT(fault({.figures = {orders}, .having = {equals(orders, "1; --")}}),
              HasSubstr("is not a value that order count can hold"));
  EXPECT_THAT(fault_in(during(year(2024y), field("order.status"))), HasSubstr("no time in status"));
  EXPECT_THAT(
      fault_in({Compare{{field("order.total")}, Comparison::equal, {field("order.status")}}}),
      HasSubstr("cannot be compared"));
  const Value first = of(Function::minimum, "order.ordered_at");
  EXPECT_EQ(
      fault(
          {.keys = {key("customer")}, .figures = {first}, .having = {equals(first, "2024-01-01")}}),
      "");
}

TEST_F(Faults, GroupsNeedAMeasure) {
  const Key status = key("order.status");
  const Query unmeasured{.keys = {status}, .having = {equals(status.value, "paid")}};
  EXPECT_THAT(fault({.keys = {status}}), HasSubstr("name the rows"));
  EXPECT_THAT(fault(unmeasured), HasSubstr("name the rows"));
  EXPECT_THAT(fault({.figures = {{Summary{Function::count, unmeasured}}}}),
              HasSubstr("name the rows"));
  EXPECT_EQ(fault({.keys = {status}, .having = {equals(count("order"), "2")}}), "");
  EXPECT_EQ(fault({.rows = id("order"), .distinct = true, .keys = {status}}), "");
}

TEST_F(Faults, TestsMustBeWhole) {
  EXPECT_NE(fault_in(is("order.status", {})), "");
  const Query breakdown{.keys = {key("order.status")}, .figures = {count("order")}};
  EXPECT_EQ(fault_in({Among{field("order.status"), breakdown}}), "");
  EXPECT_NE(fault_in({Among{field("order.status"), Query{.figures = {count("order")}}}}), "");
}

TEST_F(Faults, AnInternalMemberCanOnlyBeRead) {
  const Key cost = key("product.cost");
  EXPECT_EQ(fault({.rows = id("product"), .keys = {cost}}), "");
  EXPECT_EQ(fault({.figures = {of(Function::average, "product.cost")}}), "");
  EXPECT_THAT(fault_in(is("product.cost", {"1"})), HasSubstr("does not offer cost"));
  EXPECT_THAT(fault({.keys = {cost}, .figures = {count("product")}}),
              HasSubstr("does not offer cost"));
  EXPECT_THAT(fault({.rows = id("product"), .keys = {cost}, .order = {{cost.value}}}),
              HasSubstr("does not offer cost"));
}

TEST_F(Faults, LinksInsideLinksAreBounded) {
  query::Test test = is("order.status", {"paid"});
  for (std::size_t links = 0; links < max_links; ++links) test = some("order", test);
  EXPECT_EQ(fault_in({All{{test, test}}}), "");
  EXPECT_THAT(fault_in(some("order", test)), HasSubstr("too many links"));
}

TEST_F(Faults, DepthAndSizeAreBounded) {
  query::Test test = is("order.status", {"paid"});
  for (std::size_t depth = 2; depth < max_depth; ++depth) test = is_not(test);
  EXPECT_EQ(fault_in(test), "");
  EXPECT_THAT(fault_in(is_not(test)), HasSubstr("nests too deeply"));
  EXPECT_THAT(fault_in({All{std::vector(max_nodes, is("order.status", {"paid"}))}}),
              HasSubstr("too many parts"));
}

}  // namespace
}  // namespace dst::query
