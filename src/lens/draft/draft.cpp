// Names the entities of a draft, and writes its files.
#include "lens/draft/draft.h"

#include <algorithm>

#include "base/error.h"
#include "base/quote.h"
#include "base/strings.h"
#include "lens/draft/parts.h"
#include "lens/files/project.h"
#include "lens/files/yaml.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens::draft {
namespace {

// It leaves room for a role within the limit on a name.
constexpr std::size_t longest_name = 48;

// The loader matches names in any case, and takes reserved words, so most need no quotes.
std::string name_sql(const std::string& name) {
  return is_plain_name(lower(name)) ? name : quote_identifier(name);
}

Words shortened(Words words) {
  while (join(words, "_").size() > longest_name) words.pop_back();
  return words.empty() ? Words{"entity"} : words;
}

// The singular with no prefix such as dim_, else the nearest name that is free.
Words entity_words(const Table& table, const std::multiset<std::string>& taken) {
  const Words whole = shortened(words_of(table.name));
  Words singular = whole;
  singular.back() = text::singular(singular.back());
  Words bare = singular;
  if (bare.size() > 1 && is_any(bare.front(), "tbl,dim,fact,fct,vw")) bare.erase(bare.begin());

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

std::vector<Entity> name_entities(const std::vector<Table>& tables) {
  // An entity cannot have the name of another's table.
  std::multiset<std::string> taken;
  for (const Table& table : tables) taken.insert(lower(table.name));
  std::vector<Entity> entities;
  for (const Table& table : tables) {
    const std::string own = lower(table.name);
    taken.erase(taken.find(own));
    const Words words = entity_words(table, taken);
    entities.push_back({&table, join(words, "_"), words});
    taken.insert({own, entities.back().name});
  }
  return entities;
}

std::string line(const std::string& key, const std::string& value) {
  return value.empty() ? "" : key + ": " + yaml_scalar(value) + "\n";
}

std::string line(const std::string& key, const std::vector<std::string>& values) {
  return values.empty() ? "" : key + ": " + yaml_list(values) + "\n";
}

std::string field_yaml(const Field& field) {
  std::string yaml = "  - {name: " + yaml_scalar(field.column->name);
  if (!field.aliases.empty()) yaml += ", aliases: " + yaml_list(field.aliases);
  if (!field.column->comment.empty()) {
    yaml += ", description: " + yaml_scalar(field.column->comment);
  }
  return yaml + "}\n";
}

std::string entity_yaml(const Entity& entity) {
  const Table& table = *entity.table;
  const auto exactly = [](const std::string& name) {
    return is_plain_name(name) ? name : quote_identifier(name);
  };
  std::string fields;
  std::string dimensions;
  if (!entity.full_name.empty()) {
    dimensions = "  - {name: full_name, expr: " + yaml_scalar(entity.full_name) + "}\n";
  }
  for (const Field& field : entity.fields) {
    fields += field_yaml(field);
    if (field.dimension) dimensions += "  - {name: " + yaml_scalar(field.column->name) + "}\n";
  }
  return line("name", entity.name) + line("aliases", entity.aliases) +
         line("description", table.comment) +
         "source: {table: " + yaml_scalar(exactly(table.schema) + "." + exactly(table.name)) +
         "}\n" + line("primary_key", entity.key) + line("display", entity.display) +
         line("default_time_field", entity.time) + (fields.empty() ? "" : "fields:\n" + fields) +
         (dimensions.empty() ? "" : "dimensions:\n" + dimensions) +
         (entity.hidden.empty() ? ""
                                : "# These look like secrets.\n" + line("hide", entity.hidden));
}

std::string relationship_yaml(const Link& link, const std::string& left, const std::string& right) {
  // Within one entity, only the copy's name can tell the two ends apart.
  const std::string target = link.left == link.right ? right + "_" + link.role : right;
  std::vector<std::string> conditions;
  for (std::size_t i = 0; i < link.key->columns.size(); ++i) {
    conditions.push_back(column_sql(left, link.key->columns[i]) + " = " +
                         column_sql(target, link.key->target_columns[i]));
  }
  return line("left", left) + line("right", right) + line("role", link.role) +
         line("aliases", link.aliases) + line("on", join(conditions, " AND ")) +
         line("relationship", link.one_to_one ? "one_to_one" : "many_to_one");
}

std::string lens_yaml(const std::string& schema, const std::vector<Entity>& entities) {
  std::string yaml = line("name", schema) +
                     line("description", "The tables of schema " + schema + ".") +
                     "timezone: UTC  # The clock for \"today\" and for the edges of periods.\n"
                     "select:\n  entities:\n";
  for (const Entity& entity : entities) yaml += "    - " + yaml_scalar(entity.name) + "\n";
  return yaml +
         "  definitions: \"*\"\n"
         "# Only superusers and dst's owner may use this lens until you name the roles that may.\n"
         "# They still need SELECT on the tables.\n"
         "# access:\n"
         "#   allow:\n"
         "#     - {group: analysts}  # A role and its members, or everyone.\n";
}

}  // namespace

Words words_of(std::string_view name) {
  std::string words = text::name_words(name);
  // ASCII marks would trouble a file name.
  const auto is_mark = [](char c) {
    return static_cast<unsigned char>(c) <= '\x7f' && !is_plain_name(std::string{'_', c});
  };
  std::ranges::replace_if(words, is_mark, ' ');
  return split(words, ' ');
}

std::string phrase(const Words& words) { return join(words, " "); }

bool is_any(const std::string& phrase, std::string_view choices) {
  return contains(split(choices, ','), phrase);
}

bool has_any(const Words& words, std::string_view choices) {
  const std::string padded = " " + phrase(words) + " ";
  return std::ranges::any_of(split(choices, ','), [&](const std::string& choice) {
    return padded.find(" " + choice + " ") != std::string::npos;
  });
}

std::string column_sql(const std::string& entity, const std::string& column) {
  return name_sql(entity) + "." + name_sql(column);
}

}  // namespace dst::lens::draft

namespace dst::lens {

Files draft_project(const std::string& schema, const std::vector<Table>& tables) {
  std::vector<draft::Entity> entities = draft::name_entities(tables);
  std::set<std::string> nouns;
  for (const draft::Entity& entity : entities) {
    nouns.insert({join(entity.words, ""), draft::phrase(entity.words)});
  }
  for (draft::Entity& entity : entities) {
    check_interrupts();
    describe_columns(entity, nouns);
  }

  Files files;
  for (const draft::Link& link : find_links(entities)) {
    const std::string& left = entities[link.left].name;
    const std::string& right = entities[link.right].name;
    const std::string name = left + "__" + right + (link.role.empty() ? "" : "__" + link.role);
    files["semantic/relationships/" + name + ".yaml"] = draft::relationship_yaml(link, left, right);
  }
  for (const draft::Entity& entity : entities) {
    files["semantic/entities/" + entity.name + ".yaml"] = draft::entity_yaml(entity);
  }
  files[standard_folder(schema) + "lens.yaml"] = draft::lens_yaml(schema, entities);
  return files;
}

}  // namespace dst::lens
