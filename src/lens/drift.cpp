#include "lens/drift.h"

#include <algorithm>
#include <charconv>
#include <climits>
#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "base/error.h"
#include "base/quote.h"

namespace dst::lens {
namespace {

using ColumnsByName = std::map<std::string_view, const TableColumn*>;

bool is_same_kind(Type before, Type now) {
  const auto is_plain_number = [](Type type) { return is_numeric(type) && type != Type::money; };
  return before == now || (is_plain_number(before) && is_plain_number(now)) ||
         (is_time(before) && is_time(now));
}

// The type of a computed time is known only from the apply.
bool feeds_a_computed_time(const Lens& lens, EntityId entity, const std::string& column) {
  const std::string suffix = "." + quote_identifier(column);
  const auto is_fed = [&](const Member& member) {
    if (!member.column.empty() || !is_time(member.type)) return false;
    const auto reads = [&](const Expression::Piece& before, const Expression::Piece& after) {
      return before.alias == entity && after.text.starts_with(suffix);
    };
    const auto& pieces =
        (member.related && member.related->value ? *member.related->value : member.sql).pieces;
    return std::ranges::adjacent_find(pieces, reads) != pieces.end();
  };
  return std::ranges::any_of(
      lens.entities, [&](const Entity& one) { return std::ranges::any_of(one.members, is_fed); });
}

// The last number in a type's brackets: a scale or a length.
int last_modifier(std::string_view type) {
  int number = INT_MAX;
  if (const std::size_t before = type.find_last_of("(,"); before != std::string_view::npos) {
    std::from_chars(type.data() + before + 1, type.data() + type.size(), number);
  }
  return number;
}

std::optional<int> decimals_of(std::string_view type) {
  if (type == "smallint" || type == "integer" || type == "bigint") return 0;
  if (type == "real") return INT_MAX - 1;
  const bool is_fractional =
      type == "double precision" || type == "numeric" || type.starts_with("numeric(");
  return is_fractional ? std::optional(last_modifier(type)) : std::nullopt;
}

std::optional<int> length_of(std::string_view type) {
  const bool is_string = type == "text" || type == "bpchar" || type == "character varying" ||
                         type.starts_with("character(") || type.starts_with("character varying(");
  return is_string ? std::optional(last_modifier(type)) : std::nullopt;
}

Type time_type_of(std::string_view type) {
  if (type == "date") return Type::date;
  if (!type.starts_with("timestamp") || !type.ends_with("time zone")) return Type::other;
  return type.ends_with("without time zone") ? Type::timestamp : Type::timestamptz;
}

class Drift {
 public:
  explicit Drift(const Lens& applied) : applied_(applied) {}

  void follow_entity(EntityId id, const Table& table) {
    check_interrupts();
    const Entity& entity = applied_.entities[id];
    ColumnsByName columns;
    for (const TableColumn& column : table.columns) columns[column.name] = &column;
    for (const auto& [name, sql_type] : entity.readable_columns) {
      const auto found = columns.find(name);
      if (found == columns.end() || found->second->sql_type == sql_type) continue;
      changed().entities[id].retyped_columns[name] = sql_type;
      changed().entities[id].readable_columns[name] = found->second->sql_type;
    }
    for (MemberId member = 0; member < entity.members.size(); ++member) {
      const auto found = columns.find(entity.members[member].column);
      if (found != columns.end()) follow_member(id, member, *found->second);
    }
    if (proves_key(table, entity) == entity.key_unproven) {
      changed().entities[id].key_unproven = !entity.key_unproven;
    }
  }

  void follow_join(std::size_t index, const Table& left, const Table& right) {
    const Join& join = applied_.joins[index];
    const bool left_unproven = join.left_is_one && !left.is_unique(join.left_equated);
    const bool right_unproven = join.right_is_one && !right.is_unique(join.right_equated);
    const bool stays_blocked = !join.blocked.empty() && (left_unproven || right_unproven);
    if (left_unproven == join.left_unproven && right_unproven == join.right_unproven &&
        stays_blocked != join.blocked.empty()) {
      return;
    }
    Join& now = changed().joins[index];
    now.left_unproven = left_unproven;
    now.right_unproven = right_unproven;
    if (!stays_blocked) now.blocked.clear();
  }

  std::optional<Lens> result() && { return std::move(changed_); }

 private:
  // Most lenses have no drift, and are never copied.
  Lens& changed() { return changed_ ? *changed_ : changed_.emplace(applied_); }

  void follow_member(EntityId entity, MemberId id, const TableColumn& column) {
    const auto facts_of = [](auto& member) {
      return std::tie(member.type, member.not_null, member.indexed, member.is_enum, member.labels,
                      member.collation);
    };
    const auto facts =
        std::tie(column.type, column.not_null, column.indexed, column.enumeration.is_enum,
                 column.enumeration.labels, column.collation);
    const Member& member = applied_.entities[entity].members[id];
    if (facts_of(member) == facts) return;
    const bool is_sound =
        is_same_kind(member.type, column.type) &&
        (member.type == column.type || !feeds_a_computed_time(applied_, entity, column.name));
    if (is_sound) {
      facts_of(changed().entities[entity].members[id]) = facts;
    } else {
      changed().entities[entity].unsound_columns.push_back(column.name);
    }
  }

  const Lens& applied_;
  std::optional<Lens> changed_;
};

}  // namespace

bool proves_key(const Table& table, const Entity& entity) {
  std::vector<std::string> columns;
  columns.reserve(entity.key.size());
  for (const MemberId member : entity.key) columns.push_back(entity.members[member].column);
  return table.is_unique(columns);
}

bool alters_values(std::string_view declared, std::string_view actual) {
  for (const auto room_of : {decimals_of, length_of}) {
    const std::optional<int> room = room_of(declared);
    const std::optional<int> needed = room_of(actual);
    if (room && needed) return *room < *needed;
  }
  const Type here = time_type_of(declared);
  const Type there = time_type_of(actual);
  return is_time(here) && is_time(there) && here != there;
}

std::optional<Lens> with_drift(const Lens& applied, const std::vector<const Table*>& tables) {
  Drift drift(applied);
  for (EntityId id = 0; id < applied.entities.size(); ++id) {
    if (tables[id] != nullptr) drift.follow_entity(id, *tables[id]);
  }
  for (std::size_t i = 0; i < applied.joins.size(); ++i) {
    const Table* left = tables[applied.joins[i].left];
    const Table* right = tables[applied.joins[i].right];
    if (left != nullptr && right != nullptr) drift.follow_join(i, *left, *right);
  }
  return std::move(drift).result();
}

}  // namespace dst::lens
