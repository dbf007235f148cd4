#include "support/shop.h"

#include <algorithm>
#include <stdexcept>

#include "lens/names.h"

namespace dst::test {
namespace {

constexpr const char* customer = R"yaml(
name: customer
aliases: [client]
source: {table: public.customers}
display: full_name
default_time_field: joined_on
fields:
  - {name: id}
  - {name: first_name}
  - {name: last_name}
  - {name: email}
  - {name: company}
  - {name: joined_on, aliases: [signup date]}
  - {name: manager_id}
dimensions:
  - {name: full_name, expr: "customer.first_name || ' ' || customer.last_name"}
  - {name: city}
  - {name: country, aliases: [market]}
  - {name: segment}
  - {name: subscribed}
hide: [card_number]
)yaml";

constexpr const char* order = R"yaml(
name: order
aliases: [purchase]
grain: one row per order
source: {table: public.orders}
default_time_field: ordered_at
fields:
  - {name: id}
  - {name: customer_id}
  - {name: ordered_at, aliases: [order date]}
  - {name: shipped_on}
  - {name: total, aliases: [order total]}
  - {name: shipping_fee}
dimensions:
  - {name: status}
  - {name: channel}
  - {name: ship_country, aliases: [country]}
metrics:
  - {name: order_count, agg: count}
  - {name: billed_amount, agg: sum, expr: order.total, format: currency, currency: USD, aliases: [billings]}
  - {name: buyers, agg: count_distinct, expr: order.customer_id, aliases: [active customers]}
  - {name: largest_order, agg: max, expr: order.total, format: currency, currency: USD}
  - {name: average_shipping_fee, agg: avg, expr: order.shipping_fee, better: lower}
  - {name: shipped_orders, agg: count, filters: order.shipped_on IS NOT NULL, agg_time_field: shipped_on}
  - name: online_billings
    agg: sum
    expr: order.total
    filters: order.channel = 'web' OR order.channel = 'app'
  - {name: offline_billings, type: derived, expr: "{billed_amount} - coalesce({online_billings}, 0)"}
  - name: average_order_value
    type: ratio
    numerator: billed_amount
    denominator: order_count
    format: currency
    currency: USD
    aliases: [AOV]
  - {name: online_share, type: ratio, numerator: online_billings, denominator: billed_amount, format: percent}
  - {name: returned_orders, agg: count, filters: order.status = 'returned'}
  - name: return_rate
    type: ratio
    numerator: returned_orders
    denominator: order_count
    format: percent
    aliases: [refund rate]
)yaml";

constexpr const char* order_line = R"yaml(
name: order_line
aliases: [line item]
source: {table: public.order_lines}
fields: [{name: id}, {name: order_id}, {name: product_id}, {name: quantity}, {name: unit_price}, {name: discount}]
metrics:
  - name: revenue
    description: What the lines sold for, before discounts.
    agg: sum
    expr: order_line.unit_price * order_line.quantity
    format: currency
    currency: USD
    better: higher
    aliases: [sales, turnover]
  - name: net_revenue
    agg: sum
    expr: order_line.unit_price * order_line.quantity - order_line.discount
    format: currency
    currency: USD
  - {name: units_sold, agg: sum, expr: order_line.quantity, aliases: [units]}
  - {name: cost_of_goods, agg: sum, expr: order_line.quantity * product.cost}
  - {name: shipping_paid, agg: sum_distinct_on, expr: order.shipping_fee, distinct_on: order_line.order_id}
)yaml";

constexpr const char* product = R"yaml(
name: product
aliases: [item]
source: {table: public.products}
fields: [{name: id}, {name: category_id}, {name: price}, {name: cost}, {name: weight_grams}]
dimensions:
  - {name: name}
  - {name: brand}
  - {name: kilograms, expr: product.weight_grams / 1000.0, aliases: [weight]}
internal: [cost]
)yaml";

constexpr const char* stock = R"yaml(
name: stock_snapshot
source: {table: public.stock_snapshots}
default_time_field: taken_on
fields: [{name: product_id}, {name: taken_on}, {name: on_hand}]
dimensions: [{name: warehouse}]
metrics:
  - {name: stock_on_hand, agg: sum, expr: stock_snapshot.on_hand, additivity: level, aliases: [inventory]}
)yaml";

constexpr const char* staff = R"yaml(
name: staff
aliases: [account manager, employee]
source: {table: public.staff}
fields: [{name: id}, {name: hired_on}, {name: boss_id}]
dimensions: [{name: name}, {name: team}]
hide: [salary]
)yaml";

constexpr const char* lens_file = R"yaml(
name: shop
description: What the shop sold, to whom and when.
select:
  entities:
    - customer
    - name: order
      metrics: [order_count, billed_amount, buyers, largest_order, average_shipping_fee, shipped_orders,
                online_billings, offline_billings, average_order_value, online_share]
    - order_line
    - product
    - category
    - tag
    - product_tag
    - staff
    - stock_snapshot
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable: [{measure: profit, aliases: [margin], reason: overheads are not in this database}]
not_for: [{ask: payroll, sibling: people}]
)yaml";

constexpr const char* volume = R"yaml(---
term: volume
status: ambiguous
aliases: [throughput]
possible_mappings:
  - units sold (warehouse view) - order_line.units_sold
  - order count - order.order_count
audiences: {finance: order count, warehouse team: units sold}
---
Finance counts orders; the warehouse counts units.
)yaml";

std::string named_entity(const std::string& name, const std::string& table) {
  return "{name: " + name + ", source: {table: public." + table +
         "}, fields: [{name: id}], dimensions: [{name: name}]}";
}

void relate(lens::Files& files, const std::string& left, const std::string& column,
            const std::string& right, const std::string& verbs = "") {
  files["semantic/relationships/" + left + "__" + right + ".yaml"] =
      "{left: " + left + ", right: " + right + ", on: " + left + "." + column + " = " + right +
      ".id, relationship: many_to_one, verbs: [" + verbs + "]}";
}

std::size_t found(const std::optional<std::size_t>& index, const std::string& name) {
  if (!index) throw std::invalid_argument("the lens has no " + name);
  return *index;
}

}  // namespace

FakeCatalog shop_catalog(const std::vector<std::string>& more_tables) {
  FakeCatalog catalog;
  for (const std::string& definition : more_tables) catalog.tables.push_back(table(definition));
  for (const char* definition : {
           "customers(id integer key, first_name text required, last_name text required, email "
           "text,"
           " company text, city text, country text, segment text, subscribed boolean,"
           " joined_on date, manager_id integer -> staff, card_number text)",
           "orders(id integer key, customer_id integer required -> customers,"
           " ordered_at timestamptz required indexed, shipped_on date, status text required,"
           " channel text, ship_country text, total numeric required, shipping_fee numeric)",
           "order_lines(id integer key, order_id integer required -> orders,"
           " product_id integer required -> products, quantity integer required,"
           " unit_price numeric required, discount numeric required)",
           "products(id integer key, name text required, brand text,"
           " category_id integer -> categories, price numeric, cost numeric, weight_grams integer)",
           "categories(id integer key, name text required)",
           "tags(id integer key, name text required)",
           "product_tags(product_id integer key -> products, tag_id integer key -> tags)",
           "staff(id integer key, name text required, team text, hired_on date,"
           " boss_id integer -> staff, salary numeric)",
           "stock_snapshots(product_id integer key -> products, warehouse text key,"
           " taken_on date key, on_hand integer required)",
       }) {
    catalog.tables.push_back(table(definition));
  }
  return catalog;
}

lens::Files shop_files() {
  lens::Files files = {
      {"lenses/shop/lens.yaml", lens_file},
      {"lenses/shop/queries.yaml", "use_when: [revenue by country, who are our best customers]"},
      {"semantic/entities/customer.yaml", customer},
      {"semantic/entities/order.yaml", order},
      {"semantic/entities/order_line.yaml", order_line},
      {"semantic/entities/product.yaml", product},
      {"semantic/entities/category.yaml", named_entity("category", "categories")},
      {"semantic/entities/tag.yaml", named_entity("tag", "tags")},
      {"semantic/entities/product_tag.yaml",
       "{name: product_tag, source: {table: public.product_tags},"
       " fields: [{name: product_id}, {name: tag_id}]}"},
      {"semantic/entities/staff.yaml", staff},
      {"semantic/entities/stock_snapshot.yaml", stock},
      {"semantic/definitions/volume.md", volume},
      {"semantic/definitions/business_customer.md",
       "---\nterm: business customer\naliases: [B2B]\nabout: customer\n"
       "sql: customer.company IS NOT NULL\nsummary: A customer with a company name.\n---\n"},
      {"semantic/definitions/benelux.md",
       "---\nterm: Benelux\nabout: customer\n"
       "sql: customer.country IN ('Belgium', 'Netherlands', 'Luxembourg')\n---\n"},
      {"semantic/definitions/channels.md",
       "---\nterm: channel names\nabout: order.channel\n"
       "value_aliases: {website: web, mobile: app}\n---\nWhat people call the channels.\n"},
  };
  relate(files, "order", "customer_id", "customer", "placed");
  relate(files, "order_line", "order_id", "order");
  relate(files, "order_line", "product_id", "product", "bought, sold");
  relate(files, "product", "category_id", "category");
  relate(files, "product_tag", "product_id", "product");
  relate(files, "product_tag", "tag_id", "tag", "tagged");
  relate(files, "customer", "manager_id", "staff", "looked after");
  relate(files, "stock_snapshot", "product_id", "product");
  return files;
}

lens::Lens load_lens(lens::Files files, const std::vector<std::string>& more_tables) {
  const auto is_lens = [](const auto& file) { return file.first.ends_with("lens.yaml"); };
  if (std::ranges::none_of(files, is_lens)) {
    files["lenses/test/lens.yaml"] = R"({name: test, select: {entities: ["*"], definitions: "*"}})";
  }
  FakeCatalog catalog = shop_catalog(more_tables);
  lens::Report report;
  std::vector<lens::LoadedLens> lenses = lens::load_project(files, catalog, report);
  report.throw_faults();
  return std::move(lenses.front().lens);
}

const lens::Lens& shop_lens() { return *shared_shop_lens(); }

std::shared_ptr<const lens::Lens> shared_shop_lens() {
  static const auto shop = std::make_shared<const lens::Lens>(load_lens(shop_files()));
  return shop;
}

lens::EntityId entity_id(const lens::Lens& lens, const std::string& entity) {
  return found(lens::find_named(lens.entities, entity), entity);
}

lens::MemberId member_id(const lens::Lens& lens, const std::string& entity,
                         const std::string& member) {
  return found(lens::find_named(lens.entities[entity_id(lens, entity)].members, member), member);
}

lens::MetricId metric_id(const lens::Lens& lens, const std::string& entity,
                         const std::string& metric) {
  return found(lens::find_named(lens.entities[entity_id(lens, entity)].metrics, metric), metric);
}

}  // namespace dst::test
