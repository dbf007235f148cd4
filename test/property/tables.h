// A lens's tables in memory. The server only evaluates expressions, one row at a time.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "connection.h"
#include "lens/lens.h"
#include "plan/plan.h"

namespace dst::property {

using lens::EntityId;

struct Hop {
  EntityId from = 0;
  EntityId to = 0;
  std::size_t join = 0;
  bool to_many = false;
};

// The lens's relationships must form a tree, each from many to one, and each of its entities must
// have a key.
class Tables {
 public:
  explicit Tables(const lens::Lens& lens);

  const lens::Lens& lens;

  std::size_t size(EntityId entity);

  // For each row, as text. A time is on the lens's clock.
  const std::vector<Cell>& column(EntityId entity, const lens::Expression& expression);
  const std::vector<Cell>& column(EntityId entity, lens::MemberId member);

  bool in_population(EntityId entity, std::size_t row);
  const std::vector<std::size_t>& linked_rows(const Hop& hop, std::size_t row);

  const std::vector<Hop>& route(EntityId from, EntityId to);

  // The entity's time field, or that of a parent.
  std::optional<plan::Field> time_of(EntityId entity);

  Cell evaluate(const std::string& sql);

 private:
  std::vector<Cell> read(EntityId entity, const lens::Expression& expression,
                         const std::string& sql);
  bool find_route(EntityId from, EntityId to, std::vector<Hop>& route) const;

  Connection connection_;
  std::map<std::pair<EntityId, const lens::Expression*>, std::vector<Cell>> columns_;
  std::map<const lens::Member*, std::vector<Cell>> members_;
  std::map<std::pair<EntityId, EntityId>, std::vector<Hop>> routes_;
  std::map<std::pair<EntityId, EntityId>, std::vector<std::vector<std::size_t>>> links_;
};

}  // namespace dst::property
