#include "sql/side/duplicates.h"

#include "base/quote.h"
#include "base/strings.h"
#include "lens/grains.h"
#include "lens/render.h"
#include "query/expressions.h"
#include "sql/select.h"

namespace dst::sql {
namespace {

using lens::EntityId;
using query::columns_read;

// Only the columns that the join reads, since the caller may have no grant on the others.
std::string filtered_table(const lens::Lens& lens, const lens::Join& join, EntityId id) {
  const lens::Entity& entity = lens.entities[id];
  const std::string alias = " AS " + quote_identifier(entity.name);
  if (!entity.population_filter) return quote_table(entity) + alias;
  Select rows{.from = {quote_table(entity) + alias},
              .where = {render(*entity.population_filter, lens)}};
  for (const std::string& column : columns_read(join.on, id)) {
    rows.items.push_back(quote_identifier(column));
  }
  return "(" + rows.text() + ")" + alias;
}

std::string overlapping_versions_sql(const lens::Lens& lens, const lens::Join& link) {
  const lens::Entity& entity = lens.entities[link.right];
  const std::string from = render(at_its_grain(entity.members[entity.valid->from]), lens);
  const std::string to = render(at_its_grain(entity.members[entity.valid->to]), lens);
  Select versions{.from = {aliased_table(entity)},
                  .where = {from + " IS NOT NULL", any_of({to + " IS NULL", to + " > " + from})}};
  if (entity.population_filter)
    versions.where.push_back(bracket(render(*entity.population_filter, lens)));
  // Where the join equates no plain column, any two versions may meet one row.
  std::vector<std::string> key;
  for (const std::string& column : link.right_equated) {
    versions.where.push_back(key.emplace_back(quote_identifier(column)) + " IS NOT NULL");
  }
  const std::string window =
      (key.empty() ? "" : "PARTITION BY " + join(key, ", ") + " ") + "ORDER BY " + from;
  versions.items = {named(to, "ends"),
                    named("pg_catalog.lead(" + from + ") OVER (" + window + ")", "next_begins")};
  return "SELECT pg_catalog.count(*) > 0 FROM (" + versions.text() +
         ") AS versions WHERE next_begins < ends OR next_begins IS NOT NULL AND ends IS NULL";
}

}  // namespace

std::string multiplies_rows_sql(const lens::Lens& lens, const lens::Join& join,
                                lens::EntityId many) {
  if (join.at_row_time) return overlapping_versions_sql(lens, join);
  const std::string count = "SELECT pg_catalog.count(*) FROM " + filtered_table(lens, join, many);
  const lens::EntityId one = many == join.left ? join.right : join.left;
  return "SELECT (" + count + "\nLEFT JOIN " + filtered_table(lens, join, one) + " ON " +
         render(join.on, lens) + ")\n> (" + count + ")";
}

std::optional<std::string> repeats_key_sql(const lens::Lens& lens, const lens::Join& join,
                                           lens::EntityId many) {
  const bool from_left = many == join.left;
  Select repeated{.from = {filtered_table(lens, join, from_left ? join.right : join.left)},
                  .having = {"pg_catalog.count(*) > 1"}};
  for (const std::string& column : from_left ? join.right_equated : join.left_equated) {
    repeated.group_by.push_back(quote_identifier(column));
    repeated.where.push_back(quote_identifier(column) + " IS NOT NULL");
  }
  if (repeated.group_by.empty() || join.at_row_time) return std::nullopt;
  return "SELECT pg_catalog.count(*) > 0 FROM (" + repeated.text() + ") AS repeated";
}

}  // namespace dst::sql
