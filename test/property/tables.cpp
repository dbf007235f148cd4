#include "tables.h"

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>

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

// Fewest turns from a parent to its other children, then fewest hops, then to one row.
std::tuple<int, std::size_t, bool> remoteness(const Route& route) {
  int turns = 0;
  for (std::size_t i = 1; i < route.size(); ++i) {
    if (route[i].to_many && !route[i - 1].to_many) ++turns;
  }
  return {turns, route.size(), fans_out(route)};
}

bool goes_through(const Route& route, EntityId from, const std::vector<EntityId>& via) {
  auto next = via.begin();
  if (next != via.end() && *next == from) ++next;
  for (const Hop& hop : route) {
    if (next != via.end() && *next == hop.to) ++next;
  }
  return next == via.end();
}

}  // namespace

bool fans_out(const Route& route) { return std::ranges::any_of(route, &Hop::to_many); }

Tables::Tables(const lens::Lens& lens) : lens(lens) {
  connection_.query("SET TIME ZONE " + quote_literal(lens.timezone));
}

std::size_t Tables::size(EntityId entity) {
  return column(entity, lens.entities[entity].key.at(0)).size();
}

Data Tables::read(EntityId entity, const lens::Expression& expression, const std::string& suffix) {
  std::string from = source(lens.entities[entity]);
  std::set<EntityId> joined;
  for (const lens::Expression::Piece& piece : expression.pieces) {
    for (const Hop& hop : route(entity, piece.alias.value_or(entity)).value()) {
      if (!joined.insert(hop.to).second) continue;
      from += " LEFT JOIN " + source(lens.entities[hop.to]) + " ON " +
              lens::render(lens.joins[hop.join].on, lens);
    }
  }
  std::vector<std::string> key;
  for (const lens::MemberId id : lens.entities[entity].key) {
    key.push_back(lens::render(lens.entities[entity].members[id].sql, lens));
  }
  const std::string sql = "SELECT (" + lens::render(expression, lens) + ")" + suffix + " FROM " +
                          from + " ORDER BY " + join(key, ", ");
  Data cells;
  for (const Data& row : connection_.query(sql, lens.timezone)) cells.push_back(row.front());
  return cells;
}

Data Tables::read_related(EntityId entity, const lens::Related& related) {
  using Kind = lens::Related::Aggregate;
  using query::Function;
  constexpr std::array functions = {Function::count,  Function::count,   Function::count_distinct,
                                    Function::sum,    Function::average, Function::minimum,
                                    Function::maximum};
  Data cells;
  for (std::size_t row = 0; row < size(entity); ++row) {
    std::vector<std::size_t> rows = {row};
    for (const Hop& hop : route(entity, related.entity).value()) {
      for (const std::size_t from : std::exchange(rows, {})) {
        std::ranges::copy(linked_rows(hop, from), std::back_inserter(rows));
      }
    }
    for (const lens::Expression& filter : related.filters) {
      std::erase_if(rows,
                    [&](auto at) { return column(related.entity, filter)[at].text != "true"; });
    }
    if (related.aggregate >= Kind::first) {
      const Data& times = column(related.entity, lens.entities[related.entity].time.value());
      std::erase_if(rows, [&](std::size_t at) { return times[at].is_null(); });
      std::ranges::sort(rows, {}, [&](std::size_t at) { return std::pair(times[at].number, at); });
    }
    Data values;
    for (const std::size_t at : rows) {
      values.push_back(related.value ? column(related.entity, *related.value)[at] : number(1));
    }
    if (related.aggregate == Kind::any) {
      cells.push_back(parse(rows.empty() ? "false" : "true", Datum::Kind::text));
    } else if (related.aggregate < Kind::first) {
      cells.push_back(aggregate(functions.at(static_cast<std::size_t>(related.aggregate)), values));
    } else if (values.empty()) {
      cells.emplace_back();
    } else {
      cells.push_back(related.aggregate == Kind::first ? values.front() : values.back());
    }
  }
  return cells;
}

const Data& Tables::column(EntityId entity, const lens::Expression& expression) {
  const auto [place, is_new] = columns_.try_emplace({entity, &expression});
  if (is_new) place->second = read(entity, expression);
  return place->second;
}

const Data& Tables::column(EntityId entity, lens::MemberId id) {
  const lens::Member& member = lens.entities[entity].members[id];
  const auto [place, is_new] = columns_.try_emplace({entity, &member.sql});
  if (!is_new) return place->second;
  if (member.related) return place->second = read_related(entity, *member.related);
  const Data stored = place->second = read(entity, member.sql);
  if (member.timezone.empty()) return place->second;
  place->second = read(entity, member.sql, " AT TIME ZONE " + quote_literal(member.timezone));
  for (std::size_t row = 0; row < stored.size(); ++row) {
    place->second[row].stored_ahead = stored[row].number - place->second[row].number;
  }
  return place->second;
}

std::vector<std::size_t> Tables::matching_rows(const Hop& hop, std::size_t row) {
  const lens::Join& link = lens.joins[hop.join];
  const auto side = [&](EntityId entity) -> const Data& {
    const auto& names = entity == link.left ? link.left_columns : link.right_columns;
    return column(entity, member_on(lens.entities[entity], names.at(0)));
  };
  const Datum& ours = side(hop.from)[row];
  const Data& theirs = side(hop.to);
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < theirs.size() && !ours.is_null(); ++i) {
    if (ours == theirs[i]) rows.push_back(i);
  }
  return rows;
}

bool Tables::in_population(EntityId entity, std::size_t row) {
  const auto& filter = lens.entities[entity].population_filter;
  if (filter && column(entity, *filter)[row].text != "true") return false;
  for (std::size_t i = 0; i < lens.joins.size(); ++i) {
    const lens::Join& link = lens.joins[i];
    const bool is_role = lens.entities[link.right].role_of.has_value();
    if (link.left != entity || !link.population_cascades.value_or(!is_role)) continue;
    for (const std::size_t parent : matching_rows({entity, link.right, i}, row)) {
      if (!std::ranges::binary_search(population(link.right), parent)) return false;
    }
  }
  return true;
}

const std::vector<std::size_t>& Tables::population(EntityId entity) {
  const auto [place, is_new] = populations_.try_emplace(entity);
  for (std::size_t row = 0; is_new && row < size(entity); ++row) {
    if (in_population(entity, row)) place->second.push_back(row);
  }
  return place->second;
}

const std::vector<std::size_t>& Tables::linked_rows(const Hop& hop, std::size_t row) {
  const auto [place, is_new] = links_.try_emplace({hop.join, hop.to_many});
  for (std::size_t from = 0; is_new && from < size(hop.from); ++from) {
    std::ranges::set_intersection(matching_rows(hop, from), population(hop.to),
                                  std::back_inserter(place->second.emplace_back()));
  }
  return place->second[row];
}

void Tables::add_routes(Route& start, EntityId from, EntityId to,
                        std::vector<Route>& routes) const {
  if (from == to) return routes.push_back(start);
  for (std::size_t i = 0; i < lens.joins.size(); ++i) {
    const lens::Join& link = lens.joins[i];
    if (link.left != from && link.right != from) continue;
    const EntityId next = link.left == from ? link.right : link.left;
    if (std::ranges::count(start, next, &Hop::from) > 0) continue;
    start.push_back({from, next, i, link.left != from});
    add_routes(start, next, to, routes);
    start.pop_back();
  }
}

const std::optional<Route>& Tables::route(EntityId from, EntityId to,
                                          const std::vector<EntityId>& via) {
  const auto [place, is_new] = routes_.try_emplace({from, to, via});
  if (!is_new) return place->second;
  Route start;
  std::vector<Route> all;
  add_routes(start, from, to, all);
  std::erase_if(all, [&](const Route& one) { return !goes_through(one, from, via); });
  std::ranges::sort(all, {}, remoteness);
  if (all.size() == 1 || (all.size() > 1 && remoteness(all[0]) < remoteness(all[1]))) {
    place->second = all.front();
  }
  return place->second;
}

std::optional<lens::MemberRef> Tables::time_of(EntityId entity) {
  if (const auto own = lens.entities[entity].time) return lens::MemberRef{entity, *own};
  std::optional<lens::MemberRef> nearest;
  for (EntityId other = 0; other < lens.entities.size(); ++other) {
    const std::optional<Route>& way = route(entity, other);
    if (!lens.entities[other].time || !way || fans_out(*way)) continue;
    if (!nearest || way->size() < route(entity, nearest->entity)->size()) {
      nearest = {other, *lens.entities[other].time};
    }
  }
  return nearest;
}

const Datum& Tables::evaluate(const std::string& sql) {
  const auto [place, is_new] = evaluated_.try_emplace(sql);
  try {
    if (is_new) place->second = connection_.query("SELECT " + sql).at(0).at(0);
  } catch (const std::runtime_error& error) {
    if (std::string(error.what()).find("division by zero") == std::string::npos) throw;
  }
  return place->second;
}

}  // namespace dst::property
