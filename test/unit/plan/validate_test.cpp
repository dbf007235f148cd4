#include "builder.h"
#include "query/check.h"

namespace dst::plan {
namespace {

class Validate : public PlanTest {
 protected:
  std::string fault(const Plan& plan) { return find_fault(lens, plan).value_or(""); }
  std::string fault_in(const Filter& filter) {
    return fault({.measures = {count("order")}, .filters = {filter}});
  }
};

TEST_F(Validate, IndexesMustBeInRange) {
  const std::vector<Measure> orders = {count("order")};
  const std::vector<Field> status = {field("order.status")};
  for (const Plan& plan : std::vector<Plan>{
           {},
           {.measures = {{Measure::Kind::count, 99}}},
           {.measures = {{Measure::Kind::metric, id("order"), 99}}},
           {.measures = {{Measure::Kind::sum, id("order"), 99}}},
           {.measures = orders, .groups = {{id("order"), 99}}},
           {.measures = orders, .groups = {{.entity = id("order"), .via = {99}}}},
           {.measures = orders, .groups = {{.member = 0}}},
           {.groups = status, .subject = 99},
           {.measures = orders, .filters = {{.kind = Filter::Kind::term, .term = 99}}},
           {.measures = orders, .thresholds = {{1}}},
           {.measures = orders, .order = {{Order::On::group, 0}}},
           {.measures = orders, .order = {{Order::On::derived}}},
           {.measures = orders, .groups = status, .limit = Limit{0}},
           {.measures = orders, .groups = status, .limit = Limit{1, {1}}},
           {.measures = orders, .groups = status, .rollup = Rollup{.kept_groups = 1}},
       }) {
    EXPECT_NE(fault(plan), "");
  }
}

TEST_F(Validate, TypesMustFit) {
  EXPECT_THAT(fault({.measures = {of(Measure::Kind::sum, "order.status")}}),
              HasSubstr("status cannot be measured"));
  EXPECT_THAT(fault({.measures = {count("order")}, .groups = {field("order.total", Bucket::year)}}),
              HasSubstr("no time in total"));
  EXPECT_THAT(
      fault({.measures = {count("order")}, .groups = {field("order.shipped_on", Bucket::hour)}}),
      HasSubstr("no hour"));
  EXPECT_THAT(fault({.measures = {count("order")}, .thresholds = {{.value = "1; --"}}}),
              HasSubstr("is not a value that order count can hold"));
  EXPECT_THAT(fault_in(during(year(2024y), field("order.status"))), HasSubstr("no time in status"));
  EXPECT_THAT(fault_in({.kind = Filter::Kind::compare,
                        .field = field("order.total"),
                        .other = field("order.status")}),
              HasSubstr("cannot be compared"));
  EXPECT_EQ(fault({.measures = {of(Measure::Kind::minimum, "order.ordered_at")},
                   .groups = {field("customer")},
                   .thresholds = {{.value = "2024-01-01"}}}),
            "");
}

TEST_F(Validate, FiltersMustBeWhole) {
  using Kind = Filter::Kind;
  for (const Kind kind :
       {Kind::negation, Kind::one_of, Kind::compare, Kind::contains, Kind::among}) {
    EXPECT_NE(fault_in({.kind = kind, .field = field("order.status")}), "");
  }
  const Plan breakdown{.measures = {count("order")}, .groups = {field("order.status")}};
  EXPECT_THAT(
      fault_in({.kind = Kind::compare, .field = field("order.total"), .inner = {breakdown}}),
      HasSubstr("one figure"));
  EXPECT_EQ(fault_in({.kind = Kind::among, .field = field("order.status"), .inner = {breakdown}}),
            "");
}

TEST_F(Validate, DerivedColumnsNeedWhatTheyRunAlong) {
  using Kind = Derived::Kind;
  for (const Kind kind : {Kind::share, Kind::comparison, Kind::change, Kind::running_total}) {
    EXPECT_NE(fault({.measures = {count("order")}, .derived = {kind}}), "");
  }
}

TEST_F(Validate, AnInternalMemberCanOnlyBeRead) {
  const Field cost = field("product.cost");
  EXPECT_EQ(fault({.groups = {cost}, .subject = id("product")}), "");
  EXPECT_EQ(fault({.measures = {of(Measure::Kind::average, "product.cost")}}), "");
  EXPECT_THAT(fault_in(is("product.cost", {"1"})), HasSubstr("does not offer cost"));
  EXPECT_THAT(fault({.measures = {count("product")}, .groups = {cost}}),
              HasSubstr("does not offer cost"));
  EXPECT_THAT(fault({.groups = {cost}, .subject = id("product"), .order = {{Order::On::group}}}),
              HasSubstr("does not offer cost"));
}

TEST_F(Validate, LinksInsideLinksAreBounded) {
  Filter filter = is("order.status", {"paid"});
  const auto link = [&] {
    filter = {.kind = Filter::Kind::linked, .field = field("order"), .children = {filter}};
  };
  for (std::size_t links = 0; links < query::max_links; ++links) link();
  EXPECT_EQ(fault_in({.children = {filter, filter}}), "");
  link();
  EXPECT_THAT(fault_in(filter), HasSubstr("too many links"));
}

TEST_F(Validate, DepthAndSizeAreBounded) {
  Filter filter = is("order.status", {"paid"});
  for (std::size_t depth = 2; depth < query::max_depth; ++depth) filter = is_not(filter);
  EXPECT_EQ(fault_in(filter), "");
  EXPECT_THAT(fault_in(is_not(filter)), HasSubstr("nests too deeply"));
  EXPECT_THAT(fault_in({.children = std::vector(query::max_nodes, is("order.status", {"paid"}))}),
              HasSubstr("too many parts"));
}

}  // namespace
}  // namespace dst::plan
