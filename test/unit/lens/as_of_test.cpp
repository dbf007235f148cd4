#include "lens/as_of.h"

#include <map>

#include "lens/compiled.h"
#include "project_fixture.h"
#include "support/zone_rules.h"

namespace dst::lens {
namespace {

using testing::HasSubstr;
using testing::Not;

class AsOf : public ProjectTest {
 protected:
  // As an ask gets the lens: through its stored form.
  std::optional<Lens> pinned() {
    const std::chrono::sys_seconds late =
        calendar::make_date(2025, 6, 18).value() + std::chrono::hours(22);
    return pinned_to(from_compiled(to_compiled(loaded())).value(), late);
  }

  std::string pinned_dimension(const std::string& expr) {
    files = test::shop_files();
    files[lens_path] += "timezone: Asia/Tokyo\n";
    add_dimension("order", "name: d, expr: \"" + expr + "\"");
    const std::optional<Lens> lens = pinned();
    if (!lens) return "no clock";
    return render(
        lens->member({test::entity_id(*lens, "order"), test::member_id(*lens, "order", "d")}).sql,
        *lens);
  }
};

TEST_F(AsOf, EachClockBecomesALiteralInTheLenssZone) {
  const std::string instant = "CAST('2025-06-18 22:00:00+00' AS timestamp with time zone)";
  for (const auto& [expr, expected] : std::map<std::string, std::string>{
           {"CURRENT_DATE - order.shipped_on", "CAST('2025-06-19' AS date) - \"order\".shipped_on"},
           {"Now ( )", instant},
           {"transaction_timestamp()", instant},
           {"statement_timestamp()", instant},
           {"current_timestamp(0)::date", instant + "::date"},
           {"localtimestamp(3)", "CAST('2025-06-19 07:00:00' AS timestamp)"},
           {"'now() or current_date'", "no clock"},
           {"now(1)", "no clock"},
           {"(SELECT 1 AS current_date)", "no clock"}}) {
    EXPECT_EQ(pinned_dimension(expr), expected);
  }
}

TEST_F(AsOf, NoSqlOfTheLensKeepsTheClock) {
  const std::string recent = "order.shipped_on > current_date";
  add_dimension("order", "name: recent, expr: " + recent);
  add_dimension("order", "name: old, expr: NOT order.recent");
  add_dimension("customer",
                "name: d, from: order, agg: max, expr: current_date, filters: " + recent);
  add_metric("name: a, agg: sum_distinct_on, expr: current_date - order.shipped_on, filters: " +
             recent + ", distinct_on: current_date");
  add_metric("name: b, type: derived, expr: '{revenue} / extract(day FROM current_date)'");
  add_term("sql: " + recent);
  files[entity_path("order")] += "population_filter: " + recent;
  edit("semantic/relationships/order__customer.yaml", "customer.id", "customer.id AND " + recent);
  const std::string text = to_compiled(pinned().value());
  EXPECT_THAT(text, Not(HasSubstr("current_date")));
  EXPECT_THAT(text, HasSubstr("nullif(extract(day FROM CAST('2025-06-18' AS date)), 0)"));
  EXPECT_THAT(to_compiled(loaded()), Not(HasSubstr("2025")));
}

}  // namespace
}  // namespace dst::lens
