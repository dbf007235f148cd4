// The key of a table that declares none.
#include <algorithm>

#include "base/strings.h"
#include "lens/draft/parts.h"
#include "lens/draft/targets.h"

namespace dst::lens::draft {
namespace {

// Smaller is surer.
enum class KeyRank { id, own_id, own_code, first, none };

KeyRank rank_key(const Draft& draft, const Entity& entity, const Field& field) {
  const KeyName name = key_name(field.words);
  if (name.mark.empty() || !may_be_key(field)) return KeyRank::none;
  const bool is_id = is_any(name.mark, "id,key,pk,sk");
  const bool is_first = &field == &entity.fields.front();
  if (name.stem.empty()) return is_id ? KeyRank::id : is_first ? KeyRank::first : KeyRank::none;
  const Naming how = naming(name.stem, entity.noun);
  const bool names_other = draft.nouns.contains(join(name.stem, ""));
  // o_orderkey has its table's prefix before it.
  if (how >= Naming::head || (how == Naming::abbreviation && !names_other) ||
      (is_first && naming({name.stem.back()}, entity.noun) >= Naming::abbreviation)) {
    return is_id ? KeyRank::own_id : KeyRank::own_code;
  }
  // A few rows may be unique in any column by chance.
  constexpr std::size_t enough_rows = 5;
  return is_first && !names_other && field.profile.filled >= enough_rows ? KeyRank::first
                                                                         : KeyRank::none;
}

bool tells_rows_apart(const Draft& draft, const Entity& entity, const Field& field, KeyRank rank) {
  const Profile& profile = field.profile;
  if (field.column->not_null && entity.table->is_unique({field.column->name})) return true;
  if (!profile.is_known) return false;
  if (profile.filled == 0 && !profile.has_gaps) return rank <= KeyRank::own_id;  // No rows yet.
  return profile.is_unique() && (entity.is_sampled_whole ||
                                 draft.context.data->is_unique(*entity.table, field.column->name));
}

}  // namespace

void find_primary_key(const Draft& draft, Entity& entity) {
  const std::vector<std::string>& declared = entity.table->primary_key;
  if (!declared.empty()) {
    if (std::ranges::all_of(declared, [&](const auto& name) { return entity.field(name); }))
      entity.key = declared;
    return;
  }
  std::vector<std::pair<KeyRank, const Field*>> ranked;
  for (const Field& field : entity.fields) {
    const KeyRank rank = rank_key(draft, entity, field);
    if (rank != KeyRank::none) ranked.emplace_back(rank, &field);
  }
  std::ranges::sort(ranked);
  for (const auto& [rank, field] : ranked) {
    if (!tells_rows_apart(draft, entity, *field, rank)) continue;
    entity.key = {field->column->name};
    entity.key_is_inferred = true;
    return;
  }
}

}  // namespace dst::lens::draft
