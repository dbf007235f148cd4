// A lens's tables in memory. The server only evaluates the lens's SQL, one row at a time.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "connection.h"
#include "lens/lens.h"

namespace dst::property {

using lens::EntityId;

struct Hop {
  EntityId from = 0;
  EntityId to = 0;
  std::size_t join = 0;
  bool to_many = false;
  auto operator<=>(const Hop&) const = default;
};

using Route = std::vector<Hop>;

bool fans_out(const Route& route);

// Each relationship must go from many to one by one column, and each entity must have a key. Rows
// are numbered in the order of that key.
class Tables {
 public:
  explicit Tables(const lens::Lens& lens);

  const lens::Lens& lens;

  std::size_t size(EntityId entity);

  // For each row, in the population or not.
  const Data& column(EntityId entity, const lens::Expression& expression);
  const Data& column(EntityId entity, lens::MemberId member);

  const std::vector<std::size_t>& population(EntityId entity);

  // Those in the population.
  const std::vector<std::size_t>& linked_rows(const Hop& hop, std::size_t row);

  // The nearest. None if there is none, or if two tie.
  const std::optional<Route>& route(EntityId from, EntityId to,
                                    const std::vector<EntityId>& via = {});

  // The entity's time field, or that of its nearest parent.
  std::optional<lens::MemberRef> time_of(EntityId entity);

  // A zero divisor gives NULL.
  const Datum& evaluate(const std::string& sql);

 private:
  Data read(EntityId entity, const lens::Expression& expression, const std::string& suffix = "");
  Data read_related(EntityId entity, const lens::Related& related);
  std::vector<std::size_t> matching_rows(const Hop& hop, std::size_t row);
  bool in_population(EntityId entity, std::size_t row);
  void add_routes(Route& start, EntityId from, EntityId to, std::vector<Route>& routes) const;

  Connection connection_;
  std::map<std::pair<EntityId, const lens::Expression*>, Data> columns_;
  std::map<EntityId, std::vector<std::size_t>> populations_;
  std::map<std::tuple<EntityId, EntityId, std::vector<EntityId>>, std::optional<Route>> routes_;
  std::map<std::pair<std::size_t, bool>, std::vector<std::vector<std::size_t>>> links_;
  std::map<std::string, Datum> evaluated_;
};

}  // namespace dst::property
