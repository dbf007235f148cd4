// Relationships from foreign keys, with a role wherever two keys link the same pair of tables.
#include <algorithm>
#include <map>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "lens/draft/parts.h"
#include "lens/limits.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens::draft {
namespace {

// "support rep" for support_rep_id. Of a composite key, the last column says most.
Words words_for_target(const ForeignKey& key, const std::set<std::string>& nouns) {
  Words words = column_words(key.columns.back(), nouns);
  if (!words.empty() && is_any(words.back(), "id,key,fk,sk,code,cd,no,nbr,num,number,ref,uuid"))
    words.pop_back();
  if (!words.empty() && is_any(words.front(), "id,fk")) words.erase(words.begin());
  if (!words.empty()) words.back() = text::singular(words.back());
  return words;
}

// The words that the key adds to its target's name.
Words extra_words(const Link& link, const Entity& target) {
  Words words = link.words;
  std::erase_if(words, [&](const std::string& word) {
    return contains(target.words, word) || word == join(target.words, "") ||
           (word.size() > 2 && naming({word}, target.noun) == Naming::abbreviation);
  });
  return words;
}

bool is_plainly_named(const Link& link, const Entity& target) {
  return extra_words(link, target).empty() || link.key.columns == link.key.target_columns;
}

bool can_name_all(const std::vector<std::string>& columns) {
  return std::ranges::all_of(columns, [](const std::string& name) { return name == trim(name); });
}

// `names` are the entities'. `roles` are those that this pair of tables already has.
void give_role(Link& link, const std::vector<Entity>& entities, const std::set<std::string>& names,
               std::set<std::string>& roles) {
  const Entity& target = entities[link.right];
  const Words extra = extra_words(link, target);
  std::string role = extra.empty() ? entities[link.left].name : join(extra, "_");
  if (is_any(phrase(extra), "reports to,report to,reportsto,mgr")) {
    role = "manager";
    link.aliases = {"boss", "supervisor"};
  }
  if (role == "dest") role = "destination";
  if (role == "src") role = "source";
  constexpr std::size_t room_for_number = 4;
  if (!is_plain_name(role) ||
      target.name.size() + role.size() + room_for_number > limit::name_bytes) {
    if (!extra.empty()) link.aliases.push_back(phrase(extra));
    role = "other";
  }
  link.role = role;
  for (int n = 2; names.contains(target.name + "_" + link.role) || !roles.insert(link.role).second;
       ++n) {
    link.role = role + "_" + std::to_string(n);
  }
}

// Of the keys between two tables, only one can do without a role. Declared ones come first.
void give_roles(const std::vector<Link*>& pair, const std::vector<Entity>& entities,
                const std::set<std::string>& names) {
  const Link* plain = nullptr;
  if (pair.front()->left != pair.front()->right) {
    const auto named = std::ranges::find_if(
        pair, [&](const Link* link) { return is_plainly_named(*link, entities[link->right]); });
    const bool has_one_declared = !pair[0]->is_inferred && pair[1]->is_inferred;
    plain = named != pair.end() ? *named : has_one_declared ? pair[0] : nullptr;
  }
  std::set<std::string> roles;
  for (Link* link : pair) {
    if (link != plain) give_role(*link, entities, names, roles);
  }
}

// Whether each row has one of the target's to itself, as a land has its capital.
bool singles_out(const Link& link, const std::vector<Entity>& entities) {
  const Field* column = entities[link.left].field(link.key.columns.back());
  const Field* key = entities[link.right].field(link.key.target_columns.back());
  // A billing address is still the address, through which its city is reached.
  return extra_words(link, entities[link.right]) == link.words && column != nullptr &&
         key != nullptr && column->profile.distinct > 1 &&
         column->profile.distinct == column->profile.filled &&
         key->profile.distinct >= 2 * column->profile.distinct;
}

// The only key between two tables may be named for a role, which then gets a link of its own beside
// the plain one. It is a name for the whole target only if the target's key has it too.
void name_lone_roles(Draft& draft, const std::set<std::string>& names,
                     const std::vector<Link*>& lone) {
  std::set<std::string> taken = {""};
  for (const Entity& entity : draft.entities) taken.insert(phrase(entity.words));
  std::map<std::size_t, std::size_t> inward;
  for (const Link& link : draft.links) inward[link.right] += link.left == link.right ? 0 : 1;
  std::vector<Link> added;
  for (Link* link : lone) {
    Entity& target = draft.entities[link->right];
    if (extra_words(*link, target).empty() || taken.contains(phrase(link->words))) continue;
    std::set<std::string> roles;
    if (is_plainly_named(*link, target)) {
      if (inward[link->right] > 1) continue;
      target.aliases.push_back(phrase(link->words));
      taken.insert(phrase(link->words));
    } else if (join(link->words, "").size() > 2 &&
               naming(extra_words(*link, target), draft.entities[link->left].noun) ==
                   Naming::none) {
      give_role(singles_out(*link, draft.entities) ? *link : added.emplace_back(*link),
                draft.entities, names, roles);
    }
  }
  draft.links.insert(draft.links.end(), added.begin(), added.end());
}

}  // namespace

void add_declared_links(Draft& draft) {
  const std::vector<Entity>& entities = draft.entities;
  std::map<std::pair<std::string, std::string>, std::size_t> by_table;
  for (std::size_t i = 0; i < entities.size(); ++i) {
    by_table[{entities[i].table->schema, entities[i].table->name}] = i;
  }
  for (std::size_t left = 0; left < entities.size(); ++left) {
    for (const ForeignKey& key : entities[left].table->foreign_keys) {
      const auto right = by_table.find({key.target_schema, key.target_table});
      if (right != by_table.end() && can_name_all(key.columns) &&
          can_name_all(key.target_columns)) {
        draft.links.push_back({left, right->second, key});
      }
    }
  }
}

void mark_linked(Draft& draft) {
  for (const Link& link : draft.links) {
    draft.entities[link.left].refers_to_others = true;
    for (Field& field : draft.entities[link.right].fields) {
      if (link.key.target_columns == std::vector{field.column->name}) field.is_referred_to = true;
    }
  }
}

void name_links(Draft& draft) {
  std::set<std::string> names;
  for (const Entity& entity : draft.entities) names.insert(entity.name);
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Link*>> pairs;
  for (Link& link : draft.links) {
    link.words = words_for_target(link.key, draft.nouns);
    link.one_to_one = draft.entities[link.left].table->is_unique(link.key.columns);
    pairs[std::minmax(link.left, link.right)].push_back(&link);
  }
  std::vector<Link*> lone;
  for (const auto& [ends, pair] : pairs) {
    check_interrupts();
    if (pair.size() > 1 || ends.first == ends.second) {
      give_roles(pair, draft.entities, names);
    } else {
      lone.push_back(pair.front());
    }
  }
  name_lone_roles(draft, names, lone);
}

}  // namespace dst::lens::draft
