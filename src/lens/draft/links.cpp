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
Words words_for_target(const Entity& entity, const ForeignKey& key) {
  Words words = words_of(key.columns.back());
  for (const Field& field : entity.fields) {
    if (field.column->name == key.columns.back()) words = field.words;
  }
  if (!words.empty() && is_any(words.back(), "id,key,fk,code,no,number,ref,uuid")) words.pop_back();
  if (!words.empty() && is_any(words.front(), "id,fk")) words.erase(words.begin());
  if (!words.empty()) words.back() = text::singular(words.back());
  return words;
}

// The words that the key adds to its target's name.
Words extra_words(const Link& link, const Entity& target) {
  Words words = link.words;
  std::erase_if(words, [&](const std::string& word) {
    return contains(target.words, word) || word == join(target.words, "");
  });
  return words;
}

bool is_plainly_named(const Link& link, const Entity& target) {
  return extra_words(link, target).empty() || link.key->columns == link.key->target_columns;
}

bool can_name_all(const std::vector<std::string>& columns) {
  return std::ranges::all_of(columns, [](const std::string& name) { return name == trim(name); });
}

std::vector<Link> list_links(const std::vector<Entity>& entities) {
  std::map<std::pair<std::string, std::string>, std::size_t> by_table;
  for (std::size_t i = 0; i < entities.size(); ++i) {
    by_table[{entities[i].table->schema, entities[i].table->name}] = i;
  }
  std::vector<Link> links;
  for (std::size_t left = 0; left < entities.size(); ++left) {
    const Table& table = *entities[left].table;
    for (const ForeignKey& key : table.foreign_keys) {
      const auto right = by_table.find({key.target_schema, key.target_table});
      if (right == by_table.end() || !can_name_all(key.columns) ||
          !can_name_all(key.target_columns)) {
        continue;
      }
      const auto within_key = [&](const std::vector<std::string>& unique) {
        return std::ranges::all_of(unique,
                                   [&](const auto& one) { return contains(key.columns, one); });
      };
      links.push_back({left, right->second, &key, words_for_target(entities[left], key),
                       std::ranges::any_of(table.unique_keys, within_key)});
    }
  }
  return links;
}

// `taken` has the entities' names, and the names of the copies that this pair of tables has made.
void give_role(Link& link, const std::vector<Entity>& entities, std::set<std::string>& taken) {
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
  for (int n = 2; !taken.insert(target.name + "_" + link.role).second; ++n) {
    link.role = role + "_" + std::to_string(n);
  }
}

// Of the keys between two tables, only one can do without a role.
void give_roles(const std::vector<Link*>& pair, const std::vector<Entity>& entities,
                std::set<std::string> taken) {
  const Link* plain = nullptr;
  if (pair.front()->left != pair.front()->right) {
    const auto named = std::ranges::find_if(
        pair, [&](const Link* link) { return is_plainly_named(*link, entities[link->right]); });
    if (named != pair.end()) plain = *named;
  }
  std::set<std::string> roles;
  for (Link* link : pair) {
    if (link == plain) continue;
    do {
      give_role(*link, entities, taken);
    } while (!roles.insert(link->role).second);
  }
}

// With one key to a table, what that key calls it is what people call it.
void alias_targets(const std::vector<Link>& links, std::vector<Entity>& entities) {
  std::map<std::size_t, std::vector<const Link*>> inward;
  for (const Link& link : links) {
    if (link.left != link.right) inward[link.right].push_back(&link);
  }
  std::set<std::string> taken = {""};
  for (const Entity& entity : entities) taken.insert(phrase(entity.words));
  for (const auto& [right, keys] : inward) {
    const Link& link = *keys.front();
    if (keys.size() > 1 || !link.role.empty() || extra_words(link, entities[right]).empty()) {
      continue;
    }
    if (taken.insert(phrase(link.words)).second) {
      entities[right].aliases.push_back(phrase(link.words));
    }
  }
}

bool is_part_of(const Entity& part, const Entity& whole) {
  return part.name.starts_with(whole.name + "_");
}

// A period on an entity with no time falls on the nearest time that it refers to. So a line takes
// its document's date, but a client must not take the day that their account manager was hired.
void drop_misleading_times(const std::vector<Link>& links, std::vector<Entity>& entities) {
  for (const Link& link : links) {
    Entity& line = entities[link.left];
    const Entity& document = entities[link.right];
    if (line.time_is_incidental && is_part_of(line, document) && document.display.empty() &&
        !document.time.empty() && is_any(line.words.back(), "line,item,detail")) {
      line.time.clear();
    }
  }
  for (bool changed = true; changed;) {
    check_interrupts();
    changed = false;
    for (const Link& link : links) {
      const Entity& from = entities[link.left];
      Entity& to = entities[link.right];
      if (from.time.empty() && !to.time.empty() && to.time_is_incidental && !to.display.empty() &&
          !is_part_of(from, to)) {
        to.time.clear();
        changed = true;
      }
    }
  }
}

}  // namespace

std::vector<Link> find_links(std::vector<Entity>& entities) {
  std::vector<Link> links = list_links(entities);
  std::set<std::string> names;
  for (const Entity& entity : entities) names.insert(entity.name);
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Link*>> pairs;
  for (Link& link : links) pairs[std::minmax(link.left, link.right)].push_back(&link);
  for (const auto& [ends, pair] : pairs) {
    check_interrupts();
    if (pair.size() > 1 || ends.first == ends.second) give_roles(pair, entities, names);
  }
  alias_targets(links, entities);
  drop_misleading_times(links, entities);
  return links;
}

}  // namespace dst::lens::draft
