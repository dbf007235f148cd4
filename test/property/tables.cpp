#include "tables.h"

#include <algorithm>
#include <set>

#include "base/quote.h"
#include "base/strings.h"
#include "lens/render.h"

namespace dst::property {
namespace {

std::string source(const lens::Entity& entity) {
  return lens::quote_table(entity) + " AS " + quote_identifier(entity.name);
}

lens::MemberId member_on(const lens::Entity& entity, const std::string& column) {
  return std::ranges::find(entity.members, column, &lens::Member::column) - entity.members.begin();
}

}  // namespace

Tables::Tables(const lens::Lens& lens) : lens(lens) {
  connection_.query("SET TIME ZONE " + quote_literal(lens.timezone));
}

std::size_t Tables::size(EntityId entity) { return column(entity, lens::MemberId{0}).size(); }

std::vector<Cell> Tables::read(EntityId entity, const lens::Expression& expression,
                               const std::string& sql) {
  std::string from = source(lens.entities[entity]);
  std::set<EntityId> joined;
  for (const lens::Expression::Piece& piece : expression.pieces) {
    for (const Hop& hop : route(entity, piece.alias.value_or(entity))) {
      if (!joined.insert(hop.to).second) continue;
      from += " LEFT JOIN " + source(lens.entities[hop.to]) + " ON " +
              lens::render(lens.joins[hop.join].on, lens);
    }
  }
  std::vector<std::string> key;
  for (const lens::MemberId id : lens.entities[entity].key) {
    key.push_back(lens::render(lens.entities[entity].members[id].sql, lens));
  }
  std::vector<Cell> cells;
  const std::string query =
      "SELECT (" + sql + ")::text FROM " + from + " ORDER BY " + join(key, ", ");
  for (const Row& row : connection_.query(query)) cells.push_back(row.front());
  return cells;
}

const std::vector<Cell>& Tables::column(EntityId entity, const lens::Expression& expression) {
  const auto [place, is_new] = columns_.try_emplace({entity, &expression});
  if (is_new) place->second = read(entity, expression, lens::render(expression, lens));
  return place->second;
}

const std::vector<Cell>& Tables::column(EntityId entity, lens::MemberId id) {
  const lens::Member& member = lens.entities[entity].members[id];
  const auto [place, is_new] = members_.try_emplace(&member);
  if (!is_new) return place->second;
  std::string sql = lens::render(member.sql, lens);
  if (!member.timezone.empty()) sql += " AT TIME ZONE " + quote_literal(member.timezone);
  return place->second = read(entity, member.sql, sql);
}

bool Tables::in_population(EntityId entity, std::size_t row) {
  const auto& filter = lens.entities[entity].population_filter;
  if (filter && column(entity, *filter)[row] != "true") return false;
  for (std::size_t i = 0; i < lens.joins.size(); ++i) {
    const lens::Join& link = lens.joins[i];
    if (link.left != entity || link.population_cascades == false) continue;
    for (const std::size_t parent : linked_rows({entity, link.right, i}, row)) {
      if (!in_population(link.right, parent)) return false;
    }
  }
  return true;
}

const std::vector<std::size_t>& Tables::linked_rows(const Hop& hop, std::size_t row) {
  const auto [place, is_new] = links_.try_emplace({hop.from, hop.to});
  if (is_new) {
    const lens::Join& link = lens.joins[hop.join];
    const auto side = [&](EntityId entity) {
      const auto& names = entity == link.left ? link.left_columns : link.right_columns;
      return column(entity, member_on(lens.entities[entity], names.at(0)));
    };
    const std::vector<Cell> theirs = side(hop.to);
    for (const Cell& ours : side(hop.from)) {
      std::vector<std::size_t>& rows = place->second.emplace_back();
      for (std::size_t i = 0; i < theirs.size(); ++i) {
        if (ours && ours == theirs[i]) rows.push_back(i);
      }
    }
  }
  return place->second[row];
}

bool Tables::find_route(EntityId from, EntityId to, std::vector<Hop>& route) const {
  if (from == to) return true;
  for (std::size_t i = 0; i < lens.joins.size(); ++i) {
    const lens::Join& link = lens.joins[i];
    if ((link.left != from && link.right != from) || (!route.empty() && route.back().join == i))
      continue;
    const bool forward = link.left == from;
    route.push_back({from, forward ? link.right : link.left, i, !forward});
    if (find_route(route.back().to, to, route)) return true;
    route.pop_back();
  }
  return false;
}

const std::vector<Hop>& Tables::route(EntityId from, EntityId to) {
  const auto [place, is_new] = routes_.try_emplace({from, to});
  if (is_new) find_route(from, to, place->second);
  return place->second;
}

std::optional<plan::Field> Tables::time_of(EntityId entity) {
  for (EntityId other = 0; other < lens.entities.size(); ++other) {
    const auto time = lens.entities[other].time;
    if (time && std::ranges::none_of(route(entity, other), &Hop::to_many))
      return plan::Field{other, time};
  }
  return std::nullopt;
}

Cell Tables::evaluate(const std::string& sql) {
  return connection_.query("SELECT " + sql).at(0).at(0);
}

}  // namespace dst::property
