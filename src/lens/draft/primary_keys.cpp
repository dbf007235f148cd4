// The key of a table that declares none.
#include <algorithm>

#include "base/strings.h"
#include "lens/draft/parts.h"
#include "lens/draft/targets.h"

namespace dst::lens::draft {
namespace {

// Fewer may be unique by chance.
constexpr std::size_t enough_rows = 3;
constexpr std::size_t enough_pairs = 20;

// Smaller is surer.
enum class KeyRank { id, own_id, own_code, first, none };

KeyRank rank_key(const Draft& draft, const Entity& entity, const Field& field) {
  const KeyName name = key_name(field.words);
  if (name.mark.empty() || !may_be_key(field)) return KeyRank::none;
  const bool is_id = is_any(name.mark, "id,key,pk,sk");
  const bool is_first = &field == &entity.fields.front();
  if (name.stem.empty()) return is_id ? KeyRank::id : is_first ? KeyRank::first : KeyRank::none;
  const bool leads = is_first && field.profile.filled >= enough_rows;
  const Naming how = naming(name.stem, entity.noun);
  // The order_id of purchase_orders is its own, but that of returned_orders is not.
  const bool may_be_anothers =
      how != Naming::whole &&
      (draft.nouns.contains(join(name.stem, "")) ||
       (entity.noun.size() > name.stem.size() && draft.nouns.contains(entity.noun.back())));
  // o_orderkey has its table's prefix before it.
  if (how >= Naming::abbreviation ||
      (is_first && naming({name.stem.back()}, entity.noun) >= Naming::abbreviation)) {
    if (may_be_anothers && !leads) return KeyRank::none;
    return is_id ? KeyRank::own_id : KeyRank::own_code;
  }
  return leads && !draft.nouns.contains(join(name.stem, "")) ? KeyRank::first : KeyRank::none;
}

bool tells_rows_apart(const Draft& draft, const Entity& entity, const Field& field, KeyRank rank) {
  const Profile& profile = field.profile;
  if (field.column->not_null && entity.table->is_unique({field.column->name})) return true;
  if (!profile.is_known) return false;
  if (profile.filled == 0 && !profile.has_gaps) return rank <= KeyRank::own_id;  // No rows yet.
  return profile.is_unique() &&
         (entity.is_sampled_whole ||
          draft.context.data->is_unique(*entity.table, {field.column->name}));
}

// The first two columns, as in (order_no, line_no).
std::vector<std::string> leading_pair(const Draft& draft, const Entity& entity) {
  std::vector<std::string> pair;
  for (const Field& field : entity.fields) {
    const bool is_part = may_be_key(field) && !key_name(field.words).mark.empty();
    if (!is_part || field.profile.has_gaps || field.profile.filled < enough_pairs ||
        field.profile.is_unique())
      break;
    pair.push_back(field.column->name);
    if (pair.size() == 2 && draft.context.data->is_unique(*entity.table, pair)) return pair;
  }
  return {};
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
  entity.key = leading_pair(draft, entity);
  entity.key_is_inferred = true;
}

}  // namespace dst::lens::draft
