// What a draft calls each table.
#include <algorithm>
#include <map>

#include "base/strings.h"
#include "lens/draft/parts.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens::draft {
namespace {

// It leaves room for a role within the limit on a name.
constexpr std::size_t longest_name = 48;

Words shortened(Words words) {
  while (join(words, "_").size() > longest_name) words.pop_back();
  return words.empty() ? Words{"entity"} : words;
}

Words in_singular(Words words) {
  words.back() = text::singular(words.back());
  return words;
}

Words bare_words(const Words& whole) {
  Words bare = in_singular(whole);
  if (bare.size() > 1 && is_any(bare.front(), "tbl,dim,fact,fct,vw")) bare.erase(bare.begin());
  return bare;
}

// The singular with no prefix such as dim_, else the nearest name that is free.
Words free_words(const Words& whole, const std::multiset<std::string>& taken) {
  const Words singular = in_singular(whole);
  const Words bare = bare_words(whole);
  const auto is_free = [&](const Words& words) { return !taken.contains(join(words, "_")); };
  for (const Words& words : {bare, singular, whole}) {
    if (is_free(words)) return words;
  }
  Words numbered = singular;
  numbered.emplace_back();
  for (int n = 2; numbered.back().empty() || !is_free(numbered); ++n) {
    numbered.back() = std::to_string(n);
  }
  return numbered;
}

// It holds two keys, and at most its own key and some dates beside them.
bool only_pairs(const Entity& entity, const std::vector<const Link*>& links) {
  return links.size() == 2 && std::ranges::all_of(entity.fields, [&](const Field& field) {
           const std::string& name = field.column->name;
           return contains(links[0]->key.columns, name) || contains(links[1]->key.columns, name) ||
                  entity.key == std::vector{name} || is_time(field.column->type);
         });
}

}  // namespace

std::vector<Entity> name_entities(const std::vector<Table>& tables) {
  // An entity cannot have the name of another's table.
  std::multiset<std::string> taken;
  std::map<Words, std::set<std::string>> schemas;
  for (const Table& table : tables) {
    taken.insert(lower(table.name));
    schemas[bare_words(shortened(words_of(table.name)))].insert(table.schema);
  }
  std::vector<Entity> entities;
  for (const Table& table : tables) {
    const std::string own = lower(table.name);
    taken.erase(taken.find(own));
    const Words plain = shortened(words_of(table.name));
    // Neither of two schemas has the better claim to a name.
    const bool is_shared = schemas[bare_words(plain)].size() > 1;
    const Words words = free_words(
        is_shared ? shortened(words_of(table.schema + " " + phrase(bare_words(plain)))) : plain,
        taken);
    entities.push_back({&table, join(words, "_"), words, noun_of(plain)});
    taken.insert({own, entities.back().name});
  }
  return entities;
}

// "Post tags" are tags, so the table that pairs them must not be called that.
void name_bridges(Draft& draft) {
  std::vector<std::vector<const Link*>> outward(draft.entities.size());
  for (const Link& link : draft.links) outward[link.left].push_back(&link);
  std::set<std::string> taken;
  for (const Entity& entity : draft.entities)
    taken.insert({entity.name, lower(entity.table->name)});
  for (std::size_t i = 0; i < draft.entities.size(); ++i) {
    Entity& entity = draft.entities[i];
    if (!only_pairs(entity, outward[i])) continue;
    const Words& one = draft.entities[outward[i][0]->right].noun;
    const Words& other = draft.entities[outward[i][1]->right].noun;
    Words noun = entity.noun;
    for (std::string& word : noun) word = text::singular(word);
    const std::string joined = join(noun, "");
    const bool names_both =
        joined == join(one, "") + join(other, "") || joined == join(other, "") + join(one, "");
    entity.is_bridge = names_both || entity.key.size() != 1;
    if (!names_both || !taken.insert(entity.name + "_link").second) continue;
    entity.name += "_link";
    entity.words.emplace_back("link");
  }
}

}  // namespace dst::lens::draft
