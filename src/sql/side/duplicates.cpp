#include "sql/side/duplicates.h"

#include "base/quote.h"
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

}  // namespace

std::string multiplies_rows_sql(const lens::Lens& lens, const lens::Join& join,
                                lens::EntityId many) {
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
  if (repeated.group_by.empty()) return std::nullopt;
  return "SELECT pg_catalog.count(*) > 0 FROM (" + repeated.text() + ") AS repeated";
}

}  // namespace dst::sql
