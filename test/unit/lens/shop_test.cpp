// A whole project, loaded.
#include "support/shop.h"

#include <gmock/gmock.h>

#include "lens/compiled.h"
#include "lens/render.h"

namespace dst::lens {
namespace {

using test::entity_id;
using test::member_id;
using test::metric_id;
using test::shop_lens;
using testing::ElementsAre;

const Entity& entity(const std::string& name) {
  return shop_lens().entities[entity_id(shop_lens(), name)];
}

const Member& member(const std::string& owner, const std::string& name) {
  return entity(owner).members[member_id(shop_lens(), owner, name)];
}

const Metric& metric(const std::string& owner, const std::string& name) {
  return entity(owner).metrics[metric_id(shop_lens(), owner, name)];
}

std::string sql(const Expression& expression) { return lens::render(expression, shop_lens()); }

TEST(Shop, TakesTypesAndKeysFromTheCatalog) {
  EXPECT_EQ(member("order", "ordered_at").type, Type::timestamptz);
  EXPECT_TRUE(member("order", "ordered_at").indexed);
  EXPECT_TRUE(member("order", "total").not_null);
  EXPECT_THAT(entity("order").key, ElementsAre(member_id(shop_lens(), "order", "id")));
  EXPECT_EQ(entity("stock_snapshot").key.size(), 3);
  EXPECT_EQ(member("product", "kilograms").type, Type::number);
  EXPECT_EQ(member("customer", "full_name").type, Type::text);
  EXPECT_EQ(shop_lens().search_path, "public, pg_temp");
}

TEST(Shop, ShowsARowByItsDisplayElseNameElseKey) {
  EXPECT_EQ(entity("customer").display, member_id(shop_lens(), "customer", "full_name"));
  EXPECT_EQ(entity("product").display, member_id(shop_lens(), "product", "name"));
  EXPECT_EQ(entity("order").display, member_id(shop_lens(), "order", "id"));
  EXPECT_EQ(entity("product_tag").display, std::nullopt);
}

TEST(Shop, KeepsHiddenColumnsOutOfMembersAndReadableColumns) {
  EXPECT_THAT(entity("customer").hidden_columns, ElementsAre("card_number"));
  EXPECT_FALSE(entity("customer").readable_columns.contains("card_number"));
  EXPECT_EQ(entity("customer").readable_columns.at("joined_on"), "date");
  EXPECT_TRUE(member("product", "cost").internal);
}

TEST(Shop, BindsEveryKindOfMetric) {
  EXPECT_EQ(sql(*metric("order", "billed_amount").value), "\"order\".total");
  EXPECT_EQ(sql(*metric("order_line", "cost_of_goods").value),
            "order_line.quantity * product.cost");
  EXPECT_EQ(metric("order", "order_count").value, std::nullopt);
  EXPECT_EQ(sql(metric("order_line", "shipping_paid").distinct_on.at(0)), "order_line.order_id");
  EXPECT_THAT(metric("order", "average_order_value").operands,
              ElementsAre(MetricRef{1, 1}, MetricRef{1, 0}));
  EXPECT_THAT(metric("order", "offline_billings").formula, ElementsAre("", " - coalesce(", ", 0)"));
  EXPECT_EQ(metric("order", "shipped_orders").time, member_id(shop_lens(), "order", "shipped_on"));
  EXPECT_TRUE(metric("stock_snapshot", "stock_on_hand").level);
}

TEST(Shop, KeepsDroppedMetricsWithTheirDefinitions) {
  const Metric& rate = metric("order", "return_rate");
  EXPECT_FALSE(rate.selected);
  EXPECT_EQ(sql(entity("order").metrics[rate.operands.at(0).metric].filters.at(0)),
            "\"order\".status = 'returned'");
}

TEST(Shop, PutsValueAliasesOnTheirMember) {
  EXPECT_EQ(member("order", "channel").value_aliases.at("website"), "web");
}

TEST(Compiled, ReadsBackWhatWasWritten) {
  Lens lens = shop_lens();
  lens.description = "100%; caf\xC3\xA9\n";
  lens.model.temperature = 0.1;
  lens.terms[0].period = calendar::Period{calendar::Date(std::chrono::days(-3)), std::nullopt};
  const std::string compiled = to_compiled(lens);
  const Lens loaded = from_compiled(compiled).value();
  EXPECT_EQ(loaded.description, lens.description);
  EXPECT_EQ(loaded.model.temperature, 0.1);
  EXPECT_EQ(loaded.terms[0].period, lens.terms[0].period);
  EXPECT_EQ(to_compiled(loaded), compiled);
  EXPECT_TRUE(std::ranges::all_of(compiled, [](char c) { return c >= ' ' && c <= '~'; }));
}

TEST(Compiled, RefusesAnotherVersionAndCutText) {
  const std::string compiled = to_compiled(shop_lens());
  EXPECT_FALSE(from_compiled("dst lens 0;" + compiled.substr(compiled.find(';') + 1)));
  EXPECT_FALSE(from_compiled(compiled + "1;"));
  for (std::size_t size = 0; size < compiled.size(); size += 37) {
    EXPECT_FALSE(from_compiled(compiled.substr(0, size))) << size;
  }
}

TEST(Compiled, CarriesABlockOnlyToTheSameJoin) {
  Lens probed = shop_lens();
  probed.joins[0].blocked = "duplicates";
  probed.joins[1].blocked = "duplicates";
  Lens applied = shop_lens();
  applied.joins[1].on.pieces.back().text += " AND true";
  std::swap(applied.joins[0], applied.joins[2]);
  copy_blocked_joins(probed, applied);
  EXPECT_EQ(applied.joins[0].blocked, "");
  EXPECT_EQ(applied.joins[1].blocked, "");
  EXPECT_EQ(applied.joins[2].blocked, "duplicates");
}

}  // namespace
}  // namespace dst::lens
