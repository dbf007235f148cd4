// What the rows of a table are called, where its name says more than that.
#include <algorithm>
#include <map>

#include "base/lists.h"
#include "language/en/indexer.h"
#include "language/en/word_lists.h"

namespace dst::en {
namespace {

bool names_nothing(const std::string& word) {
  return word.size() < 2 || is_generic_name(text::singular(word)) ||
         is_any(text::singular(word), {"count", "total"});
}

// "branch", for the key branch_id.
std::string noun_of_key(const lens::Entity& entity) {
  if (entity.key.size() != 1) return {};
  Words words = words_of(entity.members[entity.key[0]].name);
  if (words.size() < 2 || !is_any(words.back(), {"id", "key", "sk"})) return {};
  words.pop_back();
  return is_table_jargon(words.back()) || names_nothing(words.back())
             ? ""
             : text::singular(join(words, " "));
}

// "book", for rows of book_club that have a book_title.
std::string noun_of_title(const lens::Entity& entity) {
  const Words name = words_of(entity.name);
  const auto is_title = [&](const lens::Member& member) {
    const Words words = words_of(member.name);
    return words.size() == 2 && words[0] == name[0] && is_any(words[1], {"name", "title"});
  };
  return name.size() > 1 && std::ranges::any_of(entity.members, is_title) ? name[0] : "";
}
Words nouns_in(const lens::Entity& entity) {
  const Words whole = words_of(entity.name);
  Words words(whole.begin(), std::ranges::find_if(whole, is_preposition));
  while (words.size() > 1 && is_table_jargon(words.back())) words.pop_back();
  Words nouns;
  if (words.empty() || names_nothing(words.back())) return nouns;
  for (auto head = words.begin() + (words == whole ? 1 : 0); head < words.end(); ++head)
    nouns.push_back(text::singular(join(Words(head, words.end()), " ")));
  return nouns;
}

}  // namespace

// "orders" for raw_orders, and "cards" for customer_cards, where nothing else is called so.
void Indexer::add_heads() {
  std::map<std::string, std::vector<lens::EntityId>> heads;
  for (lens::EntityId id = 0; id < lens_.entities.size(); ++id) {
    const lens::Entity& entity = lens_.entities[id];
    if (entity.role_of) continue;
    for (const std::string& noun : nouns_in(entity)) add_once(heads[noun], id);
    if (const std::string noun = noun_of_title(entity); !noun.empty()) add_once(heads[noun], id);
    const std::string key = noun_of_key(entity);
    const std::string name = text::singular(text::name_words(entity.name));
    if (key.empty() || key == name) continue;
    add_once(heads[key], id);
    if (name.find(key) == std::string::npos) add_once(heads[name + " " + key], id);
  }
  for (auto& [head, entities] : heads) {
    const auto is_taken = [](const Sense& sense) {
      return sense.origin <= Sense::Origin::alias && sense.kind != Sense::Kind::event &&
             sense.kind != Sense::Kind::verb;
    };
    prefer(entities, [&, &head = head](lens::EntityId id) {
      return noun_of_key(lens_.entities[id]) == head;
    });
    prefer(entities, [&](lens::EntityId id) { return !is_bridge(lens_, id); });
    if (entities.size() == 1 && std::ranges::none_of(vocabulary_.senses(head), is_taken))
      add(head, {Sense::Kind::entity, entities[0], 0, Sense::Origin::last_word});
  }
}

}  // namespace dst::en
