#include "guard/inspection.h"

namespace dst::guard {

std::vector<lens::EntityId> entities_of(const lens::Lens& lens, const TableColumn& column) {
  std::vector<lens::EntityId> found;
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    const lens::Entity& entity = lens.entities[id];
    if (entity.schema != column.schema || entity.table != column.table) continue;
    if (entity.name == column.alias) return {id};
    found.push_back(id);
  }
  return found;
}

std::vector<lens::Reference> members_of(const lens::Lens& lens, const TableColumn& column) {
  std::vector<lens::Reference> found;
  for (const lens::EntityId entity : entities_of(lens, column)) {
    const std::vector<lens::Member>& members = lens.entities[entity].members;
    for (lens::MemberId id = 0; id < members.size(); ++id) {
      if (members[id].column == column.name) found.push_back({entity, id});
    }
  }
  return found;
}

}  // namespace dst::guard
