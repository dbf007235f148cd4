#include "guard/meaning/columns.h"

#include <algorithm>
#include <set>

namespace dst::guard {
namespace {

constexpr const char* whole_row = "*";

bool has_columns(const std::set<std::string>& names, const lens::Entity& entity,
                 const std::vector<std::string>& columns) {
  return !columns.empty() && std::ranges::all_of(columns, [&](const std::string& column) {
    return names.contains(column_of(entity, column).name);
  });
}

bool has_key_of(const std::set<std::string>& names, const lens::Entity& entity) {
  std::vector<std::string> key;
  for (const lens::MemberId member : entity.key) key.push_back(entity.members[member].column);
  return has_columns(names, entity, key) || has_columns(names, entity, {whole_row});
}

}  // namespace

std::string table_of(const lens::Entity& entity) {
  return entity.schema + "." + entity.table + (entity.role_of ? " as " + entity.name : "");
}

Formula column_of(const lens::Entity& entity, const std::string& column) {
  return column_formula(table_of(entity) + "." + column);
}

Formula row_of(const lens::Entity& entity) { return column_of(entity, whole_row); }

bool is_column_of(const lens::Entity& entity, const std::string& name) {
  return name.starts_with(table_of(entity) + ".");
}

std::optional<lens::MemberRef> member_of(const lens::Lens& lens, const Formula& formula) {
  if (formula.op != Formula::Op::column) return std::nullopt;
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    const lens::Entity& entity = lens.entities[id];
    if (!is_column_of(entity, formula.name)) continue;
    const std::string column = formula.name.substr(table_of(entity).size() + 1);
    const auto member = std::ranges::find(entity.members, column, &lens::Member::column);
    if (member != entity.members.end()) {
      return lens::MemberRef{id, static_cast<lens::MemberId>(member - entity.members.begin())};
    }
  }
  return std::nullopt;
}

std::optional<lens::EntityId> identified_by(const lens::Lens& lens,
                                            const std::vector<Formula>& values,
                                            lens::EntityId from) {
  std::set<std::string> bare;
  for (const Formula& value : values) {
    if (value.op == Formula::Op::column) bare.insert(value.name);
  }
  if (has_key_of(bare, lens.entities[from])) return from;

  const std::set<std::string> read = columns_in({Formula::Op::unknown, values});
  const auto reads_only = [&](lens::EntityId id, std::size_t others) {
    const auto is_other = [&](const auto& name) { return !is_column_of(lens.entities[id], name); };
    return std::ranges::count_if(read, is_other) == static_cast<std::ptrdiff_t>(others);
  };
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    if (has_key_of(bare, lens.entities[id]) && reads_only(id, 0)) return id;
  }
  // A foreign key stands for the row that it refers to.
  for (const lens::Join& join : lens.joins) {
    if (join.right_is_one && has_columns(bare, lens.entities[join.left], join.left_columns) &&
        reads_only(join.right, join.left_columns.size())) {
      return join.right;
    }
    if (join.left_is_one && has_columns(bare, lens.entities[join.right], join.right_columns) &&
        reads_only(join.left, join.right_columns.size())) {
      return join.left;
    }
  }
  return std::nullopt;
}

std::string grain_of(const lens::Lens& lens, lens::EntityId rows, lens::EntityId once) {
  const std::string table = table_of(lens.entities[rows]);
  const std::string parent = table_of(lens.entities[once]);
  return parent == table ? table : table + " once for each " + parent;
}

std::string grain_of(const lens::Lens& lens, lens::EntityId rows,
                     const std::vector<Formula>& values) {
  if (const auto once = identified_by(lens, values, rows)) return grain_of(lens, rows, *once);
  std::set<Residue> identities;
  for (const Formula& value : values) identities.insert(identity(value));
  std::string grain = table_of(lens.entities[rows]) + " once for each";
  for (const Residue one : identities) grain += " " + std::to_string(one.value());
  return grain;
}

}  // namespace dst::guard
